import json
import random
import signal
import subprocess

import clingo
from command import TILTSAT, CommandTest, tiltsat

SMALL = "h 1 2 0\n3 -1 0\n4 -2 0\n"


def random_clauses(rng, variables, count, size):
    pool = range(1, variables + 1)
    return [[v * rng.choice((1, -1)) for v in rng.sample(pool, size)] for _ in range(count)]


def wcnf(rows):
    return "".join(f"{weight} {' '.join(map(str, clause))} 0\n" for weight, clause in rows)


def cost_of(rows, output):
    bits = output.splitlines()[-1].removeprefix("v ")
    return sum(w for w, clause in rows if all((bits[abs(x) - 1] == "1") != (x > 0) for x in clause))


class MaxSat(CommandTest):
    def test_output_and_exit_codes_are_those_of_the_evaluation(self):
        for text, options, ending, code in [
            (SMALL, [], "o 3\ns OPTIMUM FOUND\nv 10\n", 30),
            (SMALL, ["--method", "lbm"], "o 3\ns SATISFIABLE\nv 10\n", 10),
            ("h 1 0\nh -1 0\n", [], "s UNSATISFIABLE\n", 20),
            ("h 1 0\nh -1 0\n", ["--method", "lbm"], "s UNKNOWN\n", 0),
        ]:
            run = tiltsat("maxsat", *options, stdin=text)
            self.assertTrue(run.stdout.endswith(ending), run.stdout)
            self.assertEqual(run.returncode, code)

    def test_json_and_csv(self):
        result = json.loads(tiltsat("maxsat", "--format", "json", stdin=SMALL).stdout)
        self.assertEqual((result["cost"], result["models"]), (3, [{"atoms": ["1"]}]))
        self.assertEqual(
            tiltsat("maxsat", "--format", "csv", stdin=SMALL).stdout, "Cost,1,2\n3,1,0\n"
        )

    def test_sigterm_prints_the_best_solution(self):
        rows = [(1, clause) for clause in random_clauses(random.Random(1), 300, 5000, 3)]
        command = [TILTSAT, "maxsat", self.file("hard.wcnf", wcnf(rows))]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            output = process.stdout.readline()
            process.send_signal(signal.SIGTERM)
            output += process.stdout.read()
        self.assertEqual(process.returncode, 10)
        self.assertEqual(
            output.splitlines()[-3:-1], [f"o {cost_of(rows, output)}", "s SATISFIABLE"]
        )

    def test_optima_are_those_of_clingo(self):
        for seed in range(20):
            rng = random.Random(seed)
            rows = [("h", clause) for clause in random_clauses(rng, 50, 130, 3)]
            for size in (1, 2):
                rows += [(rng.randint(1, 1 + seed), c) for c in random_clauses(rng, 50, 30, size)]
            program = "{x(1..50)}."
            for i, (weight, clause) in enumerate(rows):
                body = ",".join(f"not x({x})" if x > 0 else f"x({-x})" for x in clause)
                program += f":- {body}." if weight == "h" else f":~ {body}. [{weight},{i}]"
            control = clingo.Control()
            control.add(program)
            control.ground()
            with control.solve(yield_=True) as models:
                optimum = min(model.cost[0] for model in models)
            run = tiltsat("maxsat", stdin=wcnf(rows))
            self.assertEqual((run.returncode, cost_of(rows, run.stdout)), (30, optimum))
