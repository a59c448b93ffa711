import random
import re
import shlex
import sys

from command import ROOT, CommandTest, tiltsat

sys.path.insert(0, str(ROOT / "bench"))

import workloads
from recount import worst_error


class Examples(CommandTest):
    def test_each_example_runs_as_its_header_says(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        for example in (ROOT / "examples").glob("*.*[!y]"):
            commands = re.findall(r"^[%c] +tiltsat (.*)", example.read_text(), re.MULTILINE)
            self.assertTrue(commands, example)
            for command in commands:
                run = tiltsat(*shlex.split(command), cwd=self.folder)
                self.assertIn(run.returncode, (0, 30), run.stderr)

    def test_small_workloads_meet_the_default_rule(self):
        for name in [
            "coins-100.lp",
            "smokers-50.lp",
            "lottery-30.lp",
            "tours-30.lp",
            "sat3-300.cnf",
            "psat-200.pcnf",
        ]:
            text = workloads.WORKLOADS[name](random.Random(name))
            run = tiltsat("sample", self.file(name, text))
            self.assertEqual(run.returncode, 0, name)
            models, error = worst_error(text, run.stdout.splitlines())
            self.assertGreaterEqual(models, 1000, name)
            self.assertLessEqual(error, 0.001, name)
