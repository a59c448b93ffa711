"""Seeded instances of classic ASP problems."""

import random
from collections.abc import Callable


def random_edges(rng: random.Random, nodes: int, count: int) -> set[tuple[int, int]]:
    edges: set[tuple[int, int]] = set()
    while len(edges) < count:
        u, v = sorted(rng.sample(range(1, nodes + 1), 2))
        edges.add((u, v))
    return edges


def facts(name: str, pairs: set[tuple[int, int]]) -> str:
    return " ".join(f"{name}({u},{v})." for u, v in sorted(pairs))


def hamiltonian(rng: random.Random, nodes: int) -> str:
    order = rng.sample(range(1, nodes + 1), nodes)
    edges = random_edges(rng, nodes, nodes) | set(zip(order, order[1:] + order[:1], strict=True))
    return f"""node(1..{nodes}). {facts("edge", edges)}
        arc(X,Y; Y,X) :- edge(X,Y).
        1 {{ go(X,Y) : arc(X,Y) }} 1 :- node(X).
        1 {{ go(X,Y) : arc(X,Y) }} 1 :- node(Y).
        reach(Y) :- go(1,Y).  reach(Y) :- reach(X), go(X,Y).
        :- node(X), not reach(X)."""


def colouring(rng: random.Random, nodes: int, colours: int, density: float) -> str:
    return f"""node(1..{nodes}). {facts("edge", random_edges(rng, nodes, int(density * nodes)))}
        1 {{ colour(X,1..{colours}) }} 1 :- node(X).
        :- edge(X,Y), colour(X,C), colour(Y,C)."""


def queens(rng: random.Random, n: int) -> str:
    """With a random third of the squares forbidden."""
    blocked = {(rng.randint(1, n), rng.randint(1, n)) for _ in range(n * n * 2 // 5)}
    return f"""{facts("blocked", blocked)}
        {{ q(R,C) }} :- R = 1..{n}, C = 1..{n}, not blocked(R,C).
        :- not 1 {{ q(R,C) }} 1, R = 1..{n}.
        :- not 1 {{ q(R,C) }} 1, C = 1..{n}.
        :- 2 {{ q(R,D-R) }}, D = 2..{2 * n}.
        :- 2 {{ q(R,R-D) }}, D = {1 - n}..{n - 1}."""


def blocks(rng: random.Random, count: int, steps: int) -> str:
    """Blocks-world planning between two random arrangements; 0 is the table."""

    def arrangement() -> set[tuple[int, int]]:
        order = rng.sample(range(1, count + 1), count)
        return {
            (b, below if rng.random() < 0.8 else 0)
            for below, b in zip([0, *order], order, strict=False)
        }

    return f"""block(1..{count}). place(0..{count}). step(1..{steps}).
        {facts("start", arrangement())} {facts("goal", arrangement())}
        on(B,L,0) :- start(B,L).
        {{ move(B,L,T) : block(B), place(L), B != L }} 1 :- step(T).
        moved(B,T) :- move(B,L,T).  target(L,T) :- move(B,L,T).
        on(B,L,T) :- move(B,L,T).  on(B,L,T) :- on(B,L,T-1), not moved(B,T), step(T).
        covered(L,T) :- on(B,L,T), block(L).
        :- moved(B,T), covered(B,T-1).  :- target(L,T), covered(L,T-1).
        :- goal(B,L), not on(B,L,{steps})."""


FAMILIES: dict[str, Callable[[random.Random], str]] = {
    "hamiltonian-300": lambda r: hamiltonian(r, 300),
    "hamiltonian-1000": lambda r: hamiltonian(r, 1000),
    "colouring-3": lambda r: colouring(r, 330, 3, 2.35),
    "colouring-5": lambda r: colouring(r, 72, 5, 6.7),
    "queens-80": lambda r: queens(r, 80),
    "queens-200": lambda r: queens(r, 200),
    "blocks-14": lambda r: blocks(r, 14, 19),
    "blocks-20": lambda r: blocks(r, 20, 32),
}
