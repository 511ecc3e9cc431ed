"""A smooth density for standardised residuals, whose log is a quadratic spline. Without knots it is the normal."""

import numpy as np

from advisor.numerics.arrays import Floats
from advisor.numerics.newton import INTERCEPT_RIDGE, NewtonFit

KNOTS = (-1.5, -0.5, 0.5, 1.5)
REACH = 5.0  # the density covers this many standard deviations, and half as many beyond the furthest residual
BEND_RIDGE = 1 / 5**2  # weak enough to let the density end abruptly, as that of a bounded number does
GRID_POINTS = 200


class SplineDensity(NewtonFit):
    def __init__(self, residuals: Floats, weights: Floats, knots: tuple[float, ...]) -> None:
        self._knots = knots
        self.low, self.high = min(-REACH, residuals.min() - REACH / 2), max(REACH, residuals.max() + REACH / 2)
        self._grid = self._basis(np.linspace(self.low, self.high, GRID_POINTS))
        flat = np.zeros(len(knots))
        super().__init__(np.r_[0.0, -0.5, flat], np.r_[INTERCEPT_RIDGE, INTERCEPT_RIDGE, flat + BEND_RIDGE])
        self.fit(self._basis(residuals), weights)

    def log_ratio(self, points: Floats) -> Floats:
        """The log of the density over that of a uniform draw between `low` and `high`."""
        return np.asarray(self._basis(points) @ self.theta - self._chances(self.theta)[1] + np.log(GRID_POINTS - 1))

    def _basis(self, z: Floats) -> Floats:
        beyond = (np.maximum(np.sign(knot) * (z - knot), 0) for knot in self._knots)
        return np.stack([z, z * z, *(part * part for part in beyond)], axis=-1)

    def _chances(self, theta: Floats) -> tuple[Floats, float]:
        scores = self._grid @ theta
        heights = np.exp(scores - scores.max())
        return heights / heights.sum(), float(scores.max() + np.log(heights.sum()))

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        (chances, log_total), sums, rows = self._chances(theta), weights @ x, weights.sum()
        return float(sums @ theta - rows * log_total), sums - rows * (chances @ self._grid)

    def _information(self, x: Floats, weights: Floats) -> Floats:
        chances = self._chances(self.theta)[0]
        centred = self._grid - chances @ self._grid
        return np.asarray(weights.sum() * (centred.T * chances) @ centred)
