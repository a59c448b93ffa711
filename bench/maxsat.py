"""Anytime MaxSAT against the best known costs, and the Boltzmann machine's reasoning."""

import csv
import statistics
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from measure import Setup, peak_mebibytes, print_row, read_text, run, start_table
from tiltsat import Network
from workloads import random_3sat


def recomputed_cost(path: Path, bits: str) -> int:
    """From the file and the `v` line alone."""
    header: list[str] = []
    cost = 0
    for words in map(str.split, read_text(path).splitlines()):
        if not words or words[0][0] in "cp":
            header = words if words[:1] == ["p"] else header
            continue
        weight = "1" if header[1:2] == ["cnf"] else words.pop(0)
        if all((bits[abs(x) - 1] == "1") != (x > 0) for x in map(int, words[:-1])):
            assert weight != "h" and [weight] != header[4:], f"{path}: a hard clause is false"
            cost += int(weight)
    return cost


def race(
    setup: Setup, path: Path, goal: int, seconds: int, method: str
) -> tuple[int | None, float]:
    """The cost and the time taken. A run that reaches the goal gets SIGTERM."""
    command = [setup.tiltsat, "maxsat", path, "--method", method, "--seed", setup.seed]
    start = time.perf_counter()
    with subprocess.Popen(
        [*map(str, command), f"--time-limit={seconds}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        assert process.stdout
        for line in process.stdout:
            if line.startswith("o ") and int(line[2:]) <= goal:
                process.terminate()
    elapsed = time.perf_counter() - start
    return recomputed_cost(path, line[2:]) if line.startswith("v") else None, elapsed


def best_known(setup: Setup) -> dict[Path, int]:
    assert setup.data
    with (setup.data / "maxsat" / "costs.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    costs = {setup.data / "maxsat" / row["file"]: row["reference_cost"] for row in rows}
    return {path: int(cost) for path, cost in costs.items() if cost != "none"}


def clasp_cost(setup: Setup, path: Path, seconds: int) -> int | None:
    plain = setup.scratch / path.stem
    plain.write_text(read_text(path))
    lines = run("clasp", "--parse-maxsat", f"--time-limit={seconds}", "-q2,0", plain).out
    return min((int(line[2:]) for line in lines.splitlines() if line[:2] == "o "), default=None)


def print_score(cells: list[object], costs: dict[Path, int | None], goals: dict[Path, int]) -> None:
    points = [0 if c is None else min(1, (1 + goals[p]) / (1 + c)) for p, c in costs.items()]
    missed = [
        f"{p.name.split('.')[0]} {c} ({goals[p]})"
        for p, c in costs.items()
        if c is None or c > goals[p]
    ]
    few = ", ".join(missed) if len(missed) < 10 else ""
    print_row([*cells, f"{statistics.mean(points):.3f}", len(goals) - len(missed), few])


def scores(setup: Setup) -> None:
    goals = best_known(setup)
    start_table("MaxSAT", ["Solver", "Limit, s", "Score", "At the best known cost", "The others"])
    print_score(["clasp", 3], {path: clasp_cost(setup, path, 3) for path in goals}, goals)
    for seconds, seed in [*((3, setup.seed + i) for i in range(5)), (60, setup.seed)]:
        seeded = replace(setup, seed=seed)
        costs = {p: race(seeded, p, goal, seconds, "hybrid")[0] for p, goal in goals.items()}
        print_score([f"tiltsat, seed {seed}", seconds], costs, goals)


def network_alone(setup: Setup) -> None:
    start_table("The network alone", ["Task", "Result"])
    cuts = {path: goal for path, goal in best_known(setup).items() if "maxcut-140" in path.name}
    seeds = range(10 * setup.seed, 10 * setup.seed + 10)
    formulas = {random_3sat(setup.scratch, 2000, 4, seed): 0 for seed in seeds}
    for title, goals, limit in (("maxcut-140", cuts, 1), ("3-SAT, 2,000 variables", formulas, 60)):
        runs = [race(setup, path, goal, limit, "lbm") for path, goal in goals.items()]
        reached = sum(cost == goal for (cost, _), goal in zip(runs, goals.values(), strict=True))
        times = [seconds for _, seconds in runs]
        spread = f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s"
        print_row([title, f"{reached} of {len(goals)} at the best cost; {spread}"])

    large = random_3sat(setup.scratch, 250_000, 4, setup.seed)
    command = (setup.tiltsat, "maxsat", large, "--method=lbm", "-q", "--time-limit=10")
    result = f"{run(*command).summary('cost')} false after 10 s, {peak_mebibytes(*command):.0f} MiB"
    print_row(["3-SAT, a million clauses", result])

    all_of = " & ".join(f"x{i}" for i in range(20))
    network = Network(f"{all_of} & ({' | '.join(f'y{i}' for i in range(10))})")
    needed = []
    for seed in seeds:
        samples = network.sample(100_000, seed=seed)
        _, firsts = np.unique(samples, axis=0, return_index=True)
        firsts = firsts[network.is_model(samples[firsts])]
        needed.append(firsts.max() + 1 if len(firsts) == 1023 else np.inf)
    print_row(["Coverage", f"all 1,023 models within {min(needed):,} to {max(needed):,} samples"])
