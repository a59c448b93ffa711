import itertools
import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
import pandas as pd
import tiltsat
import torch
from scipy import optimize
from sklearn.model_selection import cross_val_score
from tiltsat import Network, WeightedCnf
from tiltsat.classifier import LBMClassifier
from tiltsat.logic_layer import LogicLayer

CORNERS = np.array(list(itertools.product((0, 1), repeat=4)))


def reloaded(model):
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder, "model"))
        return type(model).load(Path(folder, "model"))


class MaxSat(unittest.TestCase):
    def test_clauses_as_lists(self):
        cnf = pickle.loads(pickle.dumps(WeightedCnf([[1, 2]], [[-1], [-2]], [4, 3])))
        result = tiltsat.maxsat(cnf)
        self.assertEqual((result.status, result.cost), ("done", 3))
        self.assertEqual(result.values.tolist(), [False, True])
        self.assertEqual(tiltsat.maxsat(cnf, method="lbm").status, "limit")
        self.assertEqual(tiltsat.maxsat(WeightedCnf([[1], [-1]])).status, "unsatisfiable")
        with self.assertRaisesRegex(tiltsat.UsageError, "2 soft clauses, but 1 weights"):
            WeightedCnf(soft=[[1], [2]], weights=[1])


class Reasoning(unittest.TestCase):
    def test_sampling_covers_all_models(self):
        all_of = " & ".join(f"x{i}" for i in range(20))
        network = Network(f"{all_of} & ({' | '.join(f'y{i}' for i in range(10))})")
        samples = network.sample(100_000)
        self.assertEqual(len(np.unique(samples[network.is_model(samples)], axis=0)), 1023)

    def test_evidence_is_kept_and_followed(self):
        network = Network(["(a xor b) iff c", "c implies größe"])
        point = network.minimize({"a": True, "b": False})
        self.assertEqual(point.tolist(), [True, False, True, True])
        self.assertFalse(network.sample(50, {"größe": 0})[:, 3].any())
        with self.assertRaisesRegex(tiltsat.UsageError, "no variable 'z'"):
            network.minimize({"z": 1})

    def test_units_are_a_strict_dnf(self):
        units = Network("a | not b | c").units()
        self.assertEqual([unit.literals for unit in units], [[1], [-1, -2], [-1, 2, 3]])

    def test_scipy_minimises_the_free_energy(self):
        network = Network(["a ^ b", "b <-> c", "c -> d", "not a"])
        box = [(0, 1)] * 4
        for result in (
            optimize.differential_evolution(network.free_energy, box, seed=1),
            optimize.dual_annealing(network.free_energy, box, maxiter=50, seed=1),
            optimize.minimize(
                network.free_energy, [0.2, 0.8, 0.8, 0.6], jac=network.gradient, bounds=box
            ),
        ):
            self.assertEqual(result.x.round().tolist(), [0, 1, 1, 1])

    def test_saved_networks_keep_their_energies(self):
        for network in (
            Network({"a -> b": 2, "c ^ d": 0.5}).with_confidences([3, 7]),
            Network(WeightedCnf([[1, 2]], [[-1, 4], [3]], [2, 5])),
        ):
            for copy in (reloaded(network), pickle.loads(pickle.dumps(network))):
                self.assertEqual(copy.energy(CORNERS).tolist(), network.energy(CORNERS).tolist())

    def test_other_files_are_refused(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model")
            Network("a").save(path)
            with self.assertRaisesRegex(tiltsat.InputError, "a saved Network, not a LogicLayer"):
                LogicLayer.load(path)
            path.write_bytes(path.read_bytes()[:100])
            with self.assertRaisesRegex(tiltsat.InputError, "damaged"):
                Network.load(path)


class Learning(unittest.TestCase):
    def test_rules_cover_what_the_data_lack(self):
        labels = CORNERS[:, 0] ^ CORNERS[:, 1] ^ CORNERS[:, 2]
        few = [0, 2, 5, 15]
        plain = LBMClassifier().fit(CORNERS[few], labels[few])
        ruled = LBMClassifier(["y <-> x0 ^ x1 ^ x2", "y <-> x1"]).fit(CORNERS[few], labels[few])
        self.assertLess(plain.score(CORNERS, labels), 0.8)
        self.assertEqual(ruled.score(CORNERS, labels), 1)
        self.assertGreater(*ruled.confidences_)

    def test_tables_with_named_classes(self):
        table = pd.DataFrame(np.tile(CORNERS, (12, 1)), columns=["a", "b", "c", "has fur"])
        labels = np.where(table["has fur"], "cat", np.where(table.a ^ table.b, "eel", "owl"))
        model = LBMClassifier('"has fur" -> y(cat)')
        self.assertEqual(cross_val_score(model, table, labels, cv=3).min(), 1)
        expected = model.fit(table, labels).predict_proba(table)
        np.testing.assert_array_equal(reloaded(model).predict_proba(table), expected)
        with self.assertRaisesRegex(tiltsat.UsageError, "'fur', which is no feature"):
            LBMClassifier("fur -> y(cat)").fit(table, labels)
        with self.assertRaisesRegex(tiltsat.UsageError, r"must lie in \[0, 1\]"):
            model.fit(2 * table, labels)

    def test_the_layers_gradients_match_finite_differences(self):
        torch.manual_seed(1)
        x = torch.rand(2, 3, 2, dtype=torch.double, requires_grad=True)
        for layer in (
            LogicLayer(["a ^ b", "a -> b"], ["a", "b"]).double(),
            LogicLayer(["a & b -> p", "q <-> not a"], ["a", "b"], ["p", "q"]).double(),
        ):

            def call(x, logs, layer=layer):
                return torch.func.functional_call(layer, {"log_confidences": logs}, x)

            logs = torch.rand(2, dtype=torch.double, requires_grad=True)
            self.assertTrue(torch.autograd.gradcheck(call, (x, logs)))
            self.assertTrue(torch.equal(reloaded(layer)(x), layer(x)))
