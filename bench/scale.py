"""Very large inputs, and how each call's time grows with its job."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import tiltsat
import torch
import workloads
from interfaces import seconds
from measure import Setup, print_row, run, start_table
from tiltsat.classifier import LBMClassifier
from tiltsat.logic_layer import LogicLayer
from tiltsat.quotas import Quota, complete
from tiltsat.satnet import SATNet
from workloads import random_3sat


def smokers(folder: Path, rules: int, seed: int) -> Path:
    """Each person has eight rules that are no facts."""
    path = folder / f"smokers-{rules}.lp"
    path.write_text(workloads.smokers(random.Random(seed), rules // 8))
    return path


def millions(setup: Setup) -> None:
    start_table("Scale", ["Input", "Models", "Status", "Seconds", "MiB"])
    small = smokers(setup.scratch, 400, setup.seed)
    for path, models in (
        (random_3sat(setup.scratch, 1_000_000, 2, setup.seed), 1000),
        (smokers(setup.scratch, 1_000_000, setup.seed), 1000),
        (small, 10_000),
        (small, 10_000_000),
    ):
        result = run(
            "time", "-f", "%M", setup.tiltsat, "sample", path, "-n", models, keep_output=False
        )
        peak = int(result.err.split()[-1]) / 1024
        print_row([path.stem, f"{models:,}", result.summary("status"), result.seconds, peak])


def commands(setup: Setup, size: int) -> dict[str, Callable[[], object]]:
    program = smokers(setup.scratch, 4000 * size, setup.seed)
    formula = random_3sat(setup.scratch, 5000 * size, 2, setup.seed)
    jobs: dict[str, list[object]] = {
        "sample, a program": ["sample", program],
        "sample, a CNF": ["sample", formula],
        "sample --lottery": ["sample", program, "--lottery", "--draw=10"],
        "infer": ["infer", program, "--tolerance=0.01"],
        "solve": ["solve", formula],
        "ablate": ["ablate", program, "--policy=steepest", "--seeds=1"],
        "reify": ["reify", program, "-n10"],
        "maxsat": ["maxsat", formula],
        "maxsat --method lbm": ["maxsat", formula, "--method=lbm"],
    }

    def call(*words: object) -> None:
        result = run(setup.tiltsat, *words, keep_output=False)
        assert result.status in (0, 10, 30), result.err

    return {
        **{f"`tiltsat` {name}": partial(call, *words) for name, words in jobs.items()},
        "`load`, `sample`": lambda: tiltsat.sample(tiltsat.load(program)).models,
        "`load`, `stream`": lambda: list(tiltsat.stream(tiltsat.load(program), 10_000)),
        "`load`, `infer`": lambda: tiltsat.infer(tiltsat.load(program), tolerance=0.01),
        "`load`, `solve`": lambda: tiltsat.solve(tiltsat.load(formula)),
        "`WeightedCnf.read`, `maxsat`": lambda: tiltsat.maxsat(tiltsat.WeightedCnf.read(formula)),
    }


def relaxations(setup: Setup, size: int) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(setup.seed)
    count = 1000 * size
    texts = [f"x{a} ^ x{b} -> x{c}" for a, b, c in rng.integers(count, size=(count, 3))]
    network = tiltsat.Network(texts)
    logic = LogicLayer(texts, network.variables)
    points = torch.rand(32, len(network.variables), requires_grad=True)
    rows = rng.integers(2, size=(count, 50))
    layer, z = SATNet(200, 100, 50), torch.rand(40 * size, 200)
    quotas = [Quota(range(1 + 10 * i, 11 + 10 * i)) for i in range(20)]
    return {
        "`Network`": lambda: tiltsat.Network(texts),
        "`Network.sample`": lambda: network.sample(100, chains=1),
        "`Network.minimize`": lambda: network.minimize(sweeps=100),
        "`LogicLayer`, both passes": lambda: logic(points).sum().backward(),
        "`LBMClassifier.fit`": lambda: LBMClassifier("x0 -> y", epochs=10).fit(rows, rows[:, 0]),
        "`SATNet`, both passes": lambda: layer(z, z > 0.5).sum().backward(),
        "`complete`": lambda: complete(quotas, z, z > 0.9),
    }


def growth(setup: Setup) -> None:
    start_table("Growth", ["Call", "Usual size, s", "Ten times that, s", "Ratio"])
    usual, large = (commands(setup, size) | relaxations(setup, size) for size in (1, 10))
    for name, call in usual.items():
        before, after = seconds(call, 3), seconds(large[name], 1)
        print_row([name, before, after, after / before])
