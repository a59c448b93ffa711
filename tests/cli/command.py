import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TILTSAT = os.environ["TILTSAT"]
ROOT = Path(__file__).resolve().parents[2]


def tiltsat(*arguments, stdin="", **options):
    command = [TILTSAT, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options
    )


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
