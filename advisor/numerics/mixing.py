"""Telling apart two classes that were observed mixed, given a separate sample of one of them."""

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats
from advisor.numerics.newton import INTERCEPT_RIDGE, NewtonFit

FAINT_RIDGE = 0.01  # gives a finite answer when no part of the mixture has the totals asked for


class Membership(NewtonFit):
    """Logistic chances of being in one class, chosen so that the class has given totals of each column of x.

    The first column is the intercept. The equations sum(weight * chance * x) = totals are the score of a concave
    function, so they have one solution.
    """

    def __init__(self, totals: Floats) -> None:
        super().__init__(np.zeros(len(totals)), np.r_[INTERCEPT_RIDGE, np.full(len(totals) - 1, FAINT_RIDGE)])
        self._totals = totals

    def chances(self, x: Floats) -> Floats:
        return np.asarray(special.expit(x @ self.theta))

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        scores = x @ theta
        value = self._totals @ theta - weights @ np.logaddexp(0, scores)
        return float(value), self._totals - (weights * special.expit(scores)) @ x

    def _information(self, x: Floats, weights: Floats) -> Floats:
        chances = self.chances(x)
        return np.asarray((x.T * (weights * chances * (1 - chances))) @ x)
