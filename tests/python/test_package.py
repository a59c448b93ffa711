import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import clingo
import numpy as np
import tiltsat
from tiltsat import plot
from tiltsat.propagator import GradientPropagator

TILTSAT = os.environ["TILTSAT"]
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def pigeons(holes):
    rules = "1 {in(P,1..n)} 1 :- P=0..n. :- 2 {in(P,H)}, H=1..n."
    return tiltsat.parse(rules, constants={"n": holes})


class Package(unittest.TestCase):
    def test_the_models_are_those_of_the_command_line(self):
        path = EXAMPLES / "phone.cnf"
        command = [TILTSAT, "sample", path, "--target", "GPS=0.5", "--seed", "7", "--format", "csv"]
        rows = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).split()
        result = tiltsat.sample(tiltsat.load(path, targets={"GPS": 0.5}), seed=7)
        self.assertEqual(result.to_pandas().astype(int).to_csv(index=False).split(), rows)
        self.assertAlmostEqual(result.targets.to_pandas().frequency[0], 0.5, delta=0.001)

    def test_errors_have_the_messages_of_the_command_line(self):
        run = subprocess.run([TILTSAT, "sample", "absent.cnf"], capture_output=True, text=True)
        with self.assertRaises(tiltsat.InputError) as caught:
            tiltsat.load("absent.cnf")
        self.assertEqual(f"tiltsat: {caught.exception}\n", run.stderr)
        problem = tiltsat.from_clauses([[1]])
        for options in [{"models": -1}, {"policy": "none"}, {"lanes": "yes"}, {"shards": 0}]:
            self.assertRaises(tiltsat.UsageError, tiltsat.sample, problem, **options)
        self.assertRaises(TypeError, tiltsat.parse, "a.", target={"a": 1})
        self.assertRaises(tiltsat.InputError, tiltsat.from_clauses, [[1, 0, 2]])
        self.assertWarns(tiltsat.InputWarning, tiltsat.parse, "p cnf 1 2\n1 0\n")

    def test_clauses_and_rules(self):
        found = tiltsat.solve(tiltsat.from_clauses(np.array([[1, 2], [-1, -2]]), variables=3), 0)
        self.assertEqual(sorted(found), [["1"], ["1", "3"], ["2"], ["2", "3"]])
        rules = [
            tiltsat.Rule("a", "not ü"),
            tiltsat.Rule("ü", "not a"),
            tiltsat.Rule("c", "a", True),
        ]
        problem = tiltsat.from_rules(rules, targets={"a": 0.4}, queries="c")
        self.assertEqual(tiltsat.infer(problem, bounds=True).queries, [("c", 0.2, True, 0, 0, 0.4)])
        self.assertEqual(tiltsat.sample(problem, 0x400).column("ü").mean().round(2), 0.6)
        nothing = tiltsat.sample(tiltsat.from_clauses([[1], [-1]]))
        self.assertEqual((nothing.status, nothing.models.shape), ("unsatisfiable", (0, 1)))

    def test_a_lottery_has_probabilities(self):
        result = tiltsat.sample(tiltsat.load(EXAMPLES / "roster.lp"), lottery=True)
        atom, target, _ = result.targets[0]
        self.assertAlmostEqual(result.probabilities @ result.column(atom), target)

    def test_a_stream_is_the_sample_in_batches(self):
        problem = tiltsat.load(EXAMPLES / "smokers.lp")
        batches = tiltsat.stream(problem, 2500, batch=1000)
        parts = [batch.packed for batch in batches]
        self.assertEqual([len(part) for part in parts], [1000, 1000, 500])
        np.testing.assert_array_equal(np.vstack(parts), tiltsat.sample(problem, 2500).packed)
        self.assertEqual(batches.result.size, 2500)
        self.assertRaises(tiltsat.UsageError, list, tiltsat.stream(problem, 0))

    def test_leaving_a_stream_stops_it(self):
        script = """
import threading, time, tiltsat
problem = tiltsat.from_clauses([[1, 2]])
for batch in tiltsat.stream(problem, 10**15):
    break
while threading.active_count() > 1:
    time.sleep(0.01)
unfinished = iter(tiltsat.stream(problem, 10**15))
next(unfinished)
"""
        subprocess.run([sys.executable, "-c", script], check=True, timeout=60)

    def test_long_calls_release_the_gil_and_obey_ctrl_c(self):
        problem = pigeons(14)
        self.assertEqual(tiltsat.solve(problem, time_limit=0.05).status, "limit")
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        for call in (tiltsat.solve, tiltsat.sample, tiltsat.infer):
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            start = time.monotonic()
            self.assertRaises(KeyboardInterrupt, call, problem, time_limit=60)
            self.assertLess(time.monotonic(), start + 60)

    def test_a_cost_can_be_a_function(self):
        def likelihood(f):
            return -np.log(f) @ [3, 1], -np.array([3, 1]) / f

        problem = tiltsat.parse("1 {a;b;c} 1.", costs=tiltsat.Cost(["a", "b | c"], likelihood))
        with np.errstate(divide="ignore"):
            self.assertAlmostEqual(tiltsat.sample(problem).column("a").mean(), 0.75, delta=0.002)
            self.assertAlmostEqual(tiltsat.infer(problem).probabilities["b"], 0.125, 5)
        for function, error in [
            (lambda f: 1 / 0, ZeroDivisionError),
            (lambda f: (0, []), ValueError),
        ]:
            broken = tiltsat.parse("{a}.", costs=tiltsat.Cost("a", function))
            self.assertRaises(error, tiltsat.sample, broken)

    def test_a_pickle_needs_no_file(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "part.lp").write_text("0.3::a.")
            Path(folder, "main.lp").write_text('#include "part.lp". b :- a.')
            saved = pickle.dumps(tiltsat.load(Path(folder, "main.lp"), queries="b"))
        self.assertEqual(tiltsat.infer(pickle.loads(saved)).probabilities, {"b": 0.3})
        result = pickle.loads(pickle.dumps(tiltsat.infer(pickle.loads(saved))))
        self.assertEqual(list(result.to_pandas().probability), [0.3])

    def test_the_clingo_module_grounds_where_gringo_is_absent(self):
        script = "import tiltsat; print(len(tiltsat.solve(tiltsat.parse('{a(1..3)}.'), 0)))"
        bare = os.environ | {"PATH": ""}
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], env=bare), b"8\n")

    def test_plots(self):
        problem = tiltsat.parse("1 {a;b} 1.", targets={"a": 0.123})
        ablation = tiltsat.ablate({"$x^$": problem}, ["steepest", "uniform"], seeds=3, models=500)
        figure = plot.traces(ablation)
        figure.draw_without_rendering()
        steepest, uniform = figure.axes[0].lines
        self.assertLess(steepest.get_ydata()[-1], uniform.get_ydata()[-1] / 1000)
        points = plot.targets(tiltsat.sample(problem)).axes[0].collections[0].get_offsets()
        np.testing.assert_allclose(points, [[0.123, 0.123]], atol=0.001)


class Propagator(unittest.TestCase):
    def test_it_works_across_steps_and_beside_a_theory(self):
        class Theory(clingo.Propagator):
            def init(self, init):
                lits = [init.solver_literal(atom.literal) for atom in init.theory_atoms]
                if lits:
                    init.add_clause([-lit for lit in lits])

        control = clingo.Control()
        control.add("#theory t { e {}; &use/1: e, head }. {a;b}. &use(1){} :- a. &use(2){} :- b.")
        control.add("later", [], "{c} :- a.")
        control.ground([("base", [])])
        control.register_propagator(Theory())
        steering = GradientPropagator(control)
        for targets in ({"a": 0.3, "b": 0.6}, {"c": 0.2, "b": 0.5}):
            models = [set(map(str, model)) for model in steering.sample(targets)]
            self.assertEqual(steering.status, "done")
            self.assertFalse(any({"a", "b"} <= model for model in models))
            for atom, target in targets.items():
                self.assertAlmostEqual(np.mean([atom in m for m in models]), target, delta=0.001)
            if "a" in targets:
                control.ground([("later", [])])
        self.assertRaises(tiltsat.InputError, list, steering.sample({"d": 0.5}))
