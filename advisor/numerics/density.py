"""Regression whose noise has a smooth density of any shape: its log is a quadratic spline, or without knots normal."""

import numpy as np

from advisor.numerics.arrays import Floats, bootstrap_weights
from advisor.numerics.linear import LinearFit
from advisor.numerics.newton import INTERCEPT_RIDGE, NewtonFit

KNOTS = (-1.5, -0.5, 0.5, 1.5)
REACH = 5.0  # the density covers this many standard deviations, and half as many beyond the furthest residual
BEND_RIDGE = 1 / 15**2  # weak enough to let the density end abruptly, as that of a bounded number does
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
        # Beyond its ends the spline could turn upwards, so there it falls away as a normal density does.
        inside = points.clip(self.low, self.high)
        logs = (self.theta[0] + self.theta[1] * inside) * inside - (points * points - inside * inside) / 2
        for bend, beyond in zip(self.theta[2:], self._beyond(inside), strict=True):
            logs += bend * beyond * beyond
        return np.asarray(logs - (self._chances(self.theta)[1] - np.log(GRID_POINTS - 1)))

    def _beyond(self, z: Floats) -> list[Floats]:
        return [np.maximum(z - knot if knot > 0 else knot - z, 0) for knot in self._knots]

    def _basis(self, z: Floats) -> Floats:
        return np.array([z, z * z, *(part * part for part in self._beyond(z))]).T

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


NORMAL = SplineDensity(np.array([-1.0, 1.0]), np.ones(2), ())


class ShapedRegression:
    """A least-squares line and spread, and the shape of the residuals. If `proper`, all three are drawn."""

    def __init__(
        self, x: Floats, y: Floats, proper: bool, rng: np.random.Generator, knots: tuple[float, ...] = KNOTS
    ) -> None:
        fit, weights = LinearFit.to(x, y), bootstrap_weights(len(y), rng, proper)
        self.coefficients, sigma = fit.draw(rng, proper)
        self.sigma = max(sigma, 1e-9)
        residuals = y - x @ fit.coefficients
        self.density = NORMAL
        if knots and fit.sigma > 1e-9 and _far_from_normal(residuals):
            self.density = SplineDensity(_standardised(residuals, weights), weights, knots)


def _standardised(values: Floats, weights: Floats) -> Floats:
    centred = values - weights @ values / len(values)
    return np.asarray(centred / np.sqrt(weights @ centred**2 / len(values)))


def _far_from_normal(residuals: Floats) -> bool:
    """Whether Jarque and Bera's test rejects normality at 1%. A shape fitted to mere noise would cost accuracy."""
    z = _standardised(residuals, np.ones(len(residuals)))
    skewness, kurtosis = (z * z) @ z / len(z), (z * z) @ (z * z) / len(z) - 3
    return bool(len(z) * (skewness**2 / 6 + kurtosis**2 / 24) > -2 * np.log(0.01))
