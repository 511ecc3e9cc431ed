"""Zhou's (2006) chapter 4 study, through the product: python -m tests.simulations.zhou [RUNS]."""

import sys

import numpy as np
import pandas as pd

import advisor

SHARES = np.linspace(0.05, 0.14, 10)
MISSING = np.array([0.25, 0.35, 0.4, 0.45, 0.53, 0.51, 0.2, 0.29, 0.1, 0.29])
TRUTH = 0.095


def establishments(rng):
    """The full table, and the one with holes."""
    stratum = np.repeat(np.arange(10), 100)
    staff = rng.normal(100, 20, len(stratum)).round().clip(1).astype(int)
    full = pd.DataFrame({"band": [f"s{h}" for h in stratum], "staff": staff, "y": rng.binomial(staff, SHARES[stratum])})
    return full, full.assign(y=full.y.mask(rng.random(len(full)) < MISSING[stratum]))


def share(frame):
    """The mean of the strata's ratios, and its variance if every value is taken as observed."""
    stratum, y, staff = pd.factorize(frame.band)[0], frame.y.to_numpy(float), frame.staff.to_numpy(float)
    totals = np.bincount(stratum, staff)
    ratios = np.bincount(stratum, y) / totals
    variances = np.bincount(stratum, (y - ratios[stratum] * staff) ** 2) / totals**2
    return pd.Series({"share": ratios.mean()}), np.array([[variances.sum() / 100]])


def one_run(seed):
    full, holed = establishments(np.random.default_rng(seed))
    means = advisor.impute(holed, method="class-mean", options={"classes": "band"}, yes=True).completed()
    found = {}
    for name, frame in {"full data": full, "deletion": holed.dropna(), "stratum means": means}.items():
        estimate, variance = share(frame)
        found[name] = estimate.iloc[0], np.sqrt(variance[0, 0]), 1.96 * np.sqrt(variance[0, 0])
    pooled = advisor.impute(holed, method="mice", m=10, seed=seed, yes=True).fit(share).to_frame().iloc[0]
    return found | {"mice": (pooled.estimate, pooled.std_error, pooled.ci_high - pooled.estimate)}


def simulate(runs):
    found, rows = [one_run(seed) for seed in range(runs)], {}
    for name in found[0]:
        estimate, error, half = np.array([run[name] for run in found]).T
        covered = np.mean(np.abs(estimate - TRUTH) <= half)
        rows[name] = {"mean": estimate.mean(), "sd": estimate.std(ddof=1), "se": error.mean(), "coverage": covered}
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    print(simulate(int(sys.argv[1]) if sys.argv[1:] else 1000).round(5))
