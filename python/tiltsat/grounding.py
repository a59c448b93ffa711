"""Symbol grounding for SATNet (Topan, Rolnick and Si, 2021). Needs the `torch` extra.

The given cells of a board are images, and only the blank ones have labels. Each function here is a
step, and `ground` runs them all.
"""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor, nn
from torch.nn import functional

from tiltsat import digits
from tiltsat._core import UsageError
from tiltsat._saved_module import SavedModule
from tiltsat.quotas import complete
from tiltsat.satnet import SATNet


class Boards:
    """`cells` has the index of each given cell's image, and -1 for a blank.

    `labels` has the blank cells' symbols, from 0. Those of given cells are dropped here, unread.
    """

    def __init__(self, images: Tensor, cells: Tensor, labels: Tensor, symbols: int) -> None:
        self.images, self.cells, self.symbols, self.given = images, cells, symbols, cells >= 0
        self.labels = labels.masked_fill(self.given, 0)
        if self.labels.min() < 0 or self.labels.max() >= symbols:
            raise UsageError(f"the labels of blank cells must lie from 0 to {symbols - 1}")

    def one_hot(self, classes: Tensor) -> Tensor:
        return functional.one_hot(classes, self.symbols).float()

    def bits(self, per_cell: Tensor) -> Tensor:
        return per_cell.repeat_interleave(self.symbols, dim=-1)

    def filled(self, readings: Tensor) -> Tensor:
        """A row of probabilities per board: the images' `readings`, and the labels."""
        rows = torch.where(self.given[..., None], readings[self.cells], self.one_hot(self.labels))
        return rows.flatten(1)

    def batches(self, count: int, size: int) -> Iterable[Tensor]:
        return torch.randint(len(self.cells), (count, size))


class VisualSolver(SavedModule):
    """Reads the given cells, proofreads them and fills in the blanks."""

    def __init__(self, cells: int, symbols: int) -> None:
        super().__init__()
        self.cells, self.symbols = cells, symbols
        bits = cells * symbols
        self.reader = digits.make_reader(symbols)
        self.proofreader = nn.Linear(bits, bits)
        for parameter in self.proofreader.parameters():
            nn.init.zeros_(parameter)
        self.layer = SATNet(bits, m=bits, rank=16, sweeps=30, overshoot=0.7)

    def _arguments(self) -> dict[str, Any]:
        return {"cells": self.cells, "symbols": self.symbols}

    def scores(self, images: Tensor, given: Tensor) -> Tensor:
        """Per cell and symbol. `images` has those of the given cells, in order."""
        scores = torch.zeros(*given.shape, self.symbols)
        # Smoothed labels leave the reader timid, and the layer is noisy on soft inputs.
        scores[given] = 2 * self.reader(images)
        readings = scores.softmax(dim=-1) * given[..., None]
        corrections: Tensor = self.proofreader(readings.flatten(1))
        return scores + corrections.view_as(scores)

    def forward(self, images: Tensor, given: Tensor) -> Tensor:
        """The probability of each symbol in each cell."""
        readings = self.scores(images, given).softmax(dim=-1)
        beliefs: Tensor = self.layer(readings.flatten(1), given.repeat_interleave(self.symbols, 1))
        return beliefs.view_as(readings)

    @torch.no_grad()
    def solve(self, images: Tensor, given: Tensor) -> Tensor:
        """The symbols of the likeliest boards that obey the learned rules."""
        readings = self.scores(images, given).double().softmax(dim=-1).clamp(1e-9, 1 - 1e-9)
        beliefs = torch.where(given[..., None], readings, self(images, given)).flatten(1)
        values = complete(self.layer.rules(), beliefs, given.repeat_interleave(self.symbols, 1))[0]
        return torch.from_numpy(values).view_as(readings).float().argmax(dim=-1)


def _step(optimizer: torch.optim.Optimizer, loss: Tensor) -> float:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()


def agreement(beliefs: Tensor, labels: Tensor) -> Tensor:
    """exp(-cross-entropy) between each column of the beliefs and each of the one-hot labels."""
    return torch.exp((beliefs.log().T @ labels + (-beliefs).log1p().T @ (1 - labels)) / len(labels))


def permutation_loss(agreements: Tensor) -> Tensor:
    """Least when each class agrees with some symbol, whichever that is."""
    return 1 - agreements.square().sum(dim=1).sqrt().mean()


def self_ground(layer: SATNet, boards: Boards, classes: Tensor, steps: int = 10) -> Tensor:
    """Trains the layer on the images' classes, whose symbols are unknown. Returns the agreement."""
    inputs, given = boards.filled(boards.one_hot(classes)), boards.bits(boards.given)
    layer.start_from(inputs, known=given, slack=0.1)
    optimizer = torch.optim.Adam(layer.parameters(), lr=1e-3)
    total = torch.zeros(boards.symbols, boards.symbols)
    for batch in boards.batches(steps, 100):
        blank = ~boards.given[batch]
        beliefs = layer(inputs[batch], given[batch]).view(*blank.shape, -1)[blank].softmax(dim=-1)
        agreements = agreement(beliefs, boards.one_hot(boards.labels[batch][blank]))
        _step(optimizer, permutation_loss(agreements))
        total += agreements.detach()
    return total / steps


def match(agreements: Tensor) -> Tensor:
    """The symbol of each class, by the assignment that agrees best."""
    return torch.from_numpy(linear_sum_assignment(agreements.numpy(), maximize=True)[1])


def correct(layer: SATNet, boards: Boards, guesses: Tensor) -> Tensor:
    """Better symbols for the images: the learned rules mend each board, and the boards vote."""
    readings = 0.01 + 0.9 * boards.one_hot(guesses)
    values, obeys = complete(layer.rules(), boards.filled(readings), True)
    voters = boards.given & torch.from_numpy(obeys)[:, None]
    votes = torch.from_numpy(values).view(*voters.shape, -1)[voters].float()
    return readings.index_add(0, boards.cells[voters], votes).argmax(dim=1)


def distil(reader: nn.Module, images: Tensor, symbols: Tensor, epochs: int = 40) -> None:
    """Trains any network to give these symbols for the images, which it sees slightly warped."""
    optimizer = torch.optim.AdamW(reader.parameters(), weight_decay=0.1)
    batches = [part for _ in range(epochs) for part in torch.randperm(len(images)).split(128)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=len(batches))
    for batch in batches:
        scores = reader(digits.jitter(images[batch].float()))
        _step(optimizer, functional.cross_entropy(scores, symbols[batch], label_smoothing=0.1))
        schedule.step()


def fine_tune(
    solver: VisualSolver,
    boards: Boards,
    parts: Iterable[nn.Module],
    steps: int = 50,
    rate: float = 1e-5,
) -> float:
    """Trains some parts of the solver through the layer, on the blank cells. Returns the loss."""
    optimizer = torch.optim.Adam([p for part in parts for p in part.parameters()], lr=rate)
    total = 0.0
    for batch in boards.batches(steps, 40):
        given = boards.given[batch]
        beliefs = solver(digits.jitter(boards.images[boards.cells[batch][given]].float()), given)
        labels = boards.one_hot(boards.labels[batch][~given])
        total += _step(optimizer, functional.binary_cross_entropy(beliefs[~given], labels))
    return total / max(steps, 1)


def proofread(solver: VisualSolver, boards: Boards, steps: int = 50) -> float:
    """Trains only the linear map by which each cell's reading bears on the others."""
    return fine_tune(solver, boards, [solver.proofreader], steps, rate=1e-3)


def ground(
    boards: Boards, steps: int = 50, report: Callable[[str], object] = print
) -> VisualSolver:
    """The whole pipeline. Its randomness is PyTorch's; `steps` scales the training."""
    solver = VisualSolver(boards.cells.shape[1], boards.symbols)
    classes = digits.cluster(boards.images, boards.symbols)
    report(f"clustered {len(classes):,} images")
    symbols = match(self_ground(solver.layer, boards, classes))
    report(f"matched the classes to the symbols {symbols.tolist()}")

    solver.layer.start_from(boards.filled(boards.one_hot(symbols[classes])), slack=0.01)
    mended = correct(solver.layer, boards, symbols[classes])
    report(f"the learned rules corrected {int((mended != symbols[classes]).sum())} images")
    solver.layer.start_from(boards.filled(boards.one_hot(mended)))

    distil(solver.reader, boards.images, mended, epochs=steps)
    report("distilled the reader")
    # The layer stays as it is: its equations are exact, and gradient steps would blur them.
    loss = fine_tune(solver, boards, [solver.reader], steps)
    report(f"fine-tuned to a loss of {loss:.4f}")
    report(f"proofread to a loss of {proofread(solver, boards, steps):.4f}")
    return solver
