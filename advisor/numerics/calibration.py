"""Steps that adjust weights, each with what it does to the variance of later estimates.

A step multiplies the weights w by factors f that depend on parameters solved from a weighted estimating equation.
Linearising that equation shows that the total of z under the new weights varies as this does under the old:

    f z - u x'B + s'B,      B = inv(H) sum(w c x z)

with u, c, H and s as each step sets them. Steps in a row are undone from the last to the first.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.categorical import Multinomial

MOST_STEPS = 60
TOLERANCE = 1e-11  # of each total, as a share of it
PROPENSITY_RIDGE = 1e-3  # keeps the fit finite in a class where everybody responded


class Unreachable(ArithmeticError):
    """No positive weights give the totals asked for."""


@dataclass(frozen=True, eq=False)
class Step:
    factors: Floats
    x: Any  # dense or sparse
    residuals: Floats  # u
    slopes: Floats  # w c
    inverse: Floats  # of H
    shares: Floats | float = 0.0  # s

    def carried_back(self, influence: Floats) -> Floats:
        coefficients = self.inverse @ (self.x.T @ (self.slopes[:, None] * influence))
        level = (self.shares * coefficients.T).sum(axis=1)
        return np.asarray(self.factors[:, None] * influence - self.residuals[:, None] * (self.x @ coefficients) + level)


@dataclass(frozen=True, eq=False)
class Rescaled:
    """A step followed by the one factor that restores the sum of the weights."""

    step: Step
    weights: Floats  # before the step

    @property
    def _scale(self) -> float:
        return float(self.weights.sum() / (self.weights @ self.step.factors))

    @property
    def factors(self) -> Floats:
        return self._scale * self.step.factors

    def carried_back(self, influence: Floats) -> Floats:
        mean = (self.weights * self.factors) @ influence / self.weights.sum()
        return np.asarray(self._scale * self.step.carried_back(influence - mean) + mean)


def by_propensity(weights: Floats, responded: Mask, x: Floats) -> tuple[Rescaled, Floats]:
    """Respondents are weighted by the inverse of their chance in a weighted logistic regression, also returned."""
    scale = weights[weights > 0].mean()
    # statsmodels' fit does not survive separation, which one small class in a resample is enough to cause.
    fit = Multinomial(responded.astype(np.intp), x.shape[1], PROPENSITY_RIDGE)
    fit.fit(x, weights / scale, tolerance=1e-14)
    chances = fit.probabilities(x)[1]
    factors = responded / chances
    information = (x.T * (weights * chances * (1 - chances))) @ x + PROPENSITY_RIDGE * scale * np.eye(x.shape[1])
    step = Step(factors, x, responded - chances, weights * factors * (1 - chances), np.linalg.inv(information))
    return Rescaled(step, weights), chances


def calibrate(weights: Floats, start: Floats, x: sparse.csr_array, totals: Floats | None, shares: bool = False) -> Step:
    """Factors `start` exp(x'a) that give these totals of the indicators x: raking, or for one set of classes, ratios.

    Without `totals`, they are those of the old weights. `shares` are of the sum of the old weights.
    """
    target = x.T @ weights if totals is None else totals * (weights.sum() if shares else 1.0)
    factors = start * 1.0
    for _ in range(MOST_STEPS):
        reached = x.T @ (weights * factors)
        if not (reached > 0).all():
            break
        # The margins of a table overlap, so H is singular. Any generalised inverse gives the same weights.
        scale = np.outer(reached, reached) ** -0.5
        information = (x.T @ x.multiply((weights * factors)[:, None])).toarray()
        inverse = scale * np.linalg.pinv(scale * information, 1e-10, hermitian=True)
        if np.abs(reached / target - 1).max() < TOLERANCE:
            level = totals if shares and totals is not None else 0.0
            return Step(factors, x, factors - (totals is None), weights * factors, inverse, level)
        move = x @ (inverse @ (target - reached))
        factors = factors * np.exp(move / max(np.abs(move).max(), 1.0))
    raise Unreachable


def design_effect(weights: Floats) -> float:
    """Kish's: how many times the variance of a mean grows because these weights are unequal."""
    return float(len(weights) * (weights @ weights) / weights.sum() ** 2)
