"""The native engine beside the propagator and reification methods, and the ablation of policies."""

import random
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median

import workloads
from measure import Setup, figure, print_row, run, start_table
from targets import grounded, write_workload

SEEDS = 9
REIFIED_MODELS = 100
REIFIED_SECONDS = 20
ROOT = Path(__file__).resolve().parents[1]


def steer(program: Path, path: Path, seed: int, *stop_rule: object) -> tuple[float, int]:
    result = run(program, "sample", path, "--policy", "steepest", "--seed", seed, "-q", *stop_rule)
    assert result.status == 0, result.err
    return result.seconds, int(result.summary("models"))


def both_engines(setup: Setup, path: Path, *stop_rule: object) -> list[tuple[float, float]]:
    """Median seconds and models of the native engine, and of the propagator."""
    programs = [setup.tiltsat, setup.tiltsat.with_name("tiltsat-clingo")]
    seeds = range(setup.seed, setup.seed + SEEDS)
    runs = [[steer(program, path, seed, *stop_rule) for program in programs] for seed in seeds]
    return [(median(r[i][0] for r in runs), median(r[i][1] for r in runs)) for i in (0, 1)]


def propagator(setup: Setup) -> None:
    start_table(
        "Native engine beside the propagator method",
        ["Workload", "Native, ms", "Models", "Propagator, ms", "Models", "Ratio"],
    )
    ratios = []
    for name in workloads.WORKLOADS:
        if name.endswith(".lp"):
            path = grounded(write_workload(setup, name, setup.seed))
            ours, theirs = both_engines(setup, path, "-t", 1e-6)
            ratios.append(theirs[0] / ours[0])
            print_row([path.stem, 1000 * ours[0], ours[1], 1000 * theirs[0], theirs[1], ratios[-1]])
    print_row(["Geometric mean", *[""] * 4, geometric_mean(ratios)])


def three_methods(setup: Setup) -> None:
    start_table("Three methods", ["Input", "Native, ms", "Propagator, ms", "Reification, ms"])
    for family, sizes in [(workloads.coins, (10, 100, 1000)), (workloads.smokers, (4, 16, 64))]:
        for size in sizes:
            path, reified = setup.scratch / "input.lp", setup.scratch / "reified.lp"
            path.write_text(family(random.Random(setup.seed), size))
            times = [
                1000 * engine[0]
                for engine in both_engines(setup, path, "-n", REIFIED_MODELS, "-t", 1)
            ]
            run(setup.tiltsat, "reify", path, "-n", REIFIED_MODELS, "-o", reified)
            best = min(
                (
                    run(
                        "clingo",
                        "-q",
                        f"--opt-strategy={strategy}",
                        reified,
                        seconds=REIFIED_SECONDS,
                    )
                    for strategy in ("bb", "usc")
                ),
                key=lambda result: result.seconds,
            )
            mark = "" if "OPTIMUM FOUND" in best.out else "> "
            print_row([f"{family.__name__}-{size}", *times, mark + figure(1000 * best.seconds)])


def ablation(setup: Setup) -> None:
    """Also redraws the pictures of the docs."""
    names = ["smokers-50.lp", "lottery-30.lp", "sat3-300.cnf"]
    for name in names:
        write_workload(setup, name, setup.seed)

    def tiltsat(*arguments: object) -> str:
        command = [str(word) for word in (setup.tiltsat, *arguments, "--seed", setup.seed)]
        return subprocess.run(
            command, cwd=setup.scratch, stderr=subprocess.PIPE, text=True, check=True
        ).stderr

    table = tiltsat("ablate", *names, "--format", "json", "-o", "traces.json")
    print(f"\n### Ablation\n\n```text\n{table.partition('status')[0]}```")
    tiltsat(
        "sample",
        names[1],
        "-n",
        50,
        "--policy",
        "steepest",
        "-q",
        "--format",
        "json",
        "-o",
        "sample.json",
    )
    for source, picture in [("traces.json", "ablation.png"), ("sample.json", "targets.png")]:
        command = ["-m", "tiltsat.plot", setup.scratch / source, "-o", ROOT / "docs" / picture]
        subprocess.run(
            [sys.executable, *map(str, command)], cwd=setup.tiltsat.parent / "python", check=True
        )
