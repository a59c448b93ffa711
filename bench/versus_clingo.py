"""A thousand answer sets, beside a clingo loop with random signs."""

import time
from pathlib import Path
from statistics import geometric_mean

import clingo
from measure import Setup, print_row, run, start_table
from versus_solvers import data_programs

MODELS = 1000
LIMIT = 10


def clingo_loop(path: Path, seed: int) -> float:
    """Models per second. Each call keeps the learned clauses."""
    start = time.perf_counter()
    # Unless it forgets its signs, clingo returns to nearly the same model on every call.
    random_signs = ["--sign-def=rnd", "--sign-fix", "--save-progress=0", "--forget-on-step=signs"]
    control = clingo.Control([*random_signs, "--opt-mode=ignore", f"--seed={seed}", "--models=1"])
    control.load_aspif([str(path)])
    control.ground([("base", [])])
    drawn = 0
    while drawn < MODELS and time.perf_counter() - start < LIMIT:
        assert control.solve().satisfiable
        drawn += 1
    return drawn / (time.perf_counter() - start)


def speed(setup: Setup) -> None:
    start_table("Answer sets per second, sampling 1,000", ["Problem", "tiltsat", "clingo", "Ratio"])
    ratios = []
    for name, aspif in data_programs(setup):
        path = setup.scratch / "program.aspif"
        path.write_text(aspif)
        command = (setup.tiltsat, "sample", path, "-q", "--opt-mode", "ignore", "-n", MODELS)
        result = run(*command, "--seed", setup.seed, "--time-limit", LIMIT)
        if result.status == 20:
            continue
        ours, theirs = int(result.summary("models")) / result.seconds, clingo_loop(path, setup.seed)
        ratios.append(ours / theirs)
        print_row([name, ours, theirs, ratios[-1]])
    print_row(["Geometric mean", "", "", geometric_mean(ratios)])
