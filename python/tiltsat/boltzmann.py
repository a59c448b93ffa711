"""Logical Boltzmann Machines: formulas as networks whose least energy lies at their models."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from tiltsat import _core, _storage
from tiltsat._checks import listed, positive, whole
from tiltsat.problem import Vector
from tiltsat.weighted import WeightedCnf

Formulas = str | Iterable[str] | Mapping[str, float]
Evidence = Mapping[str, float] | Mapping[int, float]


class Unit(NamedTuple):
    """A hidden unit: a term of some formula's strict DNF."""

    formula: int
    literals: list[int]
    """Signed numbers, from 1, for the variables and then the helpers."""


def weighted_formulas(formulas: Formulas) -> list[tuple[str, float]]:
    if isinstance(formulas, Mapping):
        return [(text, positive("weight", weight)) for text, weight in formulas.items()]
    return [(text, 1.0) for text in listed(formulas, str)]


class Network:
    """A restricted Boltzmann machine for some formulas, or for the clauses of a WeightedCnf.

    A mapping gives each formula a weight, which multiplies `confidence`. A point has a value in
    [0, 1] for each of `variables`: first those given here, then the others as they occur. Calls
    take one point, or an array with the variables on its last axis.
    """

    _native: _core.Network

    def __init__(
        self,
        formulas: Formulas | WeightedCnf,
        variables: Iterable[str] = (),
        confidence: float = 10,
    ) -> None:
        if isinstance(formulas, WeightedCnf):
            self._encode(formulas, [])
            weights = self._native.confidences()
        else:
            pairs = weighted_formulas(formulas)
            self._encode([text for text, _ in pairs], [str(v) for v in listed(variables, str)])
            weights = np.array([weight for _, weight in pairs])
        self._native = self._native.with_confidences(positive("confidence", confidence) * weights)

    def _encode(self, formulas: list[str] | WeightedCnf, variables: list[str]) -> None:
        self._formulas = formulas
        if isinstance(formulas, WeightedCnf):
            self._native = _core.encode_cnf(formulas._native)
            names = [str(v + 1) for v in range(formulas.variables)]
        else:
            self._native, names = _core.encode_formulas(variables, formulas)
        self.variables = tuple(names)

    @property
    def confidences(self) -> Vector:
        """One per formula."""
        return self._native.confidences()

    def with_confidences(self, confidences: npt.ArrayLike) -> Network:
        values = np.ascontiguousarray(confidences, dtype=np.float64)
        if not (np.isfinite(values) & (values >= 0)).all():
            raise _core.UsageError("confidences must be finite and at least 0")
        network = object.__new__(Network)
        vars(network).update(vars(self), _native=self._native.with_confidences(values))
        return network

    def units(self) -> list[Unit]:
        return list(
            map(Unit, self._native.formula_of().tolist(), self._native.terms(), strict=True)
        )

    def _rows(self, x: npt.ArrayLike) -> tuple[Vector, tuple[int, ...]]:
        points = np.ascontiguousarray(x, dtype=np.float64)
        if points.shape[-1] != len(self.variables):
            raise _core.UsageError(
                f"expected {len(self.variables)} values per point, found {points.shape[-1]}"
            )
        return points.reshape(-1, len(self.variables)), points.shape[:-1]

    def energy(self, x: npt.ArrayLike) -> Any:
        """With the hidden units at their best. It is least exactly at the models."""
        rows, shape = self._rows(x)
        return self._native.energies(rows, False).reshape(shape)[()]

    def free_energy(self, x: npt.ArrayLike) -> Any:
        rows, shape = self._rows(x)
        return self._native.energies(rows, True).reshape(shape)[()]

    def gradient(self, x: npt.ArrayLike) -> Vector:
        """Of the free energy."""
        rows, shape = self._rows(x)
        return self._native.slopes(rows, np.ones(len(rows)))[0].reshape(*shape, -1)

    def is_model(self, x: npt.ArrayLike) -> Any:
        """Whether all formulas hold at the nearest corner."""
        rows, shape = self._rows(x)
        return self._native.are_models(rows.round()).view(np.bool_).reshape(shape)[()]

    def _clamped(self, evidence: Evidence | None) -> Vector:
        clamped = np.full(len(self.variables), np.nan)
        positions = {name: i for i, name in enumerate(self.variables)} if evidence else {}
        for name, value in (evidence or {}).items():
            if str(name) not in positions:
                raise _core.UsageError(f"evidence: there is no variable {name!r}")
            if value not in (0, 1):
                raise _core.UsageError(f"evidence: {name!r} must be true or false")
            clamped[positions[str(name)]] = value
        return clamped

    def sample(
        self,
        count: int,
        evidence: Evidence | None = None,
        *,
        chains: int = 10,
        burn_in: int = 100,
        seed: int = 1,
    ) -> npt.NDArray[np.bool_]:
        """Gibbs samples, one per row. They need not be models: see `is_model`."""
        rows = self._native.sample(
            self._clamped(evidence),
            whole("count", count, 40),
            whole("chains", chains, least=1),
            whole("burn_in", burn_in),
            whole("seed", seed),
        )
        return rows.view(np.bool_).reshape(count, len(self.variables))

    def minimize(
        self,
        evidence: Evidence | None = None,
        *,
        sweeps: int = 1000,
        seed: int = 1,
        time_limit: float | None = None,
    ) -> npt.NDArray[np.bool_]:
        """The corner of least free energy that dual annealing finds."""
        point = self._native.minimize(
            self._clamped(evidence), whole("sweeps", sweeps), whole("seed", seed), time_limit
        )
        return point[: len(self.variables)] > 0.5

    def __getstate__(self) -> tuple[dict[str, Any], _storage.Arrays]:
        arrays: dict[str, npt.NDArray[Any]] = {"confidences": self.confidences}
        if isinstance(self._formulas, WeightedCnf):
            return {}, arrays | {"wcnf": np.frombuffer(self._formulas._source[1], np.uint8)}
        return {"formulas": self._formulas, "variables": list(self.variables)}, arrays

    def __setstate__(self, state: tuple[dict[str, Any], _storage.Arrays]) -> None:
        settings, arrays = state
        if "wcnf" in arrays:
            cnf = WeightedCnf()
            cnf.__setstate__((b"<saved>", arrays["wcnf"].tobytes()))
            self._encode(cnf, [])
        else:
            self._encode(settings["formulas"], settings["variables"])
        self._native = self._native.with_confidences(arrays["confidences"])

    def save(self, path: _storage.FilePath) -> None:
        _storage.save(path, "Network", *self.__getstate__())

    @classmethod
    def load(cls, path: _storage.FilePath) -> Network:
        network = cls.__new__(cls)
        network.__setstate__(_storage.load(path, "Network"))
        return network
