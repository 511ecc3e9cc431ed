"""Running a method on many seeded tables with a known truth."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

import advisor
from tests.simulation import score


@dataclass(frozen=True)
class Scenario:
    make: Callable  # takes a generator and a number of rows, and gives a table with holes
    truth: dict  # by term
    arguments: dict = field(default_factory=dict)  # for advisor.impute
    rows: int = 400

    def simulate(self, runs, **changes):
        """Scores by term, for the method and for complete cases."""
        imputed, observed = [], []
        for seed in range(1, runs + 1):
            frame = self.make(np.random.default_rng(seed), self.rows)
            result = advisor.impute(frame, seed=seed, yes=True, **(self.arguments | changes))
            imputed.append(result.estimates.to_frame())
            observed.append(result.complete_case.to_frame())
        return {term: (score(imputed, term, truth), score(observed, term, truth)) for term, truth in self.truth.items()}

    def estimate(self, rows, **changes):
        """The errors of the method and of complete cases on one large table, in the method's standard errors."""
        result = advisor.impute(self.make(np.random.default_rng(0), rows), yes=True, **(self.arguments | changes))
        ours, complete = (found.to_frame().loc[list(self.truth)] for found in (result.estimates, result.complete_case))
        return tuple((found.estimate - list(self.truth.values())) / ours.std_error for found in (ours, complete))


def main(scenarios):
    """Arguments: the number of runs, then the names of the scenarios to run, or none for all."""
    print("scenario and term, then bias in standard deviations and coverage: for the method, and for complete cases")
    for name in sys.argv[2:] or scenarios:
        for term, (ours, complete) in scenarios[name].simulate(int(sys.argv[1]) if sys.argv[1:] else 200).items():
            figures = f"{ours.bias:7.2f}{ours.coverage:7.1%}{complete.bias:9.2f}{complete.coverage:7.1%}"
            print(f"{name:22}{term:24}{figures}", flush=True)
