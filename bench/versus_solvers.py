"""Solving beside clasp and CaDiCaL, on shuffled copies so that luck averages out."""

import random
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

from families import FAMILIES
from measure import Setup, print_row, read_cnf, run, start_table

COPIES = 3
LIMIT = 30


def shuffled_cnf(path: Path, rng: random.Random) -> str:
    variables, clauses = read_cnf(path)
    names = [0, *rng.sample(range(1, variables + 1), variables)]
    rng.shuffle(clauses)
    lines = (" ".join(str(names[n] if n > 0 else -names[-n]) for n in c) + " 0" for c in clauses)
    return "\n".join([f"p cnf {variables} {len(clauses)}", *lines, ""])


def shuffled_aspif(aspif: str, rng: random.Random) -> str:
    header, *statements, end = aspif.splitlines()
    rules = [line for line in statements if line.startswith("1 ")]
    rng.shuffle(rules)
    return "\n".join([header, *rules, *(s for s in statements if not s.startswith("1 ")), end, ""])


def ground(*files: Path, text: str = "") -> str:
    return subprocess.run(
        ["gringo", *files], input=text, capture_output=True, text=True, check=True
    ).stdout


def data_programs(setup: Setup) -> Iterator[tuple[str, str]]:
    for folder in sorted((setup.data / "asp").iterdir()) if setup.data else []:
        yield folder.name, ground(*sorted(folder.glob("*.lp")))


def verdict(status: int) -> bool | None:
    return {10: True, 30: True, 20: False}.get(status)


def race(
    setup: Setup, name: str, copies: Sequence[str], peer: Callable[[Path], Sequence[object]]
) -> float:
    """Prints a row of geometric-mean times, and returns the ratio. Timeouts count as the limit."""
    path = setup.scratch / "copy"
    times = []
    for text in copies:
        path.write_text(text)
        ours = run(
            setup.tiltsat, "solve", "-q", "--opt-mode", "ignore", "--time-limit", LIMIT, path
        )
        theirs = run(*peer(path))
        if {verdict(ours.status), verdict(theirs.status)} == {True, False}:
            raise AssertionError(f"{name}: the solvers disagree")
        times.append((ours.seconds, theirs.seconds))
    our_time, their_time = map(geometric_mean, zip(*times, strict=True))
    print_row([name, our_time, their_time, our_time / their_time])
    return our_time / their_time


def cadical(setup: Setup) -> None:
    assert setup.data
    rng = random.Random(setup.seed)
    start_table("Seconds to decide CNF", ["File", "tiltsat", "CaDiCaL", "Ratio"])
    ratios = [
        race(
            setup,
            file.name.split(".")[0],
            [shuffled_cnf(file, rng) for _ in range(COPIES)],
            lambda path: ("cadical", "-q", "-n", "-t", LIMIT, path),
        )
        for file in sorted((setup.data / "sat").iterdir())
    ]
    print_row(["Geometric mean", "", "", geometric_mean(ratios)])


def clasp(setup: Setup) -> None:
    rng = random.Random(setup.seed)
    problems = [(name, [aspif] * COPIES) for name, aspif in data_programs(setup)]
    problems += [
        (name, [ground(text=make(rng)) for _ in range(COPIES)]) for name, make in FAMILIES.items()
    ]
    start_table("Seconds to decide ground programs", ["Problem", "tiltsat", "clasp", "Ratio"])
    ratios = [
        race(
            setup,
            name,
            [shuffled_aspif(aspif, rng) for aspif in copies],
            lambda path: ("clasp", "-q", "-n1", "--opt-mode=ignore", f"--time-limit={LIMIT}", path),
        )
        for name, copies in problems
    ]
    print_row(["Geometric mean", "", "", geometric_mean(ratios)])
