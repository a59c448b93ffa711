"""MaxSAT, as `tiltsat maxsat` does it."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import numpy.typing as npt

from tiltsat import _core
from tiltsat._checks import rows_of, whole
from tiltsat.problem import InputWarning


class WeightedCnf:
    """Hard clauses, and soft ones whose weights are 1 by default. Literals are as in DIMACS."""

    def __init__(
        self,
        hard: Iterable[Sequence[int]] = (),
        soft: Iterable[Sequence[int]] = (),
        weights: Iterable[int] | None = None,
    ) -> None:
        soft = rows_of(soft)
        prices = [1] * len(soft) if weights is None else [whole("weights", w) for w in weights]
        if len(prices) != len(soft):
            raise _core.UsageError(f"there are {len(soft)} soft clauses, but {len(prices)} weights")
        self.__setstate__((b"<clauses>", _core.wcnf(rows_of(hard), soft, prices)))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> WeightedCnf:
        """Reads a WCNF or CNF file, as the command line does."""
        cnf = cls.__new__(cls)
        cnf.__setstate__(_core.read(os.fsencode(path)))
        for warning in cnf._native.warnings():
            warnings.warn(warning, InputWarning, stacklevel=2)
        return cnf

    def __getstate__(self) -> tuple[bytes, bytes]:
        return self._source

    def __setstate__(self, source: tuple[bytes, bytes]) -> None:
        self._source = source
        self._native = _core.read_wcnf(source)

    @property
    def variables(self) -> int:
        return self._native.variables()


@dataclass(frozen=True, eq=False)
class MaxSatResult:
    status: Literal["done", "limit", "unsatisfiable"]
    """It is "done" if the cost is proved optimal."""
    cost: int | None
    lower_bound: int
    values: npt.NDArray[np.bool_] = field(repr=False)
    """Of the best solution, from variable 1 on. Empty if there is none."""


def maxsat(
    cnf: WeightedCnf,
    *,
    method: Literal["hybrid", "lbm"] = "hybrid",
    seed: int = 1,
    time_limit: float | None = None,
) -> MaxSatResult:
    """Looks for ever cheaper solutions, until one is proved optimal or the time is up."""
    fields = _core.maxsat(cnf._native, method, whole("seed", seed), time_limit)
    return MaxSatResult(values=fields.pop("values")[1:].view(np.bool_), **fields)
