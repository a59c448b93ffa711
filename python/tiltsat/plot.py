"""Pictures of ablations and samples: python -m tiltsat.plot RESULT -o PICTURE"""

import argparse
import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from tiltsat.ablation import Ablation
from tiltsat.results import Sample

Record = Mapping[str, Any]
AXES = ("models", "seconds", "conflicts")


def _text(name: str) -> str:
    """Matplotlib would read a name between dollar signs as a formula."""
    return name.replace("$", r"\$")


def traces(ablation: Ablation | Iterable[Record], x: str = "models") -> Figure:
    """The cost against `x` on log-log axes: per policy its median, in a band from least to most."""
    points = [p._asdict() for p in ablation.traces] if isinstance(ablation, Ablation) else ablation
    runs: dict[str, dict[str, dict[Any, list[tuple[float, float]]]]] = {}
    colours: dict[str, str] = {}
    for point in points:
        colours.setdefault(point["policy"], f"C{len(colours)}")
        seeds = runs.setdefault(point["file"], {}).setdefault(point["policy"], defaultdict(list))
        seeds[point["seed"]].append((float(point[x]), float(point["cost"] or 0)))
    if not runs:
        raise ValueError("there are no traces")

    figure = Figure(figsize=(1.6 + 3.4 * len(runs), 3.5), layout="constrained")
    panels = figure.subplots(1, len(runs), sharey=True, squeeze=False)[0]
    lines = {}
    for panel, (file, policies) in zip(panels, runs.items(), strict=True):
        for policy, seeds in policies.items():
            curves = [np.array(curve).T for curve in seeds.values()]
            end = np.median([curve[0][-1] for curve in curves])
            grid = np.unique(np.concatenate([[end], *(curve[0] for curve in curves)]))
            grid = grid[(grid > 0) & (grid <= end)]
            costs = np.array([np.interp(grid, *curve) for curve in curves])
            (lines[policy],) = panel.plot(grid, np.median(costs, axis=0), color=colours[policy])
            panel.fill_between(
                grid, costs.min(axis=0), costs.max(axis=0), color=colours[policy], alpha=0.2, lw=0
            )
        panel.set(xscale="log", yscale="log", xlabel=x, title=_text(file))
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("cost")
    figure.legend(lines.values(), map(_text, lines), loc="outside right center", frameon=False)
    return figure


def targets(sample: Sample | Iterable[Record]) -> Figure:
    """Each target against its frequency."""
    rows = [t._asdict() for t in sample.targets] if isinstance(sample, Sample) else list(sample)
    if not rows:
        raise ValueError("there are no targets")
    wanted, found = (np.array([row[key] for row in rows]) for key in ("target", "frequency"))
    figure = Figure(figsize=(4, 4), layout="constrained")
    panel = figure.subplots()
    panel.axline((0, 0), slope=1, color="grey", lw=0.8)
    panel.scatter(wanted, found, s=10, alpha=0.6, lw=0)
    title = f"{len(rows)} targets, worst error {np.abs(wanted - found).max():.2g}"
    panel.set(xlabel="target", ylabel="frequency", title=title, aspect="equal")
    return figure


def _from_file(path: Path, x: str) -> Figure:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".csv":
        return traces(csv.DictReader(text.splitlines()), x)
    if path.suffix == ".jsonl":
        return traces(map(json.loads, text.splitlines()), x)
    result = json.loads(text)
    return traces(result["traces"], x) if "traces" in result else targets(result["targets"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tiltsat.plot")
    parser.add_argument("result", type=Path, help="traces from ablate, or JSON from sample")
    parser.add_argument("-o", "--output", type=Path, required=True, help="such as plot.png")
    parser.add_argument("-x", choices=AXES, default="models", help="the horizontal axis of traces")
    arguments = parser.parse_args()
    try:
        _from_file(arguments.result, arguments.x).savefig(arguments.output, dpi=110)
    except KeyError as field:
        parser.error(f"{arguments.result} has no field {field}; is it from 'ablate' or 'sample'?")
    except (OSError, ValueError) as error:
        parser.error(f"{arguments.result}: {error}")


if __name__ == "__main__":
    main()
