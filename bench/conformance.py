"""Checks results on public instances against SOURCES.tsv, and every refutation's proof."""

import csv
import json
import re
import subprocess
from pathlib import Path

from measure import Setup, print_row, read_cnf, read_text, run, start_table


def check_cnf(setup: Setup, path: Path, expected: str) -> str:
    plain, proof = setup.scratch / "plain.cnf", setup.scratch / "proof.drat"
    result = run(setup.tiltsat, "solve", path, "--proof", proof)
    if expected.startswith("UNSAT"):
        assert result.status == 20, path
        plain.write_text(read_text(path))
        subprocess.run([setup.tiltsat.parent / "tests" / "check_proof", plain, proof], check=True)
        return "proof checked"
    model = set(result.out.split())
    assert result.status == 10, path
    assert all(model.intersection(map(str, clause)) for clause in read_cnf(path)[1]), path
    if count := re.search(r"(\d+) models", expected):
        assert run(setup.tiltsat, "solve", path, "-q", "-n", 0).summary("models") == count[1], path
    return "model checked"


def check_program(setup: Setup, files: list[Path], expected: str) -> str:
    count = re.match(r"(\d+) answer sets", expected)
    flags = ("--opt-mode", "ignore", "--format", "json", "-n", 0 if count else 1)
    result = json.loads(run(setup.tiltsat, "solve", *files, *flags).out)
    assert result["sample_size"] == (int(count[1]) if count else 1), files
    return f"{count[1]} answer sets" if count else "satisfiable"


def check(setup: Setup) -> None:
    assert setup.data
    start_table("Conformance", ["Instance", "Result"])
    with (setup.data / "SOURCES.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            name, expected = row["file"], row["expected"]
            if name.startswith(("cnf/", "sat/")):
                print_row([name, check_cnf(setup, setup.data / name, expected)])
            elif name.startswith("asp/"):
                print_row([name, check_program(setup, sorted(setup.data.glob(name)), expected)])
