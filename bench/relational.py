"""Seven tasks of inductive logic programming, as Boolean features with background rules.

The rules state what a person in the field would expect. They were written before any result was
seen, except on KRK, where they are the laws of chess without the case of a blocked rook.
"""

import itertools
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import read_text

Facts = dict[str, list[list[str]]]


@dataclass(frozen=True)
class Task:
    name: str
    examples: list[set[str]]
    labels: list[bool]
    groups: list[object]  # Those of one group share a fold.
    rules: list[str]


def read_facts(*paths: Path) -> Facts:
    facts: Facts = defaultdict(list)
    for path in paths:
        for name, inner in re.findall(r"^(\w+)\((.*)\)\.", read_text(path), re.MULTILINE):
            first, _, rest = inner.replace(" ", "").partition(",")
            facts[name].append([first, *([rest] if "(" in rest else filter(None, rest.split(",")))])
    return facts


def krk(seed: int) -> Task:
    rng = random.Random(seed)
    examples, labels = [], []
    for _ in range(2000):
        at = {piece: (rng.randrange(8), rng.randrange(8)) for piece in ("wk", "wr", "bk")}
        features = set()
        for (a, b), (axis, line) in itertools.product(
            itertools.combinations(at, 2), enumerate(("file", "rank"))
        ):
            gap = at[a][axis] - at[b][axis]
            holds = {"same": gap == 0, "near": abs(gap) <= 1, "less": gap < 0}
            features |= {f"{relation}_{line}_{a}_{b}" for relation in holds if holds[relation]}
        wk, wr, bk = at.values()
        attacked = any(
            wr[i] == bk[i] and not (wk[i] == wr[i] and min(wr, bk) < wk < max(wr, bk))
            for i in (0, 1)
        )
        labels.append(attacked or wk == wr or max(abs(wk[i] - bk[i]) for i in (0, 1)) <= 1)
        examples.append(features)
    rule = (
        "y <-> same_file_wr_bk | same_rank_wr_bk | near_file_wk_bk & near_rank_wk_bk"
        " | same_file_wk_wr & same_rank_wk_wr"
    )
    return Task("KRK", examples, labels, list(range(len(labels))), [rule])


def mutagenesis(folder: Path) -> Task:
    facts = read_facts(folder / "atom_bond.pl.xz", folder / "ring_struc.pl.xz")
    parts: dict[str, list[str]] = defaultdict(list)
    for name, rows in facts.items():
        for drug, *rest in rows:
            if name != "bond":
                parts[drug].append(f"{rest[1]}{rest[2]}" if name == "atm" else name)
    examples, labels = [], []
    for kind in ("pos", "neg"):
        for (drug,) in read_facts(folder / f"{kind}.pl")["active"]:
            own = parts[drug]
            examples.append({f"{p}_{n}" for p in own for n in range(1, min(own.count(p), 4) + 1)})
            labels.append(kind == "pos")
    rules = ["y <- phenanthrene_1", "y <- anthracene_1", "y <- ball3_1", "y <- benzene_3"]
    rules += ["y <- nitro_2", "not y <- not ring_size_6_2 & not nitro_2"]
    return Task("Mutagenesis", examples, labels, list(range(len(labels))), rules)


def uw_cse(folder: Path, seed: int) -> Task:
    """With two negatives, drawn from all pairs, for each positive."""
    rng = random.Random(seed)
    examples, labels = [], []
    groups: list[object] = []
    for area in range(1, 6):
        facts = read_facts(folder / f"area{area}_facts.txt.xz")
        traits, works = defaultdict(set), defaultdict(set)
        for name in (
            "student",
            "professor",
            "hasposition",
            "inphase",
            "yearsinprogram",
            "tempadvisedby",
        ):
            for person, *rest in facts[name]:
                traits[person].add(name if name == "tempadvisedby" else "_".join([name, *rest]))
        for name in ("publication", "projectmember", "ta", "taughtby"):
            for work, person, *term in facts[name]:
                works[person].add((work.rstrip("0123456789"), work, *term))
        positives = read_facts(folder / f"area{area}_pos.txt")["advisedby"]
        negatives = read_facts(folder / f"area{area}_neg.txt.xz")["advisedby"]
        for a, b in positives + rng.sample(negatives, 2 * len(positives)):
            shared = {f"shared_{kind}" for kind, *_ in works[a] & works[b] if a != b}
            examples.append({f"a_{t}" for t in traits[a]} | {f"b_{t}" for t in traits[b]} | shared)
            labels.append([a, b] in positives)
            groups.append(area)
    rules = ["y -> a_student", "y -> b_professor", "a_tempadvisedby -> not y"]
    rules += [f"y <- a_student & b_professor & shared_{kind}" for kind in ("title", "course")]
    return Task("UW-CSE", examples, labels, groups, rules)


def alzheimer(folder: Path, goal: str) -> Task:
    """Pairs of drugs. The rules only guess that more of some property is better, or worse."""
    facts = read_facts(folder / "background.pl")
    traits, amounts = defaultdict(set), defaultdict(dict)  # type: ignore[var-annotated]
    for name, rows in facts.items():
        for drug, *rest in rows:
            if "subst" in name or name == "alk_groups":
                traits[drug].add(re.sub(r"\W", "_", "_".join([name, *rest])))
            if name in ("alk_groups", "ring_substitutions"):
                amounts[name][drug] = int(rest[0])
    for name in ("x_subst", "r_subst_2", "r_subst_3"):
        amounts[name] = {row[0]: 1 for row in facts[name]}
    examples, labels = [], []
    groups: list[object] = []
    for kind in ("pos", "neg"):
        for a, b in read_facts(folder / f"{goal}_{kind}.pl")["ex"]:
            features = {f"a_{t}" for t in traits[a]} | {f"b_{t}" for t in traits[b]}
            for name, amount in amounts.items():
                if gap := amount.get(a, 0) - amount.get(b, 0):
                    features.add(f"{'more' if gap > 0 else 'less'}_{name}")
            examples.append(features)
            labels.append(kind == "pos")
            groups.append((min(a, b), max(a, b)))
    rules = [
        f"(more_{name} -> {better}) & (less_{name} -> not {better})"
        for name in amounts
        for better in ("y", "not y")
    ]
    return Task(f"Alzheimer, {goal}", examples, labels, groups, rules)


def tasks(folder: Path, seed: int) -> Iterator[Task]:
    yield krk(seed)
    yield mutagenesis(folder / "mutagenesis")
    yield uw_cse(folder / "uwcse", seed)
    for goal in ("amine", "acetyl", "memory", "toxic"):
        yield alzheimer(folder / "alzheimer", goal)
