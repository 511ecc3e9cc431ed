"""Forms for the covariance between one person's visits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.numerics.arrays import Floats
from advisor.numerics.differences import hessian

_STEP = 1e-20  # complex-step differentiation has no rounding error, so the step can be this small


@dataclass(frozen=True)
class Covariance:
    matrix: Callable[[NDArray[Any]], NDArray[Any]]  # from its parameters
    start: Floats
    linear: bool

    def slopes(self, theta: Floats) -> Floats:
        """The derivative of the flattened matrix, a row per parameter."""
        steps = theta + 1j * _STEP * np.eye(len(theta))
        return np.array([self.matrix(step).imag.ravel() / _STEP for step in steps])

    def curvature(self, theta: Floats, gradient: Floats) -> Floats:
        """What the form's own curvature adds to the Hessian of a function that has this gradient in the matrix."""
        return hessian(lambda at: self.slopes(at) @ gradient.ravel(), theta)


def covariance_form(name: str, variances: Floats) -> Covariance:
    """The named form, starting from these variances and no correlation."""
    size = len(variances)
    lag = np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    if name == "unstructured":
        place = np.zeros((size, size), dtype=np.intp)
        place[np.tril_indices(size)] = np.arange(size * (size + 1) // 2)
        place = np.maximum(place, place.T)
        return Covariance(lambda theta: theta[place], np.diag(variances)[np.tril_indices(size)], True)
    if name == "random-intercept":
        return Covariance(lambda theta: theta[0] + theta[1] * (lag == 0), np.array([0, variances.mean()]), True)

    def scaled(theta: NDArray[Any]) -> NDArray[Any]:
        by_lag = theta[size:] if name == "toeplitz" else np.cumprod(np.repeat(theta[size], size - 1))
        return np.asarray(np.outer(theta[:size], theta[:size]) * np.append(1, by_lag)[lag])

    return Covariance(scaled, np.append(np.sqrt(variances), np.zeros(size - 1 if name == "toeplitz" else 1)), False)
