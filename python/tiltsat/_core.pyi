from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

_Source = tuple[bytes, bytes]
_Included = tuple[bytes, bytes, _Source]
_Coded = tuple[list[str], Callable[[bytes], tuple[float, npt.NDArray[np.float64]]]]

__version__: str

class InputError(ValueError): ...
class UsageError(ValueError): ...
class WriteError(OSError): ...

class Interrupt:
    def set(self) -> None: ...

class Problem:
    def atoms(self) -> list[str]: ...
    def targets(self) -> list[tuple[str, float]]: ...
    def evaluations(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...

class Guide:
    def __init__(
        self,
        targets: list[float],
        policy: str,
        seed: int,
        models: int | None,
        threshold: float | None,
        /,
    ) -> None: ...
    def rank(self) -> list[int]: ...
    def record(self, values: list[bool], /) -> dict[str, Any] | None: ...
    def frequencies(self) -> list[float]: ...
    def patience(self) -> int: ...

def read(path: bytes, /) -> _Source: ...
def decode(source: _Source, /) -> _Source: ...
def dimacs(clauses: Sequence[Sequence[int]], variables: int, /) -> bytes: ...
def load(
    sources: list[_Source],
    included: list[_Included],
    format: str,
    constants: list[str],
    targets: list[str],
    costs: list[str],
    coded: Sequence[_Coded],
    evidence: list[str],
    queries: list[str],
    allow_scripts: bool,
    python: str,
    /,
) -> tuple[Problem, list[_Included]]: ...
def sample(
    problem: Problem,
    models: int | None,
    threshold: float | None,
    lottery: bool,
    draws: int | None,
    policy: str,
    lanes: str,
    seed: int,
    threads: int,
    ignore_minimize: bool,
    time_limit: float | None,
    interrupt: Interrupt,
    batch: int,
    receiver: Callable[[npt.NDArray[np.uint8]], None],
    /,
) -> dict[str, Any]: ...
def recount(problem: Problem, counted: list[float], size: int, /) -> dict[str, Any]: ...
def infer(
    problem: Problem,
    method: str,
    tolerance: float,
    bounds: bool,
    seed: int,
    threads: int,
    ignore_minimize: bool,
    time_limit: float | None,
    /,
) -> dict[str, Any]: ...
def solve(
    problem: Problem,
    models: int | None,
    project: bool,
    proof: str | None,
    ignore_minimize: bool,
    time_limit: float | None,
    /,
) -> dict[str, Any]: ...
def reify(problem: Problem, models: int, ignore_minimize: bool, /) -> str: ...
def ablate(
    problems: list[tuple[str, Problem]],
    policies: list[str],
    seeds: int,
    seed: int,
    threshold: float,
    models: int,
    lanes: bool,
    threads: int,
    ignore_minimize: bool,
    time_limit: float | None,
    /,
) -> dict[str, Any]: ...
def tabulate(runs: Sequence[Any], /) -> tuple[list[Any], str]: ...
