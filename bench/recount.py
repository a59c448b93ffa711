"""Recomputes the frequencies of a workload's targets from printed models."""

import re
from collections import Counter
from collections.abc import Iterable


def worst_error(workload: str, output: Iterable[str]) -> tuple[int, float]:
    """The number of models, and the largest distance of a frequency from its target."""
    # Each target is on a disjunction of printed words.
    targets = [
        ([atom], int(w) / 10_000) for atom, w in re.findall(r"_pr_\((.*),(\d+)\)\.", workload)
    ]
    targets += [([v], float(p)) for p, v in re.findall(r"cost \((.*)-f\(v(\d+)\)\)", workload)]
    targets += [(c.split(), float(p)) for p, c in re.findall(r"^(\d\.\d+) (.*) 0$", workload, re.M)]
    assert targets

    counts: Counter[int] = Counter()
    models = 0
    for line in output:
        if line.startswith(("Answer:", "SATISFIABLE")):
            continue
        words = set(line.split())
        counts.update(i for i, (options, _) in enumerate(targets) if not words.isdisjoint(options))
        models += 1
    return models, max(abs(counts[i] / models - p) for i, (_, p) in enumerate(targets))
