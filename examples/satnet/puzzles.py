"""Sudoku boards for the examples, as tensors with 0 for a blank."""

import lzma
import math
from pathlib import Path

import numpy as np
import tiltsat
import torch
from torch import Tensor


def read_bytes(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()


def read(path: Path) -> tuple[Tensor, Tensor]:
    """Lines of `puzzle,solution`, after a header if there is one. A blank is 0 or a dot."""
    boards: list[list[list[int]]] = []
    for number, line in enumerate(read_bytes(path).decode("utf-8-sig").splitlines(), 1):
        fields = [field.strip(' \t"').replace(".", "0") for field in line.split(",")]
        if not line.strip() or (number == 1 and not any(c.isdigit() for c in line)):
            continue
        cells = len(boards[0][0] if boards else fields[0])
        if [len(field) for field in fields if field.isalnum() and field.isascii()] != [cells] * 2:
            raise SystemExit(f"{path}:{number}: expected a puzzle and a solution of {cells} cells")
        boards.append([[int(cell, 36) for cell in field] for field in fields])
    if len(boards) < 10:
        raise SystemExit(f"{path}: expected at least ten boards")
    puzzles, solutions = torch.tensor(boards).unbind(dim=1)
    return puzzles, solutions


def generate(side: int, count: int, seed: int) -> tuple[Tensor, Tensor]:
    """Samples solutions, and blanks each cell in turn that the others still force at a glance."""
    box = math.isqrt(side)
    cells = np.arange(side * side)
    units = np.stack(
        [cells // side, cells % side, cells // side // box * box + cells % side // box]
    )
    facts = "".join(f"in({c},{kind},{u})." for (kind, c), u in np.ndenumerate(units))
    rules = f"1 {{at(C,1..{side})}} 1 :- in(C,0,_). :- in(_,K,U), D=1..{side},"
    rules += " not 1 {at(C,D) : in(C,K,U)} 1. #show at/2."
    sample = tiltsat.sample(tiltsat.parse(facts + rules), count, seed=seed)
    solutions = np.zeros((count, len(cells)), dtype=np.int64)
    for cell, digit in np.ndindex(len(cells), side):
        solutions[sample.column(f"at({cell},{digit + 1})"), cell] = digit + 1

    peers = (units[:, :, None] == units[:, None, :]).any(axis=0)
    puzzles, boards = solutions.copy(), np.arange(count)
    for cell in np.random.default_rng(seed).permuted(np.tile(cells, (count, 1)), axis=1).T:
        puzzles[boards, cell] = 0
        seen = (
            np.bitwise_or.reduce(1 << puzzles * peers[cell], axis=1) | 1 << solutions[boards, cell]
        )
        puzzles[boards, cell] = np.where(seen == 2 ** (side + 1) - 1, 0, solutions[boards, cell])
    return torch.from_numpy(puzzles), torch.from_numpy(solutions)


def one_hot(boards: Tensor, symbols: int) -> Tensor:
    return torch.nn.functional.one_hot(boards, symbols + 1)[..., 1:].flatten(1).float()


def share_solved(beliefs: Tensor, solutions: Tensor) -> float:
    guesses = beliefs.float().view(*solutions.shape, -1).argmax(dim=-1) + 1
    return float((guesses == solutions).all(dim=1).float().mean())
