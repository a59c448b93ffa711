import json
import os

import brute_force
import numpy as np
from command import CommandTest, tiltsat
from random_cases import cases

ROUNDS = int(os.environ.get("TILTSAT_ROUNDS", 0))


class Inference(CommandTest):
    def run_case(self, case, *options):
        path = self.file(case.name, case.text)
        run = tiltsat("infer", path, *case.options, *options, "--format", "json")
        self.assertTrue(run.stdout, run.stderr)
        return run.returncode, json.loads(run.stdout)

    def test_exact_answers_and_bounds_match_brute_force(self):
        compared = 0
        for seed, case in cases(max(ROUNDS, 240)):
            with self.subTest(seed=seed, text=case.text, options=case.options):
                status, result = self.run_case(case, *["--bounds"] * (seed // 6 % 2))
                gap = brute_force.distance(case.matrix())
                if gap > 1e-9:
                    self.assertTrue(gap < 0.003 or status == 21 or not case.evidence.any())
                    continue
                masses = brute_force.maximum_entropy(case) * case.evidence
                self.assertEqual(status, 0 if masses.any() else 20, result)
                for answer in result["queries"]:
                    query = case.queries[answer["query"]]
                    self.assertTrue(answer["exact"])
                    self.assertAlmostEqual(answer["probability"], query @ masses / masses.sum(), 6)
                    if "lower" in answer:
                        lower, upper = brute_force.bounds(case, query)
                        self.assertAlmostEqual(answer["lower"], lower, 6)
                        self.assertAlmostEqual(answer["upper"], upper, 6)
                    compared += 1
        self.assertGreater(compared, 400)

    def test_connectives_bind_as_documented(self):
        expected = {
            "a -> b -> or": 1 - 0.5 * 0.25 * 0.9,
            "a | b ^ a & b": 0.5 + 0.5 * 0.25,
            "a <- b <-> b implies a": 1,
            "not or or a and b": 1 - 0.1 * (1 - 0.5 * 0.25),
        }
        queries = [f"--query={formula}" for formula in expected]
        run = tiltsat("infer", *queries, "--format=json", stdin="0.5::a. 0.25::b. 0.1::or.")
        answers = [answer["probability"] for answer in json.loads(run.stdout)["queries"]]
        np.testing.assert_allclose(answers, list(expected.values()))

    def test_estimates_are_within_their_error(self):
        tolerance = 0.001 if ROUNDS else 0.005
        runs, covered = [], []
        for seed, case in cases(max(ROUNDS, 120), first_seed=10**6, faces=False):
            if brute_force.distance(case.matrix()) > 1e-9:
                continue
            masses = brute_force.maximum_entropy(case) * case.evidence
            if not masses.any():
                continue
            options = ["--method", "estimate", "--seed", seed, "--tolerance", tolerance]
            status, result = self.run_case(case, *options)
            misses = [
                abs(answer["probability"] - case.queries[answer["query"]] @ masses / masses.sum())
                for answer in result["queries"]
            ]
            runs.append(status == 0 and max(misses) <= tolerance)
            for answer, miss in zip(result["queries"], misses, strict=True):
                if status == 0 and 0.001 < answer["probability"] < 0.999:
                    covered.append(miss <= answer["error"])
        print(f"{np.mean(runs):.1%} of {len(runs)} runs within the tolerance")
        print(f"{np.mean(covered):.1%} of {len(covered)} intervals cover the truth")
        self.assertGreaterEqual(np.mean(runs), 0.9)
        self.assertGreaterEqual(np.mean(covered), 0.93 if ROUNDS else 0.9)

    def test_output_formats(self):
        text = '0.25::p("a,b"). query(p("a,b")).'
        self.assertEqual(tiltsat("infer", stdin=text).stdout, 'p("a,b"):\t0.25\n')
        self.assertEqual(
            tiltsat("infer", "--format", "csv", "--bounds", stdin=text).stdout,
            'query,probability,exact,error,lower,upper\n"p(""a,b"")",0.25,true,0,0.25,0.25\n',
        )
        line = json.loads(tiltsat("infer", "--format", "jsonl", stdin=text).stdout)
        self.assertEqual(
            line, {"query": 'p("a,b")', "probability": 0.25, "exact": True, "error": 0}
        )
