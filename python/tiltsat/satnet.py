"""SATNet: a layer that solves a relaxation of MaxSAT, and learns its clauses. Needs PyTorch."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from tiltsat import _core
from tiltsat._checks import whole
from tiltsat._saved_module import SavedModule
from tiltsat.quotas import Quota, find_quotas, signed_numbers


class _Mixing(torch.autograd.Function):
    """Takes the clause matrix, and lets BLAS do what is not per example."""

    @staticmethod
    def forward(ctx: Any, clauses: Tensor, z: Tensor, given: Tensor, rank: int, how: Any) -> Tensor:
        outputs = torch.empty_like(z)
        vectors = z.new_empty(len(z), len(clauses), rank)
        sweeps = torch.empty(len(z), dtype=torch.uint32)
        pulls = z.new_empty(len(z), len(clauses))
        tensors = (clauses @ clauses.T, z, given, outputs, vectors, pulls, sweeps)
        _core.mix_forward(tuple(t.detach().numpy() for t in tensors), how)
        ctx.save_for_backward(clauses, *tensors)
        ctx.how = how
        return outputs

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, slopes: Tensor) -> tuple[Tensor | None, ...]:
        clauses, *tensors = ctx.saved_tensors
        vectors = tensors[4]
        by_input, duals = torch.empty_like(tensors[1]), torch.empty_like(vectors)
        arrays = tuple(t.detach().numpy() for t in tensors)
        _core.mix_backward(
            arrays, ctx.how, slopes.contiguous().numpy(), by_input.numpy(), duals.numpy()
        )
        by_clause = None
        if ctx.needs_input_grad[0]:
            by_matrix = -torch.einsum("bik,bjk->ij", duals, vectors)
            by_clause = (by_matrix + by_matrix.T) @ clauses
        return by_clause, by_input, None, None, None


class SATNet(SavedModule):
    """A layer over `n` visible variables and `aux` helpers, with `m` clauses to learn.

    Its parameter `clauses` has a column per clause, and a row for "true", each visible variable
    and each helper. `fixed` adds known clauses or quotas that do not learn.
    """

    def __init__(
        self,
        n: int,
        m: int,
        aux: int = 0,
        *,
        fixed: Iterable[Sequence[int] | Quota] = (),
        rank: int = 32,
        sweeps: int = 40,
        tolerance: float = 1e-7,
        overshoot: float = 0.5,
        damping: float = 0.01,
    ) -> None:
        super().__init__()
        self.n, self.aux = whole("n", n, 16, least=1), whole("aux", aux, 16)
        self.rank, self.sweeps, self.tolerance = rank, sweeps, tolerance
        self.overshoot, self.damping = overshoot, damping
        rows = 1 + n + aux
        start = torch.randn(rows, whole("m", m, 20)) * math.sqrt(0.5 / (rows + m))
        self.clauses = torch.nn.Parameter(start)
        self.fixed: Tensor
        self.register_buffer("fixed", self._columns(fixed))

    def _arguments(self) -> dict[str, Any]:
        names = ("n", "aux", "rank", "sweeps", "tolerance", "overshoot", "damping")
        # The saved tensor replaces these stand-ins.
        shapes = {"m": self.clauses.shape[1], "fixed": [[1]] * self.fixed.shape[1]}
        return {name: getattr(self, name) for name in names} | shapes

    def _columns(self, rules: Iterable[Sequence[int] | Quota]) -> Tensor:
        rules = list(rules)
        columns = self.clauses.new_zeros(len(self.clauses), len(rules))
        for column, rule in zip(columns.T, rules, strict=True):
            is_quota = isinstance(rule, Quota)
            literals = rule.literals if isinstance(rule, Quota) else sorted(set(rule))
            numbers = torch.tensor(signed_numbers(literals, self.n + self.aux), dtype=torch.long)
            if not is_quota and len(numbers.abs().unique()) < len(numbers):
                continue  # It always holds.
            column.index_add_(0, numbers.abs(), numbers.sign().to(column))
            column[0] = len(numbers) - 2 * rule.count if isinstance(rule, Quota) else -1
            column /= math.sqrt(4 * max(len(numbers), 1))
        return columns

    @torch.no_grad()
    def seed(self, rules: Iterable[Sequence[int] | Quota]) -> None:
        """Writes known clauses or quotas into the first columns, which go on learning."""
        columns = self._columns(rules)
        if columns.shape[1] > self.clauses.shape[1]:
            raise _core.UsageError(f"{columns.shape[1]} rules need as many clauses; raise m")
        self.clauses[:, : columns.shape[1]] = columns

    @torch.no_grad()
    def start_from(
        self, solutions: Tensor, known: Tensor | None = None, slack: float = 1e-3
    ) -> None:
        """Sets the clauses to the linear equations that the rows of 0 and 1 obey, in closed form.

        Equations that they break by more than about `slack`, in the mean square, fade out. With
        `known`, only the entries that it marks are read.
        """
        if solutions.shape[1:] != (self.n,):
            raise _core.UsageError(f"expected rows of {self.n} values")
        mask = torch.ones_like(solutions) if known is None else known
        mask, signs = (
            torch.nn.functional.pad(t.double(), (1, 0), value=1)
            for t in (mask, torch.where(mask.bool(), 2 * solutions.double() - 1, 0))
        )
        pairs = len(signs) if known is None else (mask.T @ mask).clamp(min=1)
        violations, equations = torch.linalg.eigh(signs.T @ signs / pairs)
        columns = equations * (slack / (violations.clamp(min=0) + slack)).sqrt()
        count = min(columns.shape[1], self.clauses.shape[1])
        # Not zero, where their gradient would vanish.
        self.clauses.normal_(std=1e-4)
        self.clauses[: 1 + self.n, :count] = columns[:, :count]

    def _all_clauses(self) -> Tensor:
        return torch.cat([self.clauses, self.fixed], dim=1)

    def forward(self, z: Tensor, given: Tensor, seed: int | None = None) -> Tensor:
        """The probability of each variable. `z` has those of the ones that `given` marks.

        The random start follows `seed`, or else PyTorch's generator.
        """
        if z.shape[-1] != self.n:
            raise _core.UsageError(f"expected {self.n} values per example, found {z.shape[-1]}")
        if not 0 <= self.overshoot < 1 or not self.damping >= 0:
            raise _core.UsageError("overshoot must lie in [0, 1), and damping be at least 0")
        mask = given.bool().expand(z.shape).reshape(-1, self.n).cpu().contiguous()
        clauses = self._all_clauses().cpu()
        rows = z.reshape(-1, self.n).to(clauses).contiguous()
        if not (((rows - 0.5).abs() <= 0.5) | ~mask).all():
            raise _core.UsageError("the given values must lie in [0, 1]")
        how = (
            whole("sweeps", self.sweeps, 32, least=1),
            self.tolerance,
            self.overshoot,
            self.damping,
            int(torch.randint(2**62, ())) if seed is None else whole("seed", seed),
            torch.get_num_threads(),
        )
        rank = whole("rank", self.rank, 16, least=2)
        outputs: Tensor = _Mixing.apply(clauses, rows, mask, rank, how)
        return outputs.view(z.shape).to(z.device)

    def rules(self) -> list[Quota]:
        """The quotas on the visible variables that the clauses have come to express."""
        clauses = self._all_clauses().detach().double()
        return find_quotas((clauses @ clauses.T).numpy(force=True), self.n)
