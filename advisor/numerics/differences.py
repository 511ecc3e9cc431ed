"""Second derivatives, from central differences of exact first ones."""

from collections.abc import Callable

import numpy as np

from advisor.numerics.arrays import Floats

STEP = 1e-5  # near the cube root of the rounding error, for parameters of about unit size


def hessian(gradient: Callable[[Floats], Floats], theta: Floats) -> Floats:
    slopes = np.array([gradient(theta + h) - gradient(theta - h) for h in STEP * np.eye(len(theta))]) / (2 * STEP)
    return np.asarray((slopes + slopes.T) / 2)
