"""The distribution of a small input from its definition, by NumPy and SciPy over all its models."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linprog


@dataclass
class Case:
    name: str
    text: str
    options: list
    models: list  # Projected, as sets of atoms. Those of coins start with "coin".
    weights: np.ndarray
    coins: list = field(default_factory=list)  # Per coin, its sides and their probabilities.
    rows: list = field(default_factory=list)  # Per demand, a value per model whose mean must be 0.
    evidence: np.ndarray = None
    queries: dict = field(default_factory=dict)

    def column(self, atom):
        return np.array([atom in model for model in self.models], dtype=float)

    def outcomes(self):
        return [frozenset(a for a in model if a.startswith("coin")) for model in self.models]

    def odds(self, outcome):
        return np.prod([sum(p for s, p in coin.items() if s in outcome) for coin in self.coins])

    def matrix(self):
        sides = [self.column(side) - p for coin in self.coins for side, p in coin.items()]
        return np.array(sides + self.rows).reshape(-1, len(self.models))

    def prior(self):
        outcomes = self.outcomes()
        counts = Counter(outcomes)
        return self.weights / np.array([counts[outcome] for outcome in outcomes])


def distance(rows):
    """How far the nearest distribution is from the demands."""
    k, n = rows.shape
    both = np.block([[rows, -np.ones((k, 1))], [-rows, -np.ones((k, 1))]])
    return linprog([0] * n + [1], both, np.zeros(2 * k), [[1] * n + [0]], [1]).fun if k else 0


def support(rows):
    """The models that some distribution that meets the demands gives mass to."""
    k, n = rows.shape
    equations = np.hstack([rows, rows])
    bounds = [(0, 1)] * n + [(0, None)] * n
    result = linprog([-1] * n + [0] * n, A_eq=equations, b_eq=np.zeros(k), bounds=bounds)
    return result.x[:n] > 0.5


def maximum_entropy(case):
    rows, prior = case.matrix(), case.prior()
    if len(rows):
        prior = prior * support(rows)

    def tilt(multipliers):
        exponents = np.where(prior > 0, multipliers @ rows, -np.inf)
        masses = prior * np.exp(exponents - exponents.max())
        return np.log(masses.sum()) + exponents.max(), masses / masses.sum()

    multipliers = np.zeros(len(rows))
    for _ in range(200):
        value, masses = tilt(multipliers)
        gradient = rows @ masses
        if np.all(np.abs(gradient) < 1e-12):
            return masses
        hessian = (rows * masses) @ rows.T - np.outer(gradient, gradient)
        step = np.linalg.solve(hessian + np.abs(gradient).max() * np.eye(len(rows)) / 10, gradient)
        while tilt(multipliers - step)[0] > value + 1e-14:
            step /= 2
        multipliers -= step
    raise AssertionError("the oracle did not converge")


def bounds(case, query):
    """By the transformation of Charnes and Cooper, with the coins independent if they can be."""
    rows = case.matrix()
    outcomes = case.outcomes()
    if case.coins and abs(sum(map(case.odds, set(outcomes))) - 1) < 1e-12:
        joint = [[(o == one) - case.odds(one) for o in outcomes] for one in set(outcomes)]
        if distance(np.vstack([rows, joint])) < 1e-9:
            rows = np.vstack([rows, joint])
    equations, values = np.vstack([rows, case.evidence]), [0] * len(rows) + [1]
    objective = query * case.evidence
    return [s * linprog(s * objective, A_eq=equations, b_eq=values).fun for s in (1, -1)]
