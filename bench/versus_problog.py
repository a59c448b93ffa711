"""Worlds per second of a probabilistic program, beside ProbLog's sampler."""

import random
import time

from measure import Setup, print_row, run, start_table
from problog.program import PrologString
from problog.tasks import sample
from workloads import random_arcs

SECONDS = 5.0


def smokers(people: int, seed: int) -> str:
    """In the syntax that both tools share."""
    arcs = random_arcs(random.Random(seed), people, 3)
    return "\n".join(
        [
            *(f"person({i})." for i in range(1, people + 1)),
            *(f"friend({u},{v})." for u, v in arcs),
            "0.3::stress(X) :- person(X).",
            "0.2::influences(X,Y) :- friend(X,Y).",
            "smokes(X) :- stress(X).",
            "smokes(Y) :- influences(X,Y), smokes(X).",
            "query(smokes(X)) :- person(X).\n",
        ]
    )


def speed(setup: Setup) -> None:
    start_table("Worlds per second beside ProbLog", ["Smokers", "tiltsat", "ProbLog", "Ratio"])
    for people in (8, 50):
        path = setup.scratch / "smokers.lp"
        path.write_text(smokers(people, setup.seed) + "#show smokes/1.")
        models = 1_000_000
        result = run(setup.tiltsat, "sample", path, "-n", models, keep_output=False)
        assert result.status == 0

        start, worlds = time.perf_counter(), 0
        for _ in sample.sample(PrologString(smokers(people, setup.seed)), n=models):
            worlds += 1
            if time.perf_counter() - start > SECONDS:
                break
        ours, theirs = models / result.seconds, worlds / (time.perf_counter() - start)
        print_row([people, ours, theirs, ours / theirs])
