"""Probabilities: against known answers, and beside ProbLog, plingo and Ganak."""

import json
import re
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from measure import Run, Setup, figure, print_row, read_cnf, read_text, run, start_table

PEER_SECONDS = 20
SIMULATED_WORLDS = 1 << 24
PEERS = Path(__file__).parents[1] / "build/reasoners/bin"

GANAK = """
import json, sys, time, pyganak
variables, clauses = json.load(open(sys.argv[1]))
start = time.perf_counter()
counter = pyganak.Counter()
counter.new_vars(variables)
counter.add_clauses(clauses)
print(counter.count(), time.perf_counter() - start)
"""


def infer(setup: Setup, path: Path, *options: object) -> tuple[Run, dict[str, dict[str, Any]]]:
    result = run(setup.tiltsat, "infer", path, "--seed", setup.seed, "--format", "json", *options)
    queries = json.loads(result.out)["queries"] if result.out else []
    return result, {query["query"]: query for query in queries}


def expected(text: str) -> dict[str, float]:
    pairs = re.findall(r"^%\s*(\S+)\s+([\d.e-]+)\s*$", text.partition("Expected outcome")[2], re.M)
    pairs += re.findall(r"query\((.*)\)\. % outcome: (\S+)", text)
    return {atom: float(probability) for atom, probability in pairs}


def worst_miss(answers: dict[str, dict[str, Any]], truth: dict[str, float]) -> float:
    return float(max(abs(answers[atom]["probability"] - p) for atom, p in truth.items()))


def programs(setup: Setup, folder: str) -> list[Path]:
    assert setup.data
    return sorted((setup.data / "problog" / folder).iterdir(), key=lambda p: p.stat().st_size)


def method(answers: dict[str, dict[str, Any]]) -> str:
    return "exact" if all(answer["exact"] for answer in answers.values()) else "estimate"


def problog_tests(setup: Setup) -> None:
    start_table("ProbLog's test programs", ["Outcome", "Programs"])
    outcomes = []
    for path in programs(setup, "tests"):
        result, answers = infer(setup, path)
        text = path.read_text()
        if "ERROR NegativeCycle" in text:
            outcomes.append("a cycle through negation, given its answer sets")
        elif "ERROR" in text:
            assert result.status in (20, 65), path
            outcomes.append("an error, as expected")
        else:
            assert result.status == 0 and worst_miss(answers, expected(text)) < 1e-7, path
            outcomes.append("the expected numbers")
    for outcome in sorted(set(outcomes)):
        print_row([outcome, outcomes.count(outcome)])


def networks(setup: Setup) -> None:
    start_table("Bayesian networks", ["Network", "Marginals", "Method", "Worst miss", "Seconds"])
    for path in programs(setup, "bn"):
        result, answers = infer(setup, path)
        assert result.status == 0, path
        miss = worst_miss(answers, expected(path.read_text()))
        print_row([path.stem, len(answers), method(answers), f"{miss:.0e}", result.seconds])


def simulate_smokers(text: str, seed: int) -> tuple[dict[str, float], float]:
    """P(smokes) by rejection, 64 worlds to a word, and the largest standard error."""
    people = len(re.findall(r"\bperson\(\d", text, re.M))
    arcs = [(int(u) - 1, int(v) - 1) for u, v in re.findall(r"\bfriend\((\d+),(\d+)\)", text, re.M)]
    observed = [int(x) - 1 for x in re.findall(r"evidence\(asthma\((\d+)\),true", text)]
    rng = np.random.default_rng(seed)
    words = 1 << 12

    def tosses(rows: int, probability: float) -> Any:
        result = np.zeros((rows, words), np.uint64)
        for digit in reversed(f"{round(probability * 2**16):016b}"):
            fair = rng.bit_generator.random_raw((rows, words))
            result = result | fair if digit == "1" else result & fair
        return result

    counts, kept = np.zeros(people), 0
    while kept < SIMULATED_WORLDS:
        smokes, influences, before = tosses(people, 0.3), tosses(len(arcs), 0.2), None
        while before is None or (before != smokes).any():
            before = smokes.copy()
            for (source, sink), influence in zip(arcs, influences, strict=True):
                smokes[sink] |= smokes[source] & influence
        # Asthma has no other cause, and its coins no other effect.
        fits = np.bitwise_and.reduce(smokes[observed])
        counts += np.bitwise_count(smokes & fits).sum(axis=1)
        kept += int(np.bitwise_count(fits).sum())
    return {f"smokes({i + 1})": c / kept for i, c in enumerate(counts)}, 0.5 / kept**0.5


def for_plingo(text: str) -> str:
    text = re.sub(r"^([\d.]+)::(.*) :- ", r'\2 :- &problog("\1"), ', text, flags=re.M)
    return re.sub(r"^(query|evidence)\(", r"&\1(", text, flags=re.M)


def smokers(setup: Setup) -> None:
    start_table(
        "Smokers beside ProbLog and plingo",
        ["Program", "Method", "Worst miss", "tiltsat, s", "ProbLog, s", "plingo, s", "Ratio"],
    )
    ratios = []
    for path in programs(setup, "smokers"):
        ours, answers = infer(setup, path)
        assert ours.status == 0, path
        text = path.read_text()
        truth, _ = simulate_smokers(text, setup.seed)
        translated = setup.scratch / "plingo.lp"
        translated.write_text(for_plingo(text))
        peers = [
            run(PEERS / "problog", "-k", "sdd", path, seconds=PEER_SECONDS),
            run(PEERS / "plingo", "--frontend=problog", "-q", translated, seconds=PEER_SECONDS),
        ]
        answered = [peer.status != 124 and "smokes(1)" in peer.out for peer in peers]
        assert all(a or peer.seconds > 5 for a, peer in zip(answered, peers, strict=True)), peers
        ratios.append(min(peer.seconds for peer in peers) / ours.seconds)
        times = [
            ("" if a else "> ") + figure(p.seconds) for a, p in zip(answered, peers, strict=True)
        ]
        miss = f"{worst_miss(answers, truth):.5f}"
        print_row([path.stem, method(answers), miss, ours.seconds, *times, ratios[-1]])
    print_row(["Geometric mean", *[""] * 5, geometric_mean(ratios)])


def ganak_count(setup: Setup, variables: int, clauses: list[list[int]]) -> tuple[int, float] | None:
    path = setup.scratch / "clauses.json"
    path.write_text(json.dumps([variables, clauses]))
    result = run(PEERS / "python", "-c", GANAK, path, seconds=2 * PEER_SECONDS)
    if result.status != 0:
        return None
    count, seconds = result.out.split()[-2:]
    return int(count), float(seconds)


def ganak(setup: Setup) -> None:
    """A second count, with one variable set, checks that variable's marginal."""
    assert setup.data
    start_table("All marginals beside Ganak's count", ["File", "tiltsat, s", "Ganak, s", "Ratio"])
    for path in sorted((setup.data / "cnf").glob("fm_*")):
        plain = setup.scratch / "plain.cnf"
        plain.write_text(re.sub(r"^c.*\n", "", read_text(path), flags=re.M))
        variables, clauses = read_cnf(plain)
        ours, answers = infer(setup, plain, "--time-limit", 2 * PEER_SECONDS)
        is_exact = ours.status == 0 and method(answers) == "exact"
        cells: list[object] = [path.name.split(".")[0], ours.seconds if is_exact else "none"]
        theirs = ganak_count(setup, variables, clauses)
        if theirs and is_exact:
            atom = min(answers, key=lambda a: abs(answers[a]["probability"] - 0.3))
            part = ganak_count(setup, variables, [*clauses, [int(atom)]])
            assert part and abs(part[0] / theirs[0] - answers[atom]["probability"]) < 1e-9, path
        ratio = theirs[1] / ours.seconds if theirs and is_exact else ""
        print_row([*cells, theirs[1] if theirs else "none", ratio])
