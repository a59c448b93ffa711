"""What the command line's parser checks."""

import operator
from typing import Any

from tiltsat._core import UsageError


def whole(name: str, number: int, bits: int = 64) -> int:
    if hasattr(number, "__index__") and 0 <= number < 2**bits:
        return operator.index(number)
    raise UsageError(f"{name}: expected a whole number of at least 0, found {number!r}")


def whole_or_none(name: str, number: int | None) -> int | None:
    return None if number is None else whole(name, number)


def listed(items: Any, single: type | tuple[type, ...]) -> list[Any]:
    """A lone string is one item, not its letters."""
    return [items] if isinstance(items, single) else list(items)
