import csv
import itertools
import json
import os
import random
import re
import subprocess
import unittest

import clingo
import numpy as np
from command import CommandTest, tiltsat
from random_cases import cnf, program

PROPAGATOR = os.environ.get("TILTSAT_CLINGO")
SIZE = 3


def small_cases(count):
    """Inputs with few models, and targets in tenths of which several share an error."""
    for seed in itertools.count():
        rng = random.Random(seed)
        case = [cnf, program][seed % 2](rng, False)
        if not case or len(case.models) > 24 or re.search("^w|c ind|#project", case.text, re.M):
            continue
        atoms = sorted(a for a in set().union(*case.models) if not a.startswith("coin"))
        mixture = rng.choices(range(len(case.models)), k=10)
        targets = {a: case.column(a)[mixture].mean() for a in rng.sample(atoms, min(len(atoms), 4))}
        if not targets or case.coins:
            continue
        case.options = [word for a, p in targets.items() for word in ("--target", f"{a}={p}")]
        points = np.array([case.column(a) - p for a, p in targets.items()]).T
        samples = itertools.combinations_with_replacement(points, SIZE)
        yield case, min(np.mean(np.mean(sample, axis=0) ** 2) for sample in samples)
        if (count := count - 1) == 0:
            return


def optimum(text):
    control = clingo.Control(["--warn=none"])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        *_, (value, shown) = ((m.cost[-1:], m.symbols(shown=True)) for m in models)
    floor, unit = re.search(r"% cost = (\S+) \+ (\S+)", text).groups()
    return float(floor) + float(unit) * sum(value), shown


class Methods(CommandTest):
    def test_reification_finds_the_best_sample(self):
        for case, least in small_cases(40):
            text = tiltsat(
                "reify", self.file(case.name, case.text), *case.options, "-n", SIZE
            ).stdout
            cost, shown = optimum(text)
            self.assertAlmostEqual(cost, least, 8, case.text)
            for m in range(1, SIZE + 1):
                atoms = {str(s.arguments[0]) for s in shown if s.arguments[1].number == m}
                self.assertIn(atoms, case.models)

    def test_a_reified_program_keeps_coins_optima_and_odd_names(self):
        source = '0.5::x; 0.25::y. {a;b}. :- not a, not b. #minimize {1:a}. p("#end. \\"").'
        text = tiltsat("reify", "-n", 4, stdin=source).stdout
        result = json.loads(tiltsat("solve", "--format", "json", stdin=text).stdout)
        names = [atom[6:-3] for atom in result["models"][-1]["atoms"]]
        self.assertEqual([names.count(name) for name in "xyab"], [2, 1, 0, 4])
        self.assertEqual(len(names), 11)

    def check_steered(self, command):
        for case, least in small_cases(40):

            def run(*options, case=case):
                words = [
                    command,
                    "sample",
                    self.file(case.name, case.text),
                    *case.options,
                    *options,
                ]
                words += ["--policy", "steepest", "--format", "json"]
                return json.loads(subprocess.run(words, capture_output=True, timeout=60).stdout)

            self.assertGreaterEqual(run("-n", str(SIZE))["cost"], least - 1e-12)
            result = run("-t", "1e-5")
            self.assertEqual(result["status"], "done", case.text)
            self.assertLessEqual(result["cost"], 1e-5)
            for model in result["models"]:
                self.assertIn(set(model["atoms"]), case.models)

    def test_the_native_engine_never_beats_it_and_converges(self):
        self.check_steered(os.environ["TILTSAT"])

    @unittest.skipUnless(PROPAGATOR, "tiltsat-clingo is not built")
    def test_the_propagator_never_beats_it_and_converges(self):
        self.check_steered(PROPAGATOR)
        run = subprocess.run([PROPAGATOR, "sample"], input=b"a. :- a.", capture_output=True)
        self.assertEqual(run.returncode, 20)


class Ablation(CommandTest):
    TEXT = "1 {a;b;c} 1. {d}. _pr_(a,1234). _pr_(b,3141). _pr_(c,5625). _pr_(d,2000)."

    def ablate(self, *options):
        return tiltsat("ablate", "--seeds", 3, "-n", 2000, *options, stdin=self.TEXT)

    def test_only_feedback_reaches_the_threshold(self):
        for lanes in ("off", "on"):
            table = json.loads(self.ablate("--format", "json", "--lanes", lanes).stdout)["table"]
            rows = {row["policy"]: row for row in table}
            self.assertEqual(len(rows), 8)
            for policy in ("order", "coins", "uniform", "activity"):
                self.assertEqual((rows[policy]["reached"], rows[policy]["models"][1]), (0, 2000))
            for policy in ("tilted", "steepest", "slides"):
                self.assertEqual(rows[policy]["reached"], 3, policy)
                self.assertLessEqual(rows[policy]["cost"][2], 1e-6)
            self.assertEqual(rows["activity"]["distinct"], [1, 1, 1])

    def test_traces_depend_on_the_settings_but_not_on_the_threads(self):
        def costs(policy, threads):
            run = self.ablate("--policy", policy, "--threads", threads, "--format", "csv")
            self.assertIn("3/3", run.stderr)
            return [row["cost"] for row in csv.DictReader(run.stdout.splitlines())]

        self.assertEqual(costs("tilted", 1), costs("tilted:gain=0.25,patience=30", 2))
        self.assertNotEqual(costs("tilted", 1), costs("tilted:gain=1", 1))

    def test_bad_policies_are_named(self):
        for policy, message in [
            ("tilt", "steepest"),
            ("tilted:gian=1", "gain"),
            ("sign:x", "NUMBER"),
        ]:
            run = self.ablate("--policy", policy)
            self.assertEqual(run.returncode, 64)
            self.assertIn(message, run.stderr)
