import os
import resource
from functools import partial

from command import CommandTest, tiltsat

MILLION = 10**6
DEEP = "(" * MILLION + "1" + ")" * MILLION


def capped(kind, size):
    return partial(resource.setrlimit, kind, (size, size))


class Limits(CommandTest):
    def test_absurd_input_is_refused_within_a_gibibyte(self):
        cap = capped(resource.RLIMIT_AS, 2**30)
        if "Sanitizer" in tiltsat("--help", preexec_fn=cap).stderr:
            cap = None  # A sanitizer reserves terabytes.
        for command, name, text, message in [
            ("sample", "wide.cnf", "p cnf 2000000000 0\n", "number of variables"),
            ("maxsat", "wide.wcnf", "p wcnf 2000000000 0\n", "number of variables"),
            ("sample", "deep.cnf", f"p cnf 1 0\ncost {DEEP}\n", "nested too deeply"),
            ("sample", "deep.lp", f"p{DEEP}.", "nested too deeply"),
            ("sample", "deep.pl", f"p{DEEP}.", "nested too deeply"),
        ]:
            run = tiltsat(command, self.file(name, text), preexec_fn=cap)
            self.assertEqual(run.returncode, 65, name)
            self.assertRegex(run.stderr, f"{name}:\\d.*{message}")

    def test_a_write_that_fails_midway_keeps_the_old_file(self):
        old = self.file("out.txt", "precious")
        cap = capped(resource.RLIMIT_FSIZE, 4096)
        run = tiltsat("sample", "-o", old, stdin="p cnf 70 0\n", preexec_fn=cap)
        self.assertEqual((run.returncode, old.read_text()), (74, "precious"))
        self.assertEqual(list(self.folder.iterdir()), [old])

    def test_half_a_grounding_is_not_solved(self):
        grounder = self.file("dying", "#!/bin/sh\nprintf 'asp 1 0 0\\n0\\n'\nkill -KILL $$\n")
        grounder.chmod(0o755)
        run = tiltsat("solve", stdin="a.", env=os.environ | {"TILTSAT_GRINGO": str(grounder)})
        self.assertEqual((run.returncode, run.stdout), (65, ""))
        self.assertIn("killed by signal 9", run.stderr)
