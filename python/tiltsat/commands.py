"""The calls that mirror `tiltsat infer`, `solve` and `reify`."""

import os
from typing import Literal

from tiltsat import _core
from tiltsat._checks import whole, whole_or_none
from tiltsat.problem import Problem
from tiltsat.results import Inference, Query, Solutions, Table


def infer(
    problem: Problem,
    *,
    method: Literal["auto", "exact", "estimate"] = "auto",
    tolerance: float = 0.001,
    bounds: bool = False,
    seed: int = 1,
    threads: int = 1,
    ignore_minimize: bool = False,
    time_limit: float | None = None,
) -> Inference:
    """The probability of each of the problem's queries, or else of each shown atom."""
    fields = _core.infer(
        problem._native,
        method,
        tolerance,
        bounds,
        whole("seed", seed),
        whole("threads", threads, 32),
        ignore_minimize,
        time_limit,
    )
    return Inference(queries=Table(Query, fields.pop("queries")), **fields)


def solve(
    problem: Problem,
    models: int | None = None,
    *,
    project: bool = False,
    proof: str | os.PathLike[str] | None = None,
    ignore_minimize: bool = False,
    time_limit: float | None = None,
) -> Solutions:
    """Distinct models: by default one, or those that lead to the optimum; 0 means all."""
    path = None if proof is None else os.fspath(proof)
    fields = _core.solve(
        problem._native, whole_or_none("models", models), project, path, ignore_minimize, time_limit
    )
    return Solutions(atoms=problem.atoms, **fields)


def reify(problem: Problem, models: int, *, ignore_minimize: bool = False) -> str:
    """The search for the best sample of this size, as an optimisation program for clingo."""
    return _core.reify(problem._native, whole("models", models), ignore_minimize)
