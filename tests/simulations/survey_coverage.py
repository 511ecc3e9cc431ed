"""Bias and coverage in samples from a finite population, under an informative stratified two-stage design.

python -m tests.simulations.survey_coverage SCENARIO RUNS
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import advisor
from tests.methods.survey.frames import people, population_file, surveyed

ITEMS = {"items": ["spending"], "level": -1.3}
TOTALS = {"analysis": "totals", "of": ["spending"]}


def scenarios(folder):
    """How each sample is drawn and loses its values, and what is asked. Nothing else departs from the defaults."""
    raking = {"options": {"table": population_file(folder, "age_group", "sex")}}
    return {
        "unit": ({"units": True}, TOTALS),
        "unit-raked": ({"units": True}, TOTALS | raking),
        "item": (ITEMS, TOTALS),
        "item-once": (ITEMS, TOTALS | {"end_use": "totals", "one_file": "yes"}),
        "item-small-units": (ITEMS | {"districts": 20, "each": 10}, TOTALS),
        "both": (ITEMS | {"units": True, "level": -2.3}, TOTALS),
    }


def main(name, runs):
    truth = {"spending": people().spending.mean(), "total spending": people().spending.sum()}
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        sampling, options = scenarios(Path(folder))[name]
        for seed in range(runs):
            frame = surveyed(seed, **sampling)
            result = advisor.impute(frame, yes=True, seed=seed, **options)
            for label, estimates in ((result.method, result.estimates), ("complete cases", result.complete_case)):
                for term, row in estimates.to_frame().iterrows():
                    error, covered = row.estimate / truth[term] - 1, row.ci_low < truth[term] < row.ci_high
                    rows.append((term, label, 100 * error, 100 * row.std_error / truth[term], 100.0 * covered))
    groups = pd.DataFrame(rows, columns=["term", "method", "error", "se", "covered"]).groupby(["term", "method"])
    summary = {
        "runs": groups.size(),
        "bias %": groups.error.mean(),
        "its error": groups.error.sem(),
        "spread %": groups.error.std(),
        "std error %": groups.se.apply(lambda se: np.sqrt((se**2).mean())),
        "coverage %": groups.covered.mean(),
    }
    print(name, pd.DataFrame(summary).round(2).to_string(), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
