"""The likelihood of the outcome under the analysis model: the middle factor of a compatible imputation.

The model is fitted to the table as it is filled so far and its parameters are drawn. The result gives the
log-likelihood of chosen rows as a function of their design.
"""

from collections.abc import Callable

import numpy as np

from advisor.numerics import categorical
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights
from advisor.numerics.counts import NegativeBinomial
from advisor.numerics.cox import ProportionalHazards
from advisor.numerics.density import KNOTS, ShapedRegression
from advisor.numerics.newton import WEAK_RIDGE

Likelihood = Callable[[Floats, Rows], Floats]  # (candidates, rows, design) and the rows give (candidates, rows)
FEW_VALUES = 10  # the residuals of an outcome with no more have no smooth density to estimate
CATEGORICAL: dict[str, type[categorical.CategoricalFit]] = {
    "logistic": categorical.Multinomial,
    "multinomial": categorical.Multinomial,
    "ordinal": categorical.ProportionalOdds,
}
FAMILIES = ("linear", "poisson", "cox", *CATEGORICAL)


def fitted(family: str, design: Floats, y: Floats, proper: bool, rng: np.random.Generator) -> Likelihood:
    points, codes = np.unique(y, return_inverse=True)
    if family == "linear":
        # The errors may have any shape. Normal ones would blame the covariate for every outlying outcome.
        y = (y - y.mean()) / (y.std() or 1.0)
        line = ShapedRegression(design, y, proper, rng, KNOTS if len(points) > FEW_VALUES else ())
        return lambda candidates, rows: line.density.log_ratio((y[rows] - candidates @ line.coefficients) / line.sigma)
    weights = bootstrap_weights(len(y), rng, proper)
    if family == "poisson":
        # The analysis allows for extra spread, so the imputation must too.
        counts = NegativeBinomial(y, design.shape[1])
        counts.fit(design, weights)
        return lambda candidates, rows: counts.log_density(y[rows], candidates @ counts.theta)
    if family == "cox":
        # The outcome grows with the time, and is negative where there was no event (methods/survival.py).
        hazards = ProportionalHazards(np.abs(y), y > 0, design.shape[1], WEAK_RIDGE)
        hazards.fit(design, weights)
        baseline = hazards.baseline(design, weights)

        def survival(candidates: Floats, rows: Rows) -> Floats:
            linear = (candidates[..., 1:] @ hazards.theta).clip(max=300)
            return np.asarray((y[rows] > 0) * linear - baseline[rows] * np.exp(linear))

        return survival
    fit = CATEGORICAL[family](codes, design.shape[1])
    fit.fit(design, weights)

    def likelihood(candidates: Floats, rows: Rows) -> Floats:
        chances = fit.probabilities(candidates.reshape(-1, design.shape[1])).reshape(-1, *candidates.shape[:2])
        return np.asarray(np.log(np.take_along_axis(chances, codes[rows][None, None], axis=0)[0] + 1e-300))

    return likelihood
