"""The Python package beside the command line."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

import tiltsat
from measure import Setup, median_run, print_row, start_table
from targets import write_workload


def seconds(call: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def python(setup: Setup) -> None:
    def drain(problem: tiltsat.Problem, models: int) -> None:
        for _ in tiltsat.stream(problem, models):
            pass

    start_table("Python beside the command line", ["Job", "Command, s", "Python, s", "Ratio"])
    jobs: list[tuple[str, str, list[object], Callable[[Any], object]]] = [
        ("sample", "smokers-2000.lp", ["-n", 200_000], lambda p: tiltsat.sample(p, 200_000)),
        ("stream", "smokers-2000.lp", ["-n", 200_000], lambda p: drain(p, 200_000)),
        ("sample", "sat3-5000.cnf", [], tiltsat.sample),
        (
            "infer",
            "smokers-50.lp",
            ["--tolerance", 0.0005],
            lambda p: tiltsat.infer(p, tolerance=0.0005),
        ),
    ]
    for name, workload, options, call in jobs:
        path = write_workload(setup, workload, setup.seed)
        command = name.replace("stream", "sample")
        theirs = median_run(setup.tiltsat, command, path, *options, "-q", repeats=3).seconds
        ours = seconds(lambda: call(tiltsat.load(path)), 3)  # noqa: B023
        print_row([f"{name} {path.stem}", theirs, ours, ours / theirs])

    start_table("A call on a tiny CNF, building the problem included", ["Call", "Microseconds"])
    clauses = [[1, 2, -3], [-1, 4], [2, 5], [-4, -5, 3]]
    for name in ("sample", "infer", "solve"):
        call = getattr(tiltsat, name)
        tiny = seconds(lambda: call(tiltsat.from_clauses(clauses, targets={1: 0.3})), 1001)  # noqa: B023
        print_row([name, 1e6 * tiny])
