"""Penalised maximum likelihood for models that a sampler refits at every step."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from scipy.linalg import lapack

from advisor.numerics.arrays import Floats
from advisor.numerics.linear import solve

# A normal prior with standard deviation 2.5 on each standardised slope: little shrinkage, but a finite answer.
WEAK_RIDGE = 1 / 2.5**2
INTERCEPT_RIDGE = 1e-6
MOST_STEPS = 200


class NewtonFit(ABC):
    """Fitted again and again as the data change a little, each time from its last answer."""

    def __init__(self, theta: Floats, penalty: Floats) -> None:
        self.theta, self._penalty = theta, penalty
        self._factor: Floats | None = None

    def fit(self, x: Floats, weights: Floats, tolerance: float = 0.05) -> None:
        """Newton's method, which keeps using an old Hessian for as long as that makes quick progress.

        It stops when the step left is shorter than sqrt(tolerance) standard errors, and takes that step too.
        """
        value, gradient = self._objective(self.theta, x, weights)
        previous = np.inf
        for _ in range(MOST_STEPS):
            step = None if self._factor is None else solve(self._factor, gradient)
            if step is None or gradient @ step > max(previous / 2, tolerance):
                information = self._information(x, weights) + np.diag(self._penalty)
                self._factor = np.asarray(lapack.dpotrf(information, lower=True)[0])
                step = solve(self._factor, gradient)
            previous = float(gradient @ step)
            for _halving in range(40):
                trial_value, trial_gradient = self._objective(self.theta + step, x, weights)
                if trial_value >= value - 1e-9:
                    self.theta, value, gradient = self.theta + step, trial_value, trial_gradient
                    break
                step = step / 2
            else:
                return
            if previous < tolerance:
                return

    def unpenalised(self) -> Self:
        self._penalty = 0 * self._penalty
        return self

    def log_likelihood(self, theta: Floats, x: Floats) -> float:
        return self._likelihood(theta, x, np.ones(len(x)))[0]

    def information(self, x: Floats) -> Floats:
        return self._information(x, np.ones(len(x)))

    def _objective(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        value, gradient = self._likelihood(theta, x, weights)
        return value - float(self._penalty @ theta**2) / 2, gradient - self._penalty * theta

    @abstractmethod
    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        """The log-likelihood and its gradient."""

    @abstractmethod
    def _information(self, x: Floats, weights: Floats) -> Floats:
        """Minus the Hessian of the log-likelihood at the current parameters."""
