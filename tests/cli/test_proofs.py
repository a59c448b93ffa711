import itertools
import os
import random
import subprocess

from command import CommandTest, tiltsat


def dimacs(clauses):
    variables = max(abs(lit) for clause in clauses for lit in clause)
    lines = (" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    return f"p cnf {variables} {len(clauses)}\n" + "".join(lines)


def pigeons(holes):
    rows = [[p * holes + h + 1 for h in range(holes)] for p in range(holes + 1)]
    return rows + [
        [-a, -b] for column in zip(*rows, strict=True) for a, b in itertools.combinations(column, 2)
    ]


def random_circuit(rng, inputs, ratio):
    """Random 3-SAT in which each clause goes through a gate, for variable elimination to remove."""
    clauses = []
    for gate in range(inputs + 1, inputs + 1 + int(ratio * inputs)):
        a, b, c = (v * rng.choice((1, -1)) for v in rng.sample(range(1, inputs + 1), 3))
        clauses += [[-gate, a, b], [gate, -a], [gate, -b], [gate, c]]
    return clauses


class Proofs(CommandTest):
    def is_accepted(self, cnf, proof):
        return (
            subprocess.run([os.environ["CHECK_PROOF"], cnf, proof], capture_output=True).returncode
            == 0
        )

    def test_refutations_check_and_models_satisfy(self):
        rng = random.Random(1)
        formulas = [[[1], [-1]], pigeons(2), pigeons(7)]
        formulas += [random_circuit(rng, inputs, 4.3) for inputs in (20, 60, 100, 140, 170) * 4]
        statuses = []
        for clauses in formulas:
            cnf, proof = self.file("x.cnf", dimacs(clauses)), self.folder / "x.drat"
            run = tiltsat("solve", cnf, "--proof", proof)
            statuses.append(run.returncode)
            self.assertEqual(self.is_accepted(cnf, proof), run.returncode == 20)
            if run.returncode == 10:
                model = set(run.stdout.split())
                self.assertTrue(all(model.intersection(map(str, clause)) for clause in clauses))
        self.assertEqual(set(statuses), {10, 20})

    def test_the_checker_rejects_a_proof_with_gaps(self):
        cnf, proof = self.file("x.cnf", dimacs(pigeons(5))), self.folder / "x.drat"
        tiltsat("solve", cnf, "--proof", proof)
        proof.write_text("".join(proof.read_text().splitlines(keepends=True)[-5:]))
        self.assertFalse(self.is_accepted(cnf, proof))

    def test_only_plain_cnf_has_proofs(self):
        for text in ["a.", "p cnf 2 1\nx1 2 0\n"]:
            self.assertEqual(
                tiltsat("solve", "--proof", self.folder / "p", stdin=text).returncode, 64
            )
