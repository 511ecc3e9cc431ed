"""Renews rules/evidence/results.yaml: python -m advisor.evidence [WORDS ...], in a checkout."""

import argparse
import os
from pathlib import Path

import yaml

from advisor.advice.evidence import FORMAT, Outcome, design, outcomes
from advisor.advice.rulebook import EVIDENCE
from advisor.evidence.simulation import Simulation
from advisor.numerics.parallel import Workers, one_thread
from advisor.specs.files import write_whole
from advisor.specs.running import Monitor

HEAD = "# Made by `python -m advisor.evidence` from scenarios.yaml. docs/evidence.md says what the figures mean.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the scenarios whose names hold one of these")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--store", type=Path, default=Path(".evidence"), help="delete it after changing a method")
    parser.add_argument("--methods", nargs="*", help="score only these beside each first choice")
    asked = parser.parse_args()
    simulation = Simulation(design(), asked.store, Workers(asked.jobs, asked.scheduler), Monitor())
    for scenario in design().scenarios:
        if any(word in scenario.id for word in asked.words or [""]):
            with one_thread():
                outcome = simulation.outcome(scenario, asked.methods)
            print(scenario.id, outcome.first, outcome.methods[outcome.first], "full", outcome.full.coverage, flush=True)
            _save(scenario.id, outcome)


def _save(name: str, outcome: Outcome) -> None:
    outcomes.cache_clear()
    found = {**outcomes(), name: outcome}
    ordered = {s.id: found[s.id].model_dump(exclude_defaults=True) for s in design().scenarios if s.id in found}
    body = yaml.safe_dump({"format": FORMAT, "outcomes": ordered}, sort_keys=False, default_flow_style=None, width=116)
    write_whole(EVIDENCE / "results.yaml", (HEAD + body).encode(), force=True)


if __name__ == "__main__":
    main()
