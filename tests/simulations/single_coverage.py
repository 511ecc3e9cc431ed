"""Bias and coverage of the single-imputation methods under MAR, with their default options.

python -m tests.simulations.single_coverage [METHOD ...] [--runs N] [--resamples N] [--help]
"""

import argparse
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy import special

import advisor
from advisor.advice.rulebook import built_in
from advisor.missingness.amputation import with_holes
from tests.simulation import score

NUMBERS = ["class-mean", "random-hot-deck", "sequential-hot-deck", "hierarchical-hot-deck"]
LINEAR = ["regression", "em", "stochastic-regression", "two-step"]
# Each outcome's formula, its estimate's name, and the methods tried on it.
OUTCOMES = {
    "linear": (lambda x, z, rng: 10 + 2 * x + z + rng.normal(0, 2, len(x)), "y", NUMBERS + LINEAR),
    "curved": (lambda x, z, rng: 10 + x**2 + z + rng.normal(size=len(x)), "y", NUMBERS + LINEAR),
    "skewed": (lambda x, z, rng: np.exp(0.5 * x + 0.3 * z + rng.normal(0, 0.5, len(x))), "y", NUMBERS + LINEAR),
    "count": (lambda x, z, rng: rng.poisson(np.exp(0.5 * x + 0.3 * z)) * 1.0, "y", NUMBERS + LINEAR),
    "item": (
        lambda x, z, rng: np.digitize(1.2 * x + 0.5 * z + rng.logistic(size=len(x)), [-2, -0.7, 0.7, 2]) + 1.0,
        "y",
        ["em", "ordinal-logistic", "hierarchical-hot-deck", "stochastic-regression"],
    ),
    "binary": (
        lambda x, z, rng: np.where(rng.random(len(x)) < special.expit(1.2 * x + 0.5 * z - 0.3), "yes", "no"),
        "y[yes]",
        ["logistic", "discriminant", "hierarchical-hot-deck", "two-step"],
    ),
    "nominal": (
        lambda x, z, rng: np.array(["city", "north", "south"])[
            (np.outer(x, [0, 1, 0]) + np.outer(z, [0, 0, 1.5]) + rng.gumbel(size=(len(x), 3))).argmax(axis=1)
        ],
        "y[north]",
        ["logistic", "discriminant", "hierarchical-hot-deck"],
    ),
}


def population(outcome, rng, rows):
    x, z, noise = rng.normal(size=(3, rows))
    group = rng.choice(["a", "b"], rows)
    return pd.DataFrame({"x": x, "z": z, "noise": noise, "group": group, "y": OUTCOMES[outcome][0](x, z, rng)})


def truth(outcome, slope):
    """The term's name and value in a million complete rows: y's mean, or its coefficient in x ~ y + z."""
    big, term = population(outcome, np.random.default_rng(0), 1_000_000), OUTCOMES[outcome][1]
    if not slope:
        return term, big.y.mean() if term == "y" else (big.y == term[2:-1]).mean()
    design = pd.get_dummies(big[["y", "z"]], prefix_sep="[T.", drop_first=True, dtype=float).assign(intercept=1.0)
    term = term.replace("[", "[T.")
    return term, np.linalg.lstsq(design, big.x)[0][design.columns.get_loc(term.rstrip("]"))]


def simulate(outcome, method, runs, rows=300, resamples=20, holes_in_predictor=False, slope=False):
    """Scores for the method and for the observed values alone. 30% of y is missing, more so at high x."""
    book, imputed, observed = built_in(), [], []
    purpose = {"model": "x ~ y + z", "one_file": True} if slope else {"end_use": "totals"}
    with patch.object(book, "settings", book.settings.but(bootstrap_replicates=resamples)):
        for seed in range(1, runs + 1):
            rng = np.random.default_rng(seed)
            frame = with_holes(population(outcome, rng, rows), "y", 0.3, {"x": 1.0}, rng)
            if holes_in_predictor:
                frame = with_holes(frame, "z", 0.2, {"x": -0.5}, rng)
            result = advisor.impute(frame, method=method, seed=seed, yes=True, **purpose)
            imputed.append(result.estimates.to_frame())
            observed.append(result.complete_case.to_frame())
    term, true = truth(outcome, slope)
    return score(imputed, term, true), score(observed, term, true)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*")
    parser.add_argument("--outcomes", nargs="+", default=list(OUTCOMES), choices=OUTCOMES)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--resamples", type=int, default=200)
    parser.add_argument("--holes-in-predictor", action="store_true")
    parser.add_argument("--slope", action="store_true", help="score a coefficient of x ~ y + z, not a mean")
    given = parser.parse_args()
    print("bias in standard deviations and coverage: for the method, and for complete cases")
    for outcome in given.outcomes:
        for method in given.methods or OUTCOMES[outcome][2]:
            ours, complete = simulate(
                outcome, method, given.runs, given.rows, given.resamples, given.holes_in_predictor, given.slope
            )
            figures = f"{ours.bias:7.2f}{ours.coverage:7.1%}{complete.bias:9.2f}{complete.coverage:7.1%}"
            print(f"{outcome:9}{method:23}{figures}", flush=True)
