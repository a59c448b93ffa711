"""Prints the tables of docs/benchmarks.md. Start it through bench/run, which installs the peers."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import conformance
import interfaces
import learning
import lotteries
import maxsat
import methods
import satnet
import scale
import targets
import versus_clingo
import versus_cmsgen
import versus_problog
import versus_solvers
from measure import Setup

import inference

TABLES: dict[str, Callable[[Setup], None]] = {
    "conformance": conformance.check,
    "default-rule": targets.default_rule,
    "steepest": targets.steepest,
    "lottery": lotteries.speed,
    "infeasible": lotteries.hard_cases,
    "lottery-oracle": lotteries.against_scipy,
    "python": interfaces.python,
    "threads": targets.threads,
    "ablation": methods.ablation,
    "propagator": methods.propagator,
    "methods": methods.three_methods,
    "problog": versus_problog.speed,
    "problog-tests": inference.problog_tests,
    "networks": inference.networks,
    "smokers": inference.smokers,
    "ganak": inference.ganak,
    "cmsgen": versus_cmsgen.speed,
    "loose": versus_cmsgen.loose_formulas,
    "variety": versus_cmsgen.variety,
    "clingo": versus_clingo.speed,
    "clasp": versus_solvers.clasp,
    "cadical": versus_solvers.cadical,
    "maxsat": maxsat.scores,
    "lbm": maxsat.network_alone,
    "learning": learning.with_rules,
    "satnet": satnet.speed,
    "scale": scale.millions,
    "growth": scale.growth,
}
NEED_DATA = {"conformance", "clingo", "cmsgen", "variety", "cadical"}
NEED_DATA |= {"problog-tests", "networks", "smokers", "ganak", "maxsat", "lbm", "learning"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    parser.add_argument("--data", type=Path, help="a folder laid out as docs/benchmarks.md says")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"unknown tables: {', '.join(sorted(unknown))}")

    tiltsat = Path(__file__).resolve().parents[1] / "build" / "tiltsat"
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(tiltsat, arguments.data, Path(scratch), arguments.seed)
        for name in arguments.tables or TABLES:
            if name in NEED_DATA and not setup.data:
                print(f"\nSkipped {name}: it needs --data.")
            else:
                TABLES[name](setup)


if __name__ == "__main__":
    main()
