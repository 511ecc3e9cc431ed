"""Methods for rating items, compared on real answers: python -m tests.simulations.likert_comparison BFI.csv [RUNS].

The file is the bfi table of R's psych package, whose complete rows stand for the population. Each run samples 500 of
them and blanks 20% of four items in each scale, more often where the scale's first item is high.
"""

import sys
from itertools import combinations
from time import process_time

import numpy as np
import pandas as pd

import advisor
from advisor.missingness.amputation import with_holes

ROWS, COPIES = 500, 5
SCALES = {scale: [f"{scale}{number}" for number in range(1, 6)] for scale in "ACENO"}
REVERSED = ["A1", "C4", "C5", "E1", "E2", "O2", "O5"]
ITEMS = [item for items in SCALES.values() for item in items]
BLANKED = [item for items in SCALES.values() for item in items[1:]]
CHAINS = {"m": COPIES, "iterations": 5}
METHODS = {
    "person mean": {"method": "person-mean", "scales": {name: ", ".join(items) for name, items in SCALES.items()}},
    "matching": {"method": "mice", "column_models": dict.fromkeys(BLANKED, "matching"), **CHAINS},
    "ordinal chained equations": {"method": "mice", **CHAINS},
    "linear-by-linear": {"method": "linear-by-linear", **CHAINS},
}


def figures(frame):
    """Averages over the blanked items, and over the pairs of them that share a scale."""
    correlations, blanked = frame.corr(), frame[BLANKED]
    pairs = [correlations.loc[pair] for items in SCALES.values() for pair in combinations(items[1:], 2)]
    return np.array([blanked.mean().mean(), blanked.std().mean(), np.mean(pairs)])


def one_run(population, seed):
    rng = np.random.default_rng(seed)
    full = holed = population.sample(ROWS, replace=True, random_state=rng).reset_index(drop=True)
    for driver, *others in SCALES.values():
        for item in others:
            holed = with_holes(holed, item, 0.2, {driver: 1.0}, rng)
    yield "observed values", [*(figures(holed) - figures(full)), np.nan, np.nan, np.nan]
    for name, arguments in METHODS.items():
        started = process_time()
        result = advisor.impute(holed, seed=seed, yes=True, kinds=dict.fromkeys(ITEMS, "ordinal"), **arguments)
        seconds, covered = process_time() - started, np.nan
        copies = [result.completed(index)[ITEMS].astype(float) for index in range(result.m)]
        errors = np.mean([figures(copy) for copy in copies], axis=0) - figures(full)
        miss = np.sqrt(np.nanmean((sum(copies) / len(copies) - full).where(holed.isna()) ** 2))
        if result.m > 1:
            pooled = result.estimates.to_frame().loc[BLANKED]
            covered = population[BLANKED].mean().between(pooled.ci_low, pooled.ci_high).mean()
        yield name, [*errors, miss, covered, seconds]


if __name__ == "__main__":
    population = pd.read_csv(sys.argv[1])[ITEMS].dropna()
    population[REVERSED] = 7 - population[REVERSED]
    runs = int(sys.argv[2]) if sys.argv[2:] else 100
    columns = ["method", "mean", "sd", "correlation", "cell error", "coverage", "seconds"]
    rows = [[name, *found] for seed in range(1, runs + 1) for name, found in one_run(population, seed)]
    by_method = pd.DataFrame(rows, columns=columns).groupby("method", sort=False)
    for title, table in {"Averages": by_method.mean(), "Their Monte Carlo errors": by_method.sem()}.items():
        print(title, table.round(4).to_string(), sep="\n")
