"""Sampling to meet targets, on the generated workloads."""

import random
import subprocess
from pathlib import Path

from measure import Setup, median_run, peak_mebibytes, print_row, start_table
from recount import worst_error
from workloads import WORKLOADS


def write_workload(setup: Setup, name: str, seed: int) -> Path:
    path = setup.scratch / name
    path.write_text(WORKLOADS[name](random.Random(f"{seed}:{name}")))
    return path


def grounded(path: Path) -> Path:
    if path.suffix != ".lp":
        return path
    aspif = path.with_suffix(".aspif")
    aspif.write_bytes(subprocess.check_output(["gringo", path]))
    return aspif


def default_rule(setup: Setup) -> None:
    """Checks the default stop rule against the printed models, on three seeds."""
    start_table(
        "The default stop rule", ["Workload", "Most models", "Worst error", "Seconds with -q"]
    )
    for name in WORKLOADS:
        results = []
        for seed in range(setup.seed, setup.seed + 3):
            path = write_workload(setup, name, seed)
            command = [str(setup.tiltsat), "sample", str(path), "--seed", str(seed)]
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            ) as process:
                assert process.stdout
                models, error = worst_error(path.read_text(), process.stdout)
            if process.returncode != 0 or models < 1000 or error > 0.001:
                raise AssertionError(f"{name}, seed {seed}: {models} models, error {error}")
            results.append((models, error, median_run(*command, "-q", repeats=1).seconds))
        print_row([Path(name).stem, *map(max, zip(*results, strict=True))])


def steepest(setup: Setup) -> None:
    start_table(
        "Steepest branching to a cost of 1e-6", ["Workload", "Models", "Milliseconds", "MiB"]
    )
    for name in WORKLOADS:
        path = grounded(write_workload(setup, name, setup.seed))
        command = (setup.tiltsat, "sample", path, "--policy", "steepest", "-t", 1e-6, "-q")
        result = median_run(*command)
        assert result.status == 0
        print_row(
            [path.stem, result.summary("models"), 1000 * result.seconds, peak_mebibytes(*command)]
        )


def threads(setup: Setup) -> None:
    models = 1_000_000
    start_table(
        "A million answer sets, grounding included",
        ["Workload", "Per second, 1 thread", "2 threads", "Ratio"],
    )
    for name in ["smokers-50.lp", "smokers-2000.lp"]:
        command = (setup.tiltsat, "sample", write_workload(setup, name, setup.seed), "-n", models)
        one, two = (
            models / median_run(*command, "-q", "--threads", k, repeats=3).seconds for k in (1, 2)
        )
        print_row([Path(name).stem, one, two, two / one])
