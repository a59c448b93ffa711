"""Models per second, and their variety, beside CMSGen."""

import ctypes
import itertools
import multiprocessing
import os
import subprocess
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import numpy.typing as npt
import pycmsgen
from measure import Setup, print_row, read_cnf, run, start_table
from workloads import random_3sat

SECONDS = 3.0
SAMPLES = 1000
LOOSE_SECONDS = 10.0
STALLED_SECONDS = 60.0
VARIETY_SECONDS = 60.0
LONG_RUN = 1_000_000
LARGEST_PILOT = 4096
MOST_PAIRED = 4000

Models = npt.NDArray[np.bool_]


class CmsGen:
    def __init__(self, setup: Setup) -> None:
        library = setup.scratch / "cmsgen_loop.so"
        source = Path(__file__).with_name("cmsgen_loop.cpp")
        subprocess.run(
            ["c++", "-std=c++23", "-O2", "-shared", "-fPIC", source, "-o", library], check=True
        )
        ctypes.CDLL(pycmsgen.__file__, ctypes.RTLD_GLOBAL)
        self._draw = ctypes.CDLL(str(library)).draw
        self._draw.restype = ctypes.c_long
        self._seed = setup.seed

    def rate(self, cnf: Path, most: int, seconds: float, output: Path | None) -> float:
        """Models per second. Reading the file is left out, in CMSGen's favour."""
        variables, clauses = read_cnf(cnf)
        numbers = np.array([n for clause in clauses for n in (*clause, 0)], dtype=np.intc)
        start = time.perf_counter()
        drawn: int = self._draw(
            variables,
            ctypes.c_void_p(numbers.ctypes.data),
            ctypes.c_long(numbers.size),
            self._seed,
            ctypes.c_long(most),
            ctypes.c_double(seconds),
            output and bytes(output),
        )
        return drawn / (time.perf_counter() - start)


def satisfiable_files(setup: Setup) -> list[Path]:
    assert setup.data
    files = sorted(f for f in (setup.data / "cnf").iterdir() if not f.name.startswith("w_"))
    return [f for f in files if run(setup.tiltsat, "solve", "-q", f).status == 10]


def short_name(file: Path) -> str:
    return file.name.split(".")[0]


def our_rate(setup: Setup, cnf: Path, models: int, *flags: str) -> float:
    command = (setup.tiltsat, "sample", cnf, "--seed", setup.seed, "-n", models)
    result = run(*command, "--time-limit", SECONDS, *flags, keep_output=False)
    return int(result.summary("models")) / result.seconds


def speed(setup: Setup) -> None:
    peer = CmsGen(setup)
    start_table(
        "Models per second beside CMSGen",
        ["File", "tiltsat -q", "CMSGen", "Ratio", "Ratio, both writing text", "Ratio, first 1,000"],
    )
    ratios = []
    for cnf in satisfiable_files(setup):
        ours, theirs = our_rate(setup, cnf, LONG_RUN, "-q"), peer.rate(cnf, LONG_RUN, SECONDS, None)
        text = our_rate(setup, cnf, LONG_RUN) / peer.rate(cnf, LONG_RUN, SECONDS, Path(os.devnull))
        short = our_rate(setup, cnf, SAMPLES, "-q") / peer.rate(cnf, SAMPLES, SECONDS, None)
        ratios.append((ours / theirs, text, short))
        print_row([short_name(cnf), ours, theirs, *ratios[-1]])
    print_row(["Geometric mean", "", "", *map(geometric_mean, zip(*ratios, strict=True))])


def loose_rate(setup: Setup, cnf: Path) -> float:
    return CmsGen(setup).rate(cnf, SAMPLES, LOOSE_SECONDS, None)


def loose_formulas(setup: Setup) -> None:
    start_table("Random 3-SAT", ["Variables", "Clauses", "tiltsat -q", "CMSGen", "Ratio"])
    for variables, ratio in ((2000, 3), (20_000, 3), (200_000, 2)):
        cnf = random_3sat(setup.scratch, variables, ratio, setup.seed)
        result = run(setup.tiltsat, "sample", cnf, "--seed", setup.seed, "-n", SAMPLES, "-q")
        ours = int(result.summary("models")) / result.seconds
        cells = [f"{variables:,}", f"{ratio * variables:,}", ours]
        # A single call of CMSGen can take far longer than its limit, so it needs its own process.
        with multiprocessing.Pool(1) as pool:
            try:
                theirs = pool.apply_async(loose_rate, (setup, cnf)).get(STALLED_SECONDS)
                print_row([*cells, theirs, ours / theirs])
            except multiprocessing.TimeoutError:
                print_row([*cells, "stalled", ""])


def parse_models(lines: list[str]) -> Models:
    return np.array([np.array(line.split()[:-1], dtype=np.int32) > 0 for line in lines])


def our_models(setup: Setup, cnf: Path, asked: int, kept: int) -> Models:
    command = [setup.tiltsat, "sample", cnf, "--seed", setup.seed, "-n", asked]
    command += ["--policy", "tilted"]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        # A long run starts with a pilot from the solver, which says nothing about the lanes.
        skipped = LARGEST_PILOT if asked == LONG_RUN else 0
        models = parse_models(list(itertools.islice(process.stdout, skipped, skipped + kept)))
        process.kill()
    for clause in read_cnf(cnf)[1]:
        literals = np.array(clause)
        if not (models[:, abs(literals) - 1] == (literals > 0)).any(axis=1).all():
            raise AssertionError(f"{cnf}: a sampled model violates {clause}")
    return models


def distinct(models: Models) -> int:
    return len({model.tobytes() for model in models})


def covered_pairs(models: Models) -> int:
    """Pairs of literals that some model holds, among a fixed random choice of variables."""
    chosen = np.random.default_rng(0).permutation(models.shape[1])[:MOST_PAIRED]
    literals = np.hstack([models[:, chosen], ~models[:, chosen]]).astype(np.float32)
    return int(np.count_nonzero(np.triu(literals.T @ literals, 1)))


def variety(setup: Setup) -> None:
    peer = CmsGen(setup)
    start_table(
        "Variety as a share of CMSGen's",
        [
            "File",
            "Models",
            "Distinct, short run",
            "Distinct, long run",
            "Pairs, short run",
            "Pairs, long run",
        ],
    )
    for cnf in satisfiable_files(setup):
        output = setup.scratch / "cmsgen.txt"
        peer.rate(cnf, SAMPLES, VARIETY_SECONDS, output)
        theirs = parse_models(output.read_text().splitlines())
        ours = [our_models(setup, cnf, asked, len(theirs)) for asked in (SAMPLES, LONG_RUN)]
        cells = [f"{distinct(models) / distinct(theirs):.1%}" for models in ours]
        if cnf.name.startswith("fm_"):
            cells += [f"{covered_pairs(models) / covered_pairs(theirs):.1%}" for models in ours]
        print_row([short_name(cnf), len(theirs), *cells, *[""] * (4 - len(cells))])
