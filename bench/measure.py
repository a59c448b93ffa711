"""Timing of whole processes, and Markdown tables."""

import lzma
import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setup:
    tiltsat: Path
    data: Path | None
    scratch: Path
    seed: int


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int
    out: str
    err: str

    def summary(self, label: str) -> str:
        """The first word after a label in tiltsat's summary."""
        line = next(line for line in self.err.splitlines() if line.startswith(label))
        return line.removeprefix(label).split()[0]


def run(*command: object, keep_output: bool = True, seconds: int | None = None) -> Run:
    """The status is 124 if the time ran out."""
    if seconds:
        command = ("timeout", seconds, *command)
    # Files, not pipes, so that reading the output is no part of the time.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        status = subprocess.call(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=out if keep_output else subprocess.DEVNULL,
            stderr=err,
        )
        elapsed = time.perf_counter() - start
        for file in (out, err):
            file.seek(0, os.SEEK_SET)
        return Run(elapsed, status, out.read().decode(), err.read().decode())


def median_run(*command: object, repeats: int = 5) -> Run:
    return sorted((run(*command) for _ in range(repeats)), key=lambda r: r.seconds)[repeats // 2]


def read_text(path: Path) -> str:
    return lzma.decompress(path.read_bytes()).decode() if path.suffix == ".xz" else path.read_text()


def read_cnf(path: Path) -> tuple[int, list[list[int]]]:
    variables, clauses = 0, []
    clause: list[int] = []
    for line in read_text(path).split("\n%")[0].splitlines():
        if line.startswith("p"):
            variables = int(line.split()[2])
        elif not line.startswith(("c", "w")):
            for number in map(int, line.split()):
                if number == 0:
                    clauses.append(clause)
                    clause = []
                else:
                    clause.append(number)
    return variables, clauses


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def start_table(title: str, columns: Sequence[str]) -> None:
    print(f"\n### {title}\n")
    print_row(columns)
    print_row(["---"] + ["---:"] * (len(columns) - 1))


def print_row(cells: Iterable[object]) -> None:
    texts = (figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def peak_mebibytes(*command: object) -> float:
    """By GNU time, since a child of this process would inherit its peak."""
    return int(run("time", "-f", "%M", *command).err.split()[-1]) / 1024
