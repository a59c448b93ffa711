"""Runs the snippets of the README and the docs, each page in a folder of its own."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TILTSAT"]).parent


class Docs(unittest.TestCase):
    def run_page(self, text, folder):
        def run(*command):
            path = os.pathsep.join(
                [str(BUILD), str(Path(sys.executable).parent), os.environ["PATH"]]
            )
            result = subprocess.run(
                command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
            )
            self.assertEqual(result.returncode, 0, result.stdout[-2000:] + result.stderr)

        snippets = {}
        for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S):
            snippets[language] = snippets.get(language, "") + code
        self.assertLessEqual(snippets.keys(), {"sh", "python", "cpp", "cmake", "text"})
        for name in ("examples", "scripts"):
            (folder / name).symlink_to(ROOT / name)
        if "sh" in snippets:
            run("bash", "-e", "-c", snippets["sh"].replace(" && ", "; "))
        if "python" in snippets:
            run(sys.executable, "-c", snippets["python"])
        if "cpp" in snippets:
            (folder / "main.cpp").write_text(snippets["cpp"])
            (folder / "CMakeLists.txt").write_text(snippets["cmake"])
            run("cmake", "--install", BUILD, "--prefix", "prefix")
            self.assertEqual(os.listdir(folder / "prefix" / "include"), ["tiltsat"])
            run("cmake", "-B", "consumer", f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}")
            run("cmake", "--build", "consumer")
            run("consumer/rain")

    def test_every_snippet_runs(self):
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.run_page(page.read_text(), Path(folder))
