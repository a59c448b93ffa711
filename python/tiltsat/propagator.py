"""Gradient sampling inside clingo, for programs with theory atoms or several steps."""

import random
from collections.abc import Iterator, Mapping, Sequence

import clingo

from tiltsat import _core
from tiltsat._checks import whole, whole_or_none
from tiltsat.results import Status, Table, Target


class GradientPropagator(clingo.Propagator):
    """Makes the decisions of a `clingo.Control` so that atoms meet their target frequencies.

    It registers itself, works beside other propagators, and is idle outside `sample`.
    """

    status: Status = "done"
    """How the last sample ended."""

    def __init__(self, control: clingo.Control) -> None:
        self._control = control
        self._targets: dict[clingo.Symbol, float] = {}
        self._guide: _core.Guide | None = None
        self._random = random.Random()
        self._wishes: list[int] | None = None  # Signed numbers of targets, while a model is sought.
        self._ranked: list[int] = []
        self._next_at_level: dict[int, int] = {}
        self._decisions = 0
        control.register_propagator(self)

    def sample(
        self,
        targets: Mapping[str, float] | Mapping[clingo.Symbol, float],
        models: int | None = None,
        *,
        threshold: float | None = None,
        policy: str = "tilted",
        seed: int = 1,
        assumptions: Sequence[tuple[clingo.Symbol, bool] | int] = (),
    ) -> Iterator[Sequence[clingo.Symbol]]:
        """The shown symbols of each model of what is grounded so far, until the stop rule holds."""
        self._targets = {clingo.parse_term(str(atom)): p for atom, p in targets.items()}
        for atom in self._targets:
            if atom not in self._control.symbolic_atoms:
                raise _core.InputError(
                    f"unknown atom '{atom}'; it is misspelt, or no rule can derive it"
                )
        self._guide = _core.Guide(
            list(self._targets.values()),
            policy,
            whole("seed", seed),
            whole_or_none("models", models),
            threshold,
        )
        self._random.seed(seed)
        ending = None
        while ending is None:
            found = self._find_model(self._guide.rank(), assumptions)
            if found is None:
                self.status = "unsatisfiable"
                return
            ending = self._guide.record(found[1])
            self.status = ending["status"] if ending else "limit"
            yield found[0]

    @property
    def targets(self) -> Table[Target]:
        """With their frequencies in the last sample."""
        frequencies = self._guide.frequencies() if self._guide else []
        return Table(
            Target, zip(map(str, self._targets), self._targets.values(), frequencies, strict=True)
        )

    def _find_model(
        self, wishes: list[int], assumptions: Sequence[tuple[clingo.Symbol, bool] | int]
    ) -> tuple[Sequence[clingo.Symbol], list[bool]] | None:
        self._wishes = wishes
        try:
            with self._control.solve(assumptions, yield_=True) as handle:
                for model in handle:
                    if model.cost:
                        raise _core.UsageError(
                            "the propagator cannot follow #minimize; pass --opt-mode=ignore"
                        )
                    return list(model.symbols(shown=True)), [
                        model.contains(a) for a in self._targets
                    ]
        finally:
            self._wishes = None
        return None

    def init(self, init: clingo.PropagateInit) -> None:
        if self._wishes is None:
            return
        # An atom that an earlier step found false has left the table. -1 is always false.
        atoms = [init.symbolic_atoms[symbol] for symbol in self._targets]
        literals = [
            init.solver_literal(atom.literal) if atom and atom.literal else -1 for atom in atoms
        ]
        for literal in literals:
            init.freeze_literal(literal)
        self._ranked = [literals[w - 1] if w > 0 else -literals[-w - 1] for w in self._wishes]
        self._next_at_level, self._decisions = {}, 0

    def decide(self, thread_id: int, assignment: clingo.Assignment, fallback: int) -> int:
        if self._wishes is None or self._guide is None:
            return fallback
        # Decisions beyond the current level were undone by conflicts.
        level = assignment.decision_level
        self._decisions += 1
        if self._decisions - level > (len(self._ranked) + 1) * (self._guide.patience() + 1):
            return fallback
        start = self._next_at_level.get(level, 0) if thread_id == 0 else 0
        for i in range(start, len(self._ranked)):
            if assignment.is_free(self._ranked[i]):
                self._next_at_level[level + 1] = i + 1
                return self._ranked[i]
        self._next_at_level[level + 1] = len(self._ranked)
        return fallback if self._random.random() < 0.5 else -fallback
