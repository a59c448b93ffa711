"""A Logical Boltzmann Machine on top of a neural network. Needs PyTorch."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from tiltsat._core import UsageError
from tiltsat._saved_module import SavedModule
from tiltsat.boltzmann import Formulas, Network


class _FreeEnergy(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, points: Tensor, confidences: Tensor, network: Network) -> Tensor:
        ctx.network = network.with_confidences(confidences.numpy(force=True))
        ctx.save_for_backward(points, confidences)
        return torch.as_tensor(ctx.network.free_energy(points.numpy(force=True))).to(points)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, slopes: Tensor) -> tuple[Tensor, Tensor, None]:
        points, confidences = ctx.saved_tensors
        rows, _ = ctx.network._rows(points.numpy(force=True))
        scales = slopes.double().flatten().contiguous().numpy(force=True)
        by_point, by_confidence = map(torch.from_numpy, ctx.network._native.slopes(rows, scales))
        return by_point.view(points.shape).to(points), by_confidence.to(confidences), None


class LogicLayer(SavedModule):
    """Takes a probability for each of `inputs`, on the last axis.

    It returns the free energy of the rules, to be added to a loss. With `classes`, which are atoms
    of which exactly one holds, it returns the log-probability of each instead.
    """

    def __init__(
        self,
        rules: Formulas,
        inputs: Sequence[str],
        classes: Sequence[str] = (),
        *,
        confidence: float = 4,
        learn_confidences: bool = False,
    ) -> None:
        super().__init__()
        self.inputs, self.classes = list(inputs), list(classes)
        self.network = Network(rules, [*inputs, *classes], confidence)
        if unknown := self.network.variables[len(inputs) + len(classes) :]:
            raise UsageError(f"a rule names {unknown[0]!r}, which is no input or class")
        start = torch.tensor(self.network.confidences, dtype=torch.get_default_dtype())
        self.log_confidences = torch.nn.Parameter(start.log(), requires_grad=learn_confidences)

    def _arguments(self) -> dict[str, Any]:
        return {
            "rules": self.network._formulas,
            "inputs": self.inputs,
            "classes": self.classes,
            "learn_confidences": self.log_confidences.requires_grad,
        }

    def forward(self, x: Tensor) -> Tensor:
        if x.shape[-1] != len(self.inputs):
            raise UsageError(f"expected {len(self.inputs)} inputs, found {x.shape[-1]}")
        x = x.to(self.log_confidences.dtype)
        if count := len(self.classes):
            shape = (*x.shape[:-1], count, -1)
            one_hot = torch.eye(count).to(x)
            x = torch.cat([x.unsqueeze(-2).expand(shape), one_hot.expand(shape)], dim=-1)
        energy: Tensor = _FreeEnergy.apply(x, self.log_confidences.exp(), self.network)
        return torch.log_softmax(-energy, dim=-1) if self.classes else energy
