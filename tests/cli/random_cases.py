"""Seeded inputs of every kind. Their models come from clingo, or from trying all assignments."""

import itertools
import random

import clingo
import numpy as np
from brute_force import Case


def answer_sets(text):
    control = clingo.Control(["0", "--warn=none", "--eq=0"])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return sorted({frozenset(map(str, m.symbols(atoms=True))) for m in models}, key=sorted)


def formula(rng, case, atoms):
    """Its text, its atoms and its value in each model."""
    used = rng.sample(atoms, min(len(atoms), rng.choice([1, 1, 2, 3])))
    signs = [rng.random() < 0.7 for _ in used]
    values = [case.column(a) if s else 1 - case.column(a) for a, s in zip(used, signs, strict=True)]
    joiner, combine = rng.choice([(" & ", np.min), (" | ", np.max)])
    text = joiner.join(a if s else f"not {a}" for a, s in zip(used, signs, strict=True))
    return text, used, combine(values, axis=0)


def add_numbers(rng, case, atoms, faces):
    """Targets and costs that a hidden distribution meets. Returns the atoms that are named."""
    hidden = np.array([rng.random() + 0.1 for _ in case.models])
    if faces and not case.coins and rng.random() < 0.3:
        hidden *= [i == 0 or rng.random() < 0.3 for i in range(len(hidden))]
    outcomes = case.outcomes()
    for outcome in set(outcomes):
        among = np.array([o == outcome for o in outcomes])
        hidden[among] *= case.odds(outcome) / hidden[among].sum()
    hidden /= hidden.sum()

    named = []
    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        text, used, values = formula(rng, case, atoms)
        target = min(float(values @ hidden), 1)
        case.options += ["--target", f"{text}={target!r}"]
        case.rows.append(values - target)
        named += used
    if len(atoms) > 1 and rng.random() < 0.3:
        a, b = rng.sample(atoms, 2)
        x, y = case.column(a), case.column(b)
        if y @ hidden > 0.05 and rng.random() < 0.5:
            ratio = float(x @ hidden / (y @ hidden))
            case.options += ["--cost", f"({ratio!r}-f({a})/f({b}))^2"]
            case.rows.append(x - ratio * y)
        else:
            total = float((x + 2 * y) @ hidden)
            case.options += ["--cost", f"3*(f({a})+2*f({b})-{total!r})^2"]
            case.rows.append(x + 2 * y - total)
        named += [a, b]

    case.evidence = np.ones(len(case.models))
    for _ in range(rng.choice([0, 0, 1, 2])):
        text, used, values = formula(rng, case, atoms)
        if faces or (values * case.evidence).any():
            case.options += ["--evidence", text]
            case.evidence *= values
            named += used
    for _ in range(3):
        text, used, case.queries[text] = formula(rng, case, atoms)
        case.options += ["--query", text]
        named += used
    return named


def project(case, kept):
    first = {}
    for i, model in enumerate(case.models):
        first.setdefault(frozenset(a for a in model if a in kept or a.startswith("coin")), i)
    chosen = list(first.values())
    case.models = list(first)
    case.weights, case.evidence = case.weights[chosen], case.evidence[chosen]
    case.rows = [row[chosen] for row in case.rows]
    case.queries = {text: values[chosen] for text, values in case.queries.items()}


def cnf(rng, faces):
    n = rng.randint(4, 12)

    def literals(count):
        return [v * rng.choice([1, -1]) for v in rng.sample(range(1, n + 1), count)]

    clauses = [literals(rng.randint(2, 4)) for _ in range(rng.randint(n // 2, 2 * n))]
    parities = [literals(rng.randint(2, n)) for _ in range(rng.choice([0, 0, 1, 3]))]
    table = np.array(list(itertools.product([False, True], repeat=n)))
    for lits, test in [(c, np.sign) for c in clauses] + [(x, lambda k: k % 2) for x in parities]:
        table = table[test(sum(table[:, abs(v) - 1] == (v > 0) for v in lits)) == 1]
    models = [frozenset(str(v + 1) for v in np.flatnonzero(row)) for row in table]
    if not models:
        return None
    lines = [f"p cnf {n} {len(clauses)}"]
    lines += [" ".join(map(str, [*c, 0])) for c in clauses]
    lines += ["x" + " ".join(map(str, [*x, 0])) for x in parities]
    case = Case("case.cnf", "", [], models, np.ones(len(models)))

    atoms = [str(v) for v in range(1, n + 1)]
    named = add_numbers(rng, case, atoms, faces)
    for atom in rng.sample(atoms, rng.choice([0, 0, 2, 4])):
        weight, opposite = rng.randint(1, 9) / 10, rng.choice([None, 3])
        lines.append(f"w {atom} {weight}")
        lines += [f"c p weight -{atom} {opposite} 0"] if opposite else []
        case.weights *= np.where(case.column(atom), weight, opposite or 1 - weight)
        named.append(atom)
    if rng.random() < 0.4:
        kept = rng.sample(atoms, 2)
        lines.append(f"c ind {' '.join(kept)} 0")
        project(case, kept + named)
    case.text = "\n".join(lines)
    return case


def permutations(rng, faces):
    n = rng.randint(3, 5)
    text = f"1 {{g(A,1..{n})}} 1 :- A=1..{n}. 1 {{g(1..{n},I)}} 1 :- I=1..{n}."
    text += f":- g(1,{rng.randint(1, n)}), g(2,{rng.randint(1, n)})."
    models = answer_sets(text)
    case = Case("case.lp", text, [], models, np.ones(len(models)))
    add_numbers(rng, case, sorted(set().union(*models)), faces)
    return case


def program(rng, faces, problog=False):
    atoms = [f"a{i}" for i in range(rng.randint(3, 8))]
    ours, plain, coins = [], [], []
    for head in atoms + rng.choices(atoms, k=rng.randint(0, 6)):
        # ProbLog's negation must be stratified: here each half may negate only the one before.
        level = 2 * atoms.index(head) // len(atoms)
        lower = [a for a in atoms if not problog or 2 * atoms.index(a) // len(atoms) < level]
        usable = [a for a in atoms if not problog or 2 * atoms.index(a) // len(atoms) <= level]
        body = rng.sample(usable, min(len(usable), rng.randint(0, 2)))
        body += [f"not {rng.choice(lower)}"] if lower and rng.random() < 0.3 else []
        kind = rng.choice(["coin", "coin", "rule"] + ([] if problog else ["choice", "or", "sum"]))
        if kind == "sum":
            body = [f"2 {{ {'; '.join(rng.sample(atoms, 3))} }}"]
        tail = f" :- {', '.join(body)}." if body else "."
        if kind == "coin" and len(coins) < 5:
            peers = [a for a in usable if a not in lower or not problog]
            heads = [head, *rng.choices(peers, k=rng.choice([0, 0, 1, 2]))]
            cuts = [0, *sorted(rng.sample(range(1, 11), len(heads))), 10]
            odds = [(high - low) / 10 for low, high in itertools.pairwise(cuts)]
            sides = {
                f"coin({len(coins)},{i})": p for i, p in enumerate(odds) if i < len(heads) or p
            }
            if len(heads) == 1 and len(sides) == 1:
                sides[f"coin({len(coins)},1)"] = 0
            coins.append(sides)
            ours.append("; ".join(f"{p}::{h}" for p, h in zip(odds, heads, strict=False)) + tail)
            plain.append(f"1 {{ {'; '.join(sides)} }} 1.")
            plain += [
                f"{h} :- {', '.join([s, *body])}." for h, s in zip(heads, sides, strict=False)
            ]
        else:
            other = rng.choice(atoms)
            rule = {"choice": f"{{{head}}}", "or": f"{head}; {other}"}.get(kind, head) + tail
            ours.append(rule)
            plain.append(rule)
    if not problog and rng.random() < 0.3:
        ours.append(f":- {', '.join(rng.sample(atoms, 3))}.")
        plain.append(ours[-1])

    models = answer_sets("\n".join(plain))
    present = [a for a in atoms if any(a in model for model in models)]
    case = Case("case.pl" if problog else "case.lp", "", [], models, np.ones(len(models)), coins)
    if not present or not any(map(case.odds, case.outcomes())):
        return None
    named = add_numbers(rng, case, present, faces)
    if not problog and rng.random() < 0.2:
        ours.append(f"#project {present[0]}/0.")
        project(case, [present[0], *named])
    case.text = "\n".join(ours).replace("not ", "\\+" if problog else "not ")
    return case


def problog(rng, faces):
    return program(rng, faces, problog=True)


def cases(count, first_seed=0, faces=True):
    kinds = [cnf, program, permutations, cnf, program, problog]
    for seed in range(first_seed, first_seed + count):
        if case := kinds[seed % len(kinds)](random.Random(seed), faces):
            yield seed, case
