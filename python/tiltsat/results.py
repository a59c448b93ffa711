"""What the calls return."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import numpy.typing as npt
lazy import pandas as pd

Status = Literal["done", "unsatisfiable", "infeasible", "limit", "unreliable"]


class Table[Row](list[Row]):
    """A list of named tuples."""

    def __init__(self, kind: Any, rows: Iterable[Iterable[Any]]) -> None:
        super().__init__(map(kind._make, rows))
        self.columns: tuple[str, ...] = kind._fields

    def to_pandas(self) -> pd.DataFrame:
        return pd.DataFrame(list(self), columns=list(self.columns))


@dataclass(frozen=True, eq=False)
class Models:
    """One row per model. Iterating gives the true atoms of each."""

    atoms: tuple[str, ...] = field(repr=False)
    packed: npt.NDArray[np.uint8] = field(repr=False)
    """Eight atoms to a byte, the first in the lowest bit."""

    @cached_property
    def models(self) -> npt.NDArray[np.bool_]:
        """One column per atom."""
        bits = np.unpackbits(self.packed, axis=1, count=len(self.atoms), bitorder="little")
        return bits.view(np.bool_)

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[list[str]]:
        return ([self.atoms[i] for i in np.flatnonzero(row)] for row in self.models)

    def column(self, atom: str | int) -> npt.NDArray[np.bool_]:
        if str(atom) not in self.atoms:
            raise KeyError(atom)
        byte, bit = divmod(self.atoms.index(str(atom)), 8)
        return np.asarray(self.packed[:, byte] & (1 << bit), dtype=np.bool_)

    def to_pandas(self) -> pd.DataFrame:
        return pd.DataFrame(self.models, columns=list(self.atoms))


@dataclass(frozen=True, eq=False)
class Ending:
    """The fields have the meaning of those in the command line's JSON."""

    status: Status
    detail: str
    conflict: list[str] = field(repr=False)
    conflict_is_minimal: bool = field(repr=False)
    coins_independent: bool | None = field(repr=False)
    notes: list[str] = field(repr=False)


class Target(NamedTuple):
    atom: str
    target: float
    frequency: float


@dataclass(frozen=True, eq=False)
class Sample(Models, Ending):
    size: int
    distribution: Literal["exact", "approximate"]
    targets_only: bool
    cost: float
    seed: int
    evaluations: dict[str, float] = field(repr=False)
    probabilities: npt.NDArray[np.float64] | None = field(repr=False)
    """Per model, in a lottery."""
    _stated: tuple[tuple[str, float], ...] = field(repr=False)
    _frequencies: list[float] = field(repr=False)

    @cached_property
    def targets(self) -> Table[Target]:
        pairs = zip(self._stated, self._frequencies, strict=True)
        return Table(Target, ((*stated, frequency) for stated, frequency in pairs))


class Query(NamedTuple):
    query: str
    probability: float
    exact: bool
    error: float
    lower: float | None
    upper: float | None


@dataclass(frozen=True, eq=False)
class Inference(Ending):
    queries: Table[Query]
    sample_size: int
    effective_sample_size: float

    @cached_property
    def probabilities(self) -> dict[str, float]:
        return {query.query: query.probability for query in self.queries}

    def to_pandas(self) -> pd.DataFrame:
        return self.queries.to_pandas()


@dataclass(frozen=True, eq=False)
class Solutions(Models):
    status: Status
    exhausted: bool
    optimization: list[int]
