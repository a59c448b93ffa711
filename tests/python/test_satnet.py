import itertools
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
import tiltsat
import torch
from sklearn.datasets import load_digits
from test_boltzmann import reloaded
from tiltsat.grounding import Boards, ground
from tiltsat.quotas import Quota, complete
from tiltsat.satnet import SATNet

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
sys.path.insert(0, str(EXAMPLES / "satnet"))

import puzzles  # noqa: E402


class Layer(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(1)

    def test_gradients_match_finite_differences(self):
        for n, aux, rank, overshoot in ((5, 0, 4, 0), (6, 3, 5, 0.5), (14, 5, 19, 0.3)):
            options = {"sweeps": 3000, "tolerance": 0, "damping": 0, "overshoot": overshoot}
            layer = SATNet(n, 2 * n, aux, rank=rank, fixed=[[1, -4]], **options).double()
            z = (0.1 + 0.8 * torch.rand(2, n, dtype=torch.double)).requires_grad_()
            given = torch.rand(2, n).argsort(dim=1) < n // 2

            def call(z, clauses, layer=layer, given=given):
                return torch.func.functional_call(layer, {"clauses": clauses}, (z, given, 7))

            self.assertTrue(
                torch.autograd.gradcheck(call, (z, layer.clauses), rtol=1e-4, fast_mode=n > 6)
            )

    def test_threads_change_nothing(self):
        layer, z = SATNet(200, 100, 20), torch.rand(9, 200)
        self.addCleanup(torch.set_num_threads, torch.get_num_threads())
        outputs = []
        for threads in (1, 3):
            torch.set_num_threads(threads)
            outputs.append(layer(z, z > 0.6, seed=1))
        torch.testing.assert_close(*outputs, atol=1e-3, rtol=0)

    def test_known_rules_are_followed_and_saved(self):
        rules = [[-1, 2], Quota([2, 3, 4])]
        seeded = SATNet(4, 2)
        seeded.seed(rules)
        for layer in (seeded, SATNet(4, 0, fixed=rules)):
            z = torch.tensor([1.0, 0, 0, 0])
            self.assertEqual(layer(z, z > 0).round().tolist(), [1, 1, 0, 0])
            self.assertTrue(torch.equal(reloaded(layer)(z, z > 0, 1), layer(z, z > 0, 1)))

    def test_bad_arguments_are_named(self):
        with self.assertRaisesRegex(tiltsat.UsageError, "from 1 to 3"):
            SATNet(3, 2, fixed=[[4]])
        with self.assertRaisesRegex(tiltsat.UsageError, r"lie in \[0, 1\]"):
            SATNet(3, 2)(torch.tensor([2, 0, torch.nan]), torch.ones(3))

    def test_rules_are_read_out(self):
        rows = [
            [a, b, c, d, e, 1 - e, free]
            for a, b, c, d, e, free in itertools.product((0, 1), repeat=6)
            if a + b + c + d == 1
        ]
        layer = SATNet(7, 8, aux=2)
        layer.start_from(torch.tensor(rows))
        self.assertCountEqual(layer.rules(), [Quota((1, 2, 3, 4), 1), Quota((5, 6), 1)])

    def test_completion_keeps_facts_and_the_likeliest_readings(self):
        beliefs = [[0.9, 0.6, 0.5], [0.9, 1, 0.5], [0.1, 0.2, 0.1], [1, 1, 0]]
        values, obeys = complete([Quota([1, 2, 3])], beliefs, [True, True, False])
        np.testing.assert_array_equal(values[:3], np.eye(3))
        self.assertEqual(obeys.tolist(), [True, True, True, False])


class Grounding(unittest.TestCase):
    def test_it_learns_without_any_label_of_a_given_cell(self):
        torch.manual_seed(1)
        pixels, digits = map(torch.tensor, load_digits(return_X_y=True))
        pools = torch.stack([torch.where(digits == digit)[0][:150] for digit in (0, 3, 4, 6)])
        images = pixels[pools.flatten()].view(-1, 8, 8).float() / 16
        clues, solutions = puzzles.generate(4, 1000, seed=1)
        given = clues > 0
        cells = torch.where(given, 150 * (clues - 1) + torch.randint(150, clues.shape), -1)

        solvers = []
        for labels in (
            solutions - 1,
            torch.where(given, torch.randint(4, given.shape), solutions - 1),
        ):
            torch.manual_seed(1)
            solvers.append(ground(Boards(images, cells, labels, 4), steps=5, report=len))
        torch.testing.assert_close(*(solver.state_dict() for solver in solvers), atol=0, rtol=0)
        solved = reloaded(solvers[0]).solve(images[cells[:100][given[:100]]], given[:100])
        self.assertGreater((solved + 1 == solutions[:100]).all(dim=1).float().mean(), 0.9)


class Examples(unittest.TestCase):
    def last_figures(self, name, *options):
        output = subprocess.check_output([sys.executable, EXAMPLES / name, *options], text=True)
        return [
            float(line.split(": ")[1].split()[0])
            for line in output.splitlines()
            if line.startswith(("boards", "strings", "20"))
        ]

    def test_parity(self):
        self.assertEqual(self.last_figures("satnet/parity.py"), [1])

    def test_permuted_sudoku(self):
        self.assertEqual(self.last_figures("satnet/sudoku.py", "--side=4", "--permute"), [1])

    def test_the_logic_layer_helps(self):
        plain, with_logic = self.last_figures("logic_layer.py", "--seeds=1", "--steps=200")
        self.assertGreater(with_logic, plain + 0.05)
