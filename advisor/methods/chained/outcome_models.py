"""The likelihood of the outcome and of the auxiliary columns: the other factors of a compatible imputation.

Each function fits its model to the table as it is filled so far, draws the parameters, and returns the log-likelihood
of chosen rows as a function of their design.
"""

from collections.abc import Callable

import numpy as np

from advisor.numerics import categorical
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights
from advisor.numerics.counts import NegativeBinomial
from advisor.numerics.density import ShapedRegression
from advisor.numerics.multivariate import MultivariateFit

Likelihood = Callable[[Floats, Rows], Floats]  # (candidates, rows, design) and the rows give (candidates, rows)
FLOOR = 1e-6  # keeps the covariance invertible when one column determines another
CATEGORICAL: dict[str, type[categorical.CategoricalFit]] = {
    "logistic": categorical.Multinomial,
    "multinomial": categorical.Multinomial,
    "ordinal": categorical.ProportionalOdds,
}
FAMILIES = ("linear", "poisson", *CATEGORICAL)


def normal(design: Floats, given: Floats, responses: Floats, proper: bool, rng: np.random.Generator) -> Likelihood:
    """Linear regression of several columns on the design and on `given`, with correlated normal errors."""
    x = np.hstack([design, given])
    fit = MultivariateFit.of(x, responses, ridge=FLOOR * len(x), shrinkage=FLOOR)
    coefficients, precision = fit.draw(rng) if proper else (fit.coefficients, fit.precision)
    slopes = coefficients[: design.shape[1]]
    pull, curvature = (responses - x @ coefficients) @ (precision @ slopes.T), slopes @ precision @ slopes.T

    def likelihood(candidates: Floats, rows: Rows) -> Floats:
        change = candidates - design[rows]
        return np.asarray(np.einsum("krd,krd->kr", change, pull[rows] - change @ (curvature / 2)))

    return likelihood


def shaped(design: Floats, y: Floats, proper: bool, rng: np.random.Generator) -> Likelihood:
    """Linear regression with errors of any shape. Normal ones would blame the covariate for every outlying outcome."""
    fit = ShapedRegression(design, y, proper, rng)
    return lambda candidates, rows: fit.density.log_ratio((y[rows] - candidates @ fit.coefficients) / fit.sigma)


def discrete(
    family: str, design: Floats, given: Floats, y: Floats, proper: bool, rng: np.random.Generator
) -> Likelihood:
    """Counts are negative binomial: the analysis allows for extra spread, so the imputation must too."""
    x, weights = np.hstack([design, given]), bootstrap_weights(len(y), rng, proper)

    def widened(candidates: Floats, rows: Rows) -> Floats:
        return np.dstack([candidates, np.tile(given[rows], (len(candidates), 1, 1))])

    if family == "poisson":
        counts = NegativeBinomial(y, x.shape[1])
        counts.fit(x, weights)
        return lambda candidates, rows: counts.log_density(y[rows], widened(candidates, rows) @ counts.theta)
    codes = np.unique(y, return_inverse=True)[1]
    fit = CATEGORICAL[family](codes, x.shape[1])
    fit.fit(x, weights)

    def likelihood(candidates: Floats, rows: Rows) -> Floats:
        chances = fit.probabilities(widened(candidates, rows).reshape(-1, x.shape[1])).reshape(
            -1, *candidates.shape[:2]
        )
        return np.asarray(np.log(np.take_along_axis(chances, codes[rows][None, None], axis=0)[0] + 1e-300))

    return likelihood
