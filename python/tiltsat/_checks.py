"""What the command line's parser checks."""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tiltsat._core import UsageError


def whole(name: str, number: int, bits: int = 64, least: int = 0) -> int:
    if hasattr(number, "__index__") and least <= number < 2**bits:
        return operator.index(number)
    raise UsageError(f"{name}: expected a whole number of at least {least}, found {number!r}")


def whole_or_none(name: str, number: int | None) -> int | None:
    return None if number is None else whole(name, number)


def positive(name: str, number: float) -> float:
    if 0 < number < math.inf:
        return float(number)
    raise UsageError(f"{name}: expected a number above 0, found {number!r}")


def rows_of(clauses: Iterable[Sequence[int]]) -> list[Sequence[int]]:
    return list(clauses.tolist() if isinstance(clauses, np.ndarray) else clauses)


def listed(items: Any, single: type | tuple[type, ...]) -> list[Any]:
    """A lone string is one item, not its letters."""
    return [items] if isinstance(items, single) else list(items)
