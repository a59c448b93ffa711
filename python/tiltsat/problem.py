"""Problems: from files, text, clauses or rules."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
import numpy.typing as npt

from tiltsat import _core
from tiltsat._checks import listed, rows_of, whole

_PICKLE_VERSION = 1

Formula = str | int
Vector = npt.NDArray[np.float64]


class InputWarning(UserWarning):
    """The input was read, but looks odd."""


@dataclass(frozen=True)
class Cost:
    """A cost term as code: `function` maps the formulas' frequencies to a value and a gradient."""

    formulas: Sequence[Formula]
    function: Callable[[Vector], tuple[Any, Any]]

    def _evaluate(self, frequencies: bytes) -> tuple[float, Vector]:
        value, gradient = self.function(np.frombuffer(frequencies).copy())
        return float(value), np.ascontiguousarray(gradient, dtype=np.float64).ravel()


@dataclass(frozen=True)
class Rule:
    """`head :- body`, over atoms by name. In the body, "not a" negates.

    Without a head it is a constraint. Several heads are a disjunction, or with `choice` a choice.
    """

    head: str | Sequence[str] = ()
    body: str | Sequence[str] = ()
    choice: bool = False


class ProblemOptions(TypedDict, total=False):
    """As the command line's --target, --cost, --evidence, --query, -c and --input-format."""

    targets: Mapping[str, float] | Mapping[int, float] | Mapping[Formula, float]
    costs: str | Cost | Iterable[str | Cost]
    evidence: Formula | Iterable[Formula]
    queries: Formula | Iterable[Formula]
    constants: Mapping[str, object]
    format: Literal["auto", "dimacs", "aspif", "lp", "problog"]
    allow_scripts: bool


def _formulas(items: Formula | Iterable[Formula]) -> list[str]:
    return [str(item) for item in listed(items, (str, int))]


class Problem:
    """A theory with its numbers. It never changes, and threads can share it.

    A pickle holds the text of all its files, and grounds them again.
    """

    def __init__(self, sources: list[tuple[bytes, bytes]], options: ProblemOptions) -> None:
        if unknown := options.keys() - ProblemOptions.__annotations__.keys():
            raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
        costs: list[str | Cost] = listed(options.get("costs", ()), (str, Cost))
        self.__setstate__(
            {
                "version": _PICKLE_VERSION,
                "sources": sources,
                "included": [],
                "format": options.get("format", "auto"),
                "constants": [f"{k}={v}" for k, v in options.get("constants", {}).items()],
                "targets": [f"{k}={float(p)!r}" for k, p in options.get("targets", {}).items()],
                "costs": costs,
                "evidence": _formulas(options.get("evidence", ())),
                "queries": _formulas(options.get("queries", ())),
                "allow_scripts": bool(options.get("allow_scripts")),
            }
        )
        for warning in self._native.warnings():
            warnings.warn(warning, InputWarning, stacklevel=3)

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _PICKLE_VERSION:
            raise _core.InputError("this problem was pickled by a newer tiltsat")
        # The native problem borrows these functions.
        self._coded = [
            (_formulas(c.formulas), c._evaluate) for c in state["costs"] if isinstance(c, Cost)
        ]
        self._native, included = _core.load(
            state["sources"],
            state["included"],
            state["format"],
            state["constants"],
            state["targets"],
            [cost for cost in state["costs"] if not isinstance(cost, Cost)],
            self._coded,
            state["evidence"],
            state["queries"],
            state["allow_scripts"],
            sys.executable,
        )
        self._state = state | {"included": included}

    @property
    def name(self) -> str:
        return bytes(self._state["sources"][0][0]).decode(errors="replace")

    @cached_property
    def atoms(self) -> tuple[str, ...]:
        """The shown atoms, in the order of the models' columns."""
        return tuple(self._native.atoms())

    @cached_property
    def targets(self) -> tuple[tuple[str, float], ...]:
        return tuple(self._native.targets())

    def __repr__(self) -> str:
        return f"<Problem {self.name}: {len(self.atoms)} atoms, {len(self.targets)} targets>"


def load(*paths: str | os.PathLike[str], **options: Unpack[ProblemOptions]) -> Problem:
    """Reads files, as the command line does."""
    return Problem([_core.read(os.fsencode(path)) for path in paths], options)


def parse(text: str, **options: Unpack[ProblemOptions]) -> Problem:
    """Reads DIMACS, aspif or a program in clingo's language; ProbLog needs `format="problog"`."""
    return Problem([_core.decode((b"<string>", text.encode()))], options)


def from_clauses(
    clauses: Iterable[Sequence[int]], variables: int = 0, **options: Unpack[ProblemOptions]
) -> Problem:
    """Literals are signed numbers, as in DIMACS. `variables` can add some that no clause has."""
    text = _core.dimacs(rows_of(clauses), whole("variables", variables, 63))
    return Problem([(b"<clauses>", text)], options)


def from_rules(rules: Iterable[Rule], **options: Unpack[ProblemOptions]) -> Problem:
    """A ground program, which needs no grounder."""
    numbers: dict[str, int] = {}

    def number(atom: str) -> int:
        return numbers.setdefault(atom.strip(), len(numbers) + 1)

    lines = ["asp 1 0 0"]
    for rule in rules:
        head = [number(atom) for atom in listed(rule.head, str)]
        body = [
            -number(x[4:]) if x.startswith("not ") else number(x)
            for x in map(str.strip, listed(rule.body, str))
        ]
        lines.append(
            " ".join(map(str, [1, int(rule.choice), len(head), *head, 0, len(body), *body]))
        )
    lines += [f"4 {len(atom.encode())} {atom} 1 {n}" for atom, n in numbers.items()]
    return Problem([(b"<rules>", "\n".join([*lines, "0"]).encode())], options)
