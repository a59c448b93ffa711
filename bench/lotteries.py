"""Lotteries, infeasible targets and general costs."""

import itertools
import json
import random
import re

import numpy as np
import numpy.typing as npt
from measure import Setup, median_run, print_row, run, start_table
from scipy.optimize import linprog, lsq_linear
from targets import grounded, write_workload
from workloads import WORKLOADS


def speed(setup: Setup) -> None:
    start_table("Lotteries within 1e-9", ["Workload", "Targets", "Models", "Seconds"])
    for name in WORKLOADS:
        path = write_workload(setup, name, setup.seed)
        result = run(setup.tiltsat, "sample", path, "--lottery", "-q")
        assert result.status == 0, name
        print_row(
            [
                path.stem,
                result.summary("targets").rstrip(","),
                result.summary("models"),
                result.seconds,
            ]
        )


def hard_cases(setup: Setup) -> None:
    coins, smokers, lottery = (
        write_workload(setup, name, setup.seed).read_text()
        for name in ("coins-10000.lp", "smokers-2000.lp", "lottery-30.lp")
    )
    pair = "{a;b;x}. :- a, x. :- b, not x. _pr_(a,6000). _pr_(b,6000)."
    heavy_row = re.sub(r"(gets\(7,7\)),(\d+)", lambda m: f"{m[1]},{int(m[2]) + 1000}", lottery)
    quartic = re.sub(r"_pr_\((.*),(\d+)\)", r'_cost_("(\2/10000-f(\1))^4")', coins)
    start_table(
        "Infeasible targets and general costs", ["Input", "Status", "Conflict", "Models", "Seconds"]
    )
    for name, text in [
        ("coins-10000 and a contradictory pair", coins + pair),
        ("smokers-2000 and a contradictory pair", smokers + pair),
        ("lottery-30, one row summing to 1.1", heavy_row),
        ("coins-10000", coins),
        ("coins-10000 with fourth powers", quartic),
    ]:
        path = setup.scratch / "case.lp"
        path.write_text(text)
        timed = median_run(setup.tiltsat, "sample", grounded(path), "-q", "--format", "json")
        result = json.loads(timed.out)
        minimal = ", minimal" if result.get("conflict_is_minimal") else ""
        conflict = f"{len(result['conflict'])}{minimal}" if "conflict" in result else ""
        print_row([name, result["status"], conflict, result["sample_size"], timed.seconds])


def is_feasible(models: npt.NDArray[np.float64], targets: npt.NDArray[np.float64]) -> bool:
    rows = np.vstack([models.T, np.ones(len(models))])
    return bool(linprog(np.zeros(len(models)), A_eq=rows, b_eq=[*targets, 1]).success)


def least_cost(models: npt.NDArray[np.float64], targets: npt.NDArray[np.float64]) -> float:
    """Least squares over a cone whose solution, rescaled to sum to 1, is the nearest mixture."""
    offsets = (models - targets).T
    rows = np.vstack([offsets, np.ones(len(models))])
    masses = lsq_linear(rows, [*np.zeros(len(targets)), 1], (0, np.inf), "bvls", tol=1e-14).x
    return float(np.mean((offsets @ masses / masses.sum()) ** 2))


def against_scipy(setup: Setup) -> None:
    """Verdicts and conflicts against a linear program, and least costs against a quadratic one."""
    rng = random.Random(setup.seed)
    path = setup.scratch / "small.cnf"
    verdicts = {"done": 0, "infeasible": 0}
    while sum(verdicts.values()) < 2000:
        n = rng.randint(3, 8)
        clauses = [
            [v * rng.choice((1, -1)) for v in rng.sample(range(1, n + 1), rng.randint(2, 3))]
            for _ in range(rng.randint(1, 2 * n))
        ]
        models = np.array(
            [
                x
                for x in itertools.product((0.0, 1.0), repeat=n)
                if all(any(x[abs(v) - 1] == (v > 0) for v in c) for c in clauses)
            ]
        )
        if len(models) == 0:
            continue
        planted = np.mean([rng.choice(list(models)) for _ in range(4)], axis=0)
        targets = np.array([p if rng.random() < 0.7 else rng.randint(0, 20) / 20 for p in planted])
        lines = [" ".join(map(str, c)) + " 0" for c in clauses]
        lines += [f"cost ({p}-f(v{v}))^2" for v, p in enumerate(targets, 1)]
        path.write_text("\n".join([f"p cnf {n} {len(clauses)}", *lines]))

        result = json.loads(run(setup.tiltsat, "sample", path, "--lottery", "--format", "json").out)
        assert (result["status"] == "done") == is_feasible(models, targets), lines
        assert abs(result["cost"] - least_cost(models, targets)) < 1e-10, lines
        conflict = [int(atom) - 1 for atom in result.get("conflict", [])]
        for left_out in [-1, *conflict] if conflict else []:
            kept = [v for v in conflict if v != left_out]
            assert is_feasible(models[:, kept], targets[kept]) == (left_out != -1), lines
        verdicts[result["status"]] += 1
    start_table("Lotteries that agree with SciPy", ["Feasible", "Infeasible"])
    print_row(verdicts.values())
