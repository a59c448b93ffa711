import csv
import io
import itertools
import json
import signal
import subprocess

from command import TILTSAT, CommandTest, tiltsat

FREE = "p cnf 70 0\n"
UNSATISFIABLE = "p cnf 1 2\n1 0\n-1 0\n"
ODD_NAMES = '{p("é, \\"x\\"")}. -q. _pr_(p("é, \\"x\\""),2500).'
ODD_NAME = 'p("é, \\"x\\"")'
ENDLESS = ["sample", "-n", str(10**15)]


class Formats(CommandTest):
    def test_all_formats_hold_the_same_sample(self):
        out = {
            f: tiltsat("sample", "--format", f, stdin=ODD_NAMES).stdout
            for f in ["text", "json", "jsonl", "csv"]
        }
        from_text = [ODD_NAME in line for line in out["text"].splitlines()[1::2]]
        self.assertEqual((len(from_text), sum(from_text)), (1000, 250))
        self.assertEqual(
            [ODD_NAME in json.loads(line)["atoms"] for line in out["jsonl"].splitlines()], from_text
        )

        rows = list(csv.DictReader(io.StringIO(out["csv"])))
        self.assertEqual([row[ODD_NAME] == "1" for row in rows], from_text)
        self.assertEqual(set(rows[0]), {ODD_NAME, "'-q"})

        result = json.loads(out["json"])
        self.assertEqual(
            (result["status"], result["sample_size"], result["cost"]), ("done", 1000, 0)
        )
        self.assertEqual(result["targets"], [{"atom": ODD_NAME, "target": 0.25, "frequency": 0.25}])
        self.assertIn({"atoms": ["-q"], "probability": 0.75, "count": 750}, result["models"])

    def test_non_ascii_names_survive_in_every_language_and_format(self):
        name = "größe日本"
        for file, text, commands in [
            ("x.cnf", f"c 1 {name}\np cnf 1 0\n", [["infer", "--query", name]]),
            ("x.lp", f'p("{name}").', [["infer"], ["sample"], ["solve"]]),
            ("x.pl", f"p('{name}'). query(p(_)).", [["infer"], ["sample"], ["solve"]]),
        ]:
            for command, form in itertools.product(commands, ["text", "json", "jsonl", "csv"]):
                run = tiltsat(*command, self.file(file, text), "--format", form)
                self.assertIn(name, run.stdout, (command, file, form))

    def test_lotteries_carry_probabilities_in_every_format(self):
        def lottery(form):
            return tiltsat(
                "sample", "--lottery", "--target", "1=0.25", "--format", form, stdin="p cnf 1 0\n"
            ).stdout

        self.assertEqual(lottery("text"), "1 0\nc probability 0.25\n-1 0\nc probability 0.75\n")
        self.assertEqual(lottery("csv"), "Probability,1\n0.25,1\n0.75,0\n")
        self.assertEqual(
            json.loads(lottery("jsonl").splitlines()[0]), {"atoms": ["1"], "probability": 0.25}
        )
        self.assertEqual(
            [m["probability"] for m in json.loads(lottery("json"))["models"]], [0.25, 0.75]
        )

    def test_draws_take_a_fresh_seed_and_print_it(self):
        first, second = (tiltsat("sample", "--draw", 3, stdin=FREE) for _ in range(2))
        self.assertNotEqual(first.stdout, second.stdout)
        seed = first.stderr.split("--seed ")[1].split()[0]
        self.assertEqual(
            tiltsat("sample", "--draw", 3, "--seed", seed, stdin=FREE).stdout, first.stdout
        )

    def test_infeasible_targets_are_named(self):
        run = tiltsat(
            "sample", "--format", "json", stdin="{a;b}. :- a, b. _pr_(a,7000). _pr_(b,6000)."
        )
        result = json.loads(run.stdout)
        self.assertEqual(
            (run.returncode, result["status"], sorted(result["conflict"])),
            (21, "infeasible", ["a", "b"]),
        )
        self.assertTrue(result["models"])
        self.assertEqual(tiltsat("sample", "-q", stdin="0.3::a. :- a.").stdout, "INFEASIBLE\n")

    def test_dimacs_lines_list_every_variable(self):
        for line in tiltsat("sample", "-n", 600, stdin=FREE).stdout.splitlines():
            self.assertEqual([abs(int(word)) for word in line.split(" ")], [*range(1, 71), 0])

    def test_quiet_draws_the_same_sample(self):
        loud, quiet = (
            json.loads(
                tiltsat(
                    "sample", "--format", "json", "--target", "1|2=0.6", *flag, stdin=FREE
                ).stdout
            )
            for flag in ([], ["-q"])
        )
        self.assertEqual(quiet, {**loud, "models": []})

    def test_solve_follows_the_sat_competition(self):
        run = tiltsat("solve", stdin=FREE)
        state, *values = run.stdout.splitlines()
        self.assertEqual((run.returncode, state), (10, "s SATISFIABLE"))
        self.assertEqual(
            [abs(int(w)) for line in values for w in line.removeprefix("v ").split(" ")],
            [*range(1, 71), 0],
        )
        run = tiltsat("solve", stdin=UNSATISFIABLE)
        self.assertEqual((run.returncode, run.stdout), (20, "s UNSATISFIABLE\n"))

    def test_solve_follows_clasp(self):
        for program, arguments, status, last in [
            ("{a}.", [], 10, "SATISFIABLE"),
            ("{a}.", ["-n", 0], 30, "SATISFIABLE"),
            ("a :- not a.", [], 20, "UNSATISFIABLE"),
            ("{a}. :~ not a. [1]", [], 30, "OPTIMUM FOUND"),
        ]:
            run = tiltsat("solve", *arguments, stdin=program)
            self.assertEqual((run.returncode, run.stdout.splitlines()[-1]), (status, last))


class Endings(CommandTest):
    def start(self, *arguments):
        command = [TILTSAT, *arguments, self.file("free.cnf", FREE)]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )

    def test_no_model(self):
        self.assertEqual(tiltsat("sample", stdin=UNSATISFIABLE).returncode, 20)

    def test_time_limit_writes_the_sample_so_far(self):
        run = tiltsat(*ENDLESS, "--time-limit", 1, "--format", "json", stdin="p cnf 2 0\n")
        result = json.loads(run.stdout)
        self.assertEqual((run.returncode, result["status"]), (22, "limit"))
        self.assertEqual(sum(model["count"] for model in result["models"]), result["sample_size"])

    def test_time_limit_stops_the_grounder(self):
        self.assertEqual(
            tiltsat("sample", "--time-limit", 0.2, stdin="p(0). p(X+1) :- p(X).").returncode, 22
        )

    def test_ctrl_c_ends_on_a_whole_model(self):
        with self.start(*ENDLESS, "--threads", "2") as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            self.assertTrue(process.stdout.read().endswith("70 0\n"))
        self.assertEqual(process.returncode, 22)

    def test_failed_writes(self):
        with self.start(*ENDLESS) as process:
            process.stdout.close()
        self.assertEqual(process.returncode, 74)
        for path in ["/dev/full", self.folder / "absent" / "out.txt"]:
            self.assertEqual(tiltsat("sample", "-o", path, stdin=FREE).returncode, 74)

    def test_only_a_result_replaces_the_output_file(self):
        old = self.file("out.txt", "precious")
        for bad in ["p cnf 1 1\nnonsense", "p cnf 1 0\nw 1 -1.5\n", UNSATISFIABLE]:
            tiltsat("sample", "-o", old, stdin=bad)
            self.assertEqual(old.read_text(), "precious")
        tiltsat("sample", "-o", old, "-n", 1, stdin="p cnf 1 1\n1 0\n")
        self.assertEqual(old.read_text(), "1 0\n")
        self.assertEqual(list(self.folder.iterdir()), [old])
