"""Rules that a SATNet layer has learned, and exact search under them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from tiltsat import _core
from tiltsat._checks import whole
from tiltsat.problem import Vector


class Quota(NamedTuple):
    """Exactly `count` of the literals are true. They are signed numbers, from 1."""

    literals: Sequence[int]
    count: int = 1  # type: ignore[assignment]


class Completion(NamedTuple):
    values: npt.NDArray[np.bool_]
    obeys: npt.NDArray[np.bool_]
    """Per example. It is false if the facts break the rules; the values are then just rounded."""


def signed_numbers(literals: Iterable[int], variables: int) -> list[int]:
    numbers = [int(literal) for literal in literals]
    if not all(0 < abs(number) <= variables for number in numbers):
        raise _core.UsageError(f"a literal must name a variable from 1 to {variables}: {numbers}")
    return numbers


def find_quotas(matrix: Vector, visible: int) -> list[Quota]:
    """Short rules among the equations that a layer's matrix punishes most."""
    shown, helpers = slice(0, visible + 1), slice(visible + 1, None)
    # The helpers take whatever values suit them best.
    through_helpers = np.linalg.pinv(matrix[helpers, helpers], 1e-4, hermitian=True)
    reduced = (
        matrix[shown, shown] - matrix[shown, helpers] @ through_helpers @ matrix[helpers, shown]
    )
    strengths, equations = np.linalg.eigh(reduced)
    if not strengths[-1] > 0:
        return []
    # The widest gap parts equations from noise. The solutions' mean lies far below even the noise.
    floor = np.clip(strengths[1], 1e-3 * strengths[-1], 0.1 * strengths[-1])
    strengths = np.maximum(strengths, floor)
    strong = equations[:, 1 + np.argmax(strengths[1:] / strengths[:-1]) :]
    return [Quota(tuple(lits), count) for lits, count in _core.find_quotas(strong @ strong.T)]


def complete(rules: Iterable[Quota], beliefs: npt.ArrayLike, given: npt.ArrayLike) -> Completion:
    """Assignments that obey the rules, for a probability per variable on the last axis.

    A given 0 or 1 is a fact. Other given probabilities are readings, of which it keeps the
    likeliest set that the rules allow. The rest only guide the search.
    """
    values = np.ascontiguousarray(beliefs, dtype=np.float64)
    if not (np.abs(values - 0.5) <= 0.5).all():
        raise _core.UsageError("beliefs must lie in [0, 1]")
    width = values.shape[-1]
    marks = np.ascontiguousarray(np.broadcast_to(np.asarray(given), values.shape), dtype=np.bool_)
    checked = [(signed_numbers(lits, width), whole("count", count, 32)) for lits, count in rules]
    rounded = values > 0.5
    obeys = _core.complete(checked, values.reshape(-1, width), marks, rounded)
    return Completion(rounded, np.array(obeys, dtype=np.bool_).reshape(values.shape[:-1]))
