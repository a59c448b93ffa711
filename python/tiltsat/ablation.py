"""Comparisons of branching policies."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple

from tiltsat import _core
from tiltsat._checks import listed, whole
from tiltsat._shards import run_all
from tiltsat.problem import Problem
from tiltsat.results import Status, Table


class Figure(NamedTuple):
    """The quartiles, over the seeds, of one figure at the end of the runs."""

    file: str
    policy: str
    runs: int
    reached: int
    figure: str
    lower: float
    median: float
    upper: float


class Point(NamedTuple):
    file: str
    policy: str
    seed: int
    models: int
    seconds: float
    conflicts: int
    cost: float
    worst_error: float
    distinct: int


@dataclass(frozen=True, eq=False, repr=False)
class Ablation:
    status: Status
    detail: str
    table: Table[Figure]
    traces: Table[Point]
    _text: str

    def __repr__(self) -> str:
        return self._text


def _run_shard(job: tuple[dict[str, Problem], tuple[Any, ...]]) -> dict[str, Any]:
    problems, arguments = job
    return _core.ablate([(name, p._native) for name, p in problems.items()], *arguments)


def ablate(
    problems: Problem | Iterable[Problem] | Mapping[str, Problem],
    policies: str | Iterable[str] = (),
    *,
    seeds: int = 5,
    seed: int = 1,
    threshold: float = 1e-6,
    models: int = 10_000,
    lanes: bool = False,
    threads: int = 1,
    ignore_minimize: bool = False,
    time_limit: float | None = None,
    executor: Executor | None = None,
) -> Ablation:
    """Runs each policy, by default all, with each seed on each problem.

    An executor gets one job per seed.
    """
    named: dict[str, Problem] = {}
    if isinstance(problems, Mapping):
        named = dict(problems)
    else:
        for i, problem in enumerate(listed(problems, Problem)):
            named[f"{problem.name} {i + 1}" if problem.name in named else problem.name] = problem
    whole("seed", seed), whole("seeds", seeds, 32)
    names: list[str] = listed(policies, str)
    common = (
        threshold,
        whole("models", models),
        lanes,
        whole("threads", threads, 32),
        ignore_minimize,
        time_limit,
    )
    ranges = [(1, seed + i) for i in range(seeds)] if executor and seeds else [(seeds, seed)]
    shards = run_all(_run_shard, [(named, (names, *each, *common)) for each in ranges], executor)

    runs = [run for row in zip(*(shard["runs"] for shard in shards), strict=True) for run in row]
    figures, text = _core.tabulate(runs)
    worst = min(shards, key=lambda shard: shard["status"] == "done")
    points = ((*run[:3], *point) for run in runs for point in run[4])
    return Ablation(
        worst["status"], worst["detail"], Table(Figure, figures), Table(Point, points), text
    )
