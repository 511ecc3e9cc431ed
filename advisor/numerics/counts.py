"""Weighted negative binomial regression for use inside a sampler. The first column of `x` is the intercept."""

import numpy as np
from scipy import optimize, special

from advisor.numerics.arrays import Floats
from advisor.numerics.newton import INTERCEPT_RIDGE, WEAK_RIDGE, NewtonFit

SIZES = (1e-3, 1e6)  # at the upper limit the model is Poisson for all purposes
LARGEST_LOG_MEAN = 30.0


class NegativeBinomial(NewtonFit):
    """log E(y) = x'b and var(y) = E(y) + E(y)^2 / size."""

    def __init__(self, y: Floats, predictors: int, ridge: float = WEAK_RIDGE) -> None:
        self.y, self.size = y, 1.0
        slopes = np.zeros(predictors - 1)
        super().__init__(np.r_[np.log(y.mean() + 1e-9), slopes], np.r_[INTERCEPT_RIDGE, slopes + ridge])

    def fit(self, x: Floats, weights: Floats, tolerance: float = 0.05) -> None:
        """The slopes and the size are orthogonal, so two turns at each are enough."""
        counts, which = np.unique(self.y, return_inverse=True)
        totals = np.bincount(which, weights)

        def loss(log_size: float, means: Floats) -> float:
            size = np.exp(log_size)
            constant = totals @ (special.gammaln(counts + size) - special.gammaln(size) - counts * log_size)
            return float(weights @ ((self.y + size) * np.log1p(means / size)) - constant)

        for _ in range(2):
            super().fit(x, weights, tolerance)
            best = optimize.minimize_scalar(loss, bounds=np.log(SIZES), args=(self.means(x),), options={"xatol": 1e-3})
            self.size = float(np.exp(best.x))
        super().fit(x, weights, tolerance)

    def means(self, x: Floats) -> Floats:
        return np.asarray(np.exp(np.minimum(x @ self.theta, LARGEST_LOG_MEAN)))

    def draw(self, x: Floats, rng: np.random.Generator) -> Floats:
        return rng.poisson(rng.gamma(self.size, self.means(x) / self.size)).astype(np.float64)

    def log_density(self, y: Floats, linear: Floats) -> Floats:
        """Up to a term that does not involve the linear predictor."""
        return np.asarray(y * linear - (y + self.size) * np.logaddexp(0, linear - np.log(self.size)))

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        linear = x @ theta
        residuals = self.y - (self.y + self.size) * special.expit(linear - np.log(self.size))
        return float(weights @ self.log_density(self.y, linear)), (weights * residuals) @ x

    def _information(self, x: Floats, weights: Floats) -> Floats:
        share = special.expit(x @ self.theta - np.log(self.size))
        return np.asarray((x.T * (weights * (self.y + self.size) * share * (1 - share))) @ x)
