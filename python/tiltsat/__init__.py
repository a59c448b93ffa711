"""Sampling and probabilistic inference for SAT formulas and answer set programs."""

from tiltsat._core import InputError, UsageError, WriteError, __version__
from tiltsat.ablation import Ablation, ablate
from tiltsat.boltzmann import Network
from tiltsat.commands import infer, reify, solve
from tiltsat.problem import Cost, InputWarning, Problem, Rule, from_clauses, from_rules, load, parse
from tiltsat.results import Inference, Models, Sample, Solutions, Table
from tiltsat.sampling import Stream, sample, stream
from tiltsat.weighted import MaxSatResult, WeightedCnf, maxsat

__all__ = [
    "Ablation",
    "Cost",
    "Inference",
    "InputError",
    "InputWarning",
    "MaxSatResult",
    "Models",
    "Network",
    "Problem",
    "Rule",
    "Sample",
    "Solutions",
    "Stream",
    "Table",
    "UsageError",
    "WeightedCnf",
    "WriteError",
    "__version__",
    "ablate",
    "from_clauses",
    "from_rules",
    "infer",
    "load",
    "maxsat",
    "parse",
    "reify",
    "sample",
    "solve",
    "stream",
]
