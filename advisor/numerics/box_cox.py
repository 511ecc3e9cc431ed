"""The Box-Cox transformation, (y^p - 1) / p or log y at p = 0, and the way back (Scheffer 3.3.1)."""

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats
from advisor.numerics.linear import without_redundant

# Below zero the retransformed value has no mean.
POWERS = np.linspace(0, 2, 41)
ROUND_POWERS = np.array([1.0, 0.5, 0.0])  # as it is, its square root and its log
QUADRATURE_POINTS = 24


def unit_of(positive: Floats) -> float:
    """The geometric mean. In this unit the Jacobian is 1, so the likelihood goes by the residual squares alone."""
    return float(np.exp(np.log(positive).mean()))


def residual_squares(y: Floats, x: Floats, powers: Floats) -> Floats:
    """Of the regression on `x` of each power of `y`."""
    transformed, x = special.boxcox((y / unit_of(y))[:, None], powers), without_redundant(x)
    return np.asarray(((transformed - x @ np.linalg.solve(x.T @ x, x.T @ transformed)) ** 2).sum(axis=0))


def best_power(y: Floats, x: Floats, powers: Floats = POWERS) -> float:
    """The power with the highest likelihood in a normal regression of the transformed `y` on `x`."""
    return float(powers[residual_squares(y, x, powers).argmin()])


def inverse(z: Floats, power: float) -> Floats:
    """Values below the image of zero come back as zero."""
    return np.asarray(np.exp(z) if power == 0 else np.maximum(1 + power * z, 0) ** (1 / power))


def retransformed_mean(mean: Floats, variance: Floats, power: float) -> Floats:
    """The mean of y when its transform is normal. Inverting `mean` alone would give the median.

    At power 0 this is exp(mean) exp(variance / 2). Elsewhere the usual correction factor is its second-order expansion.
    """
    nodes, weights = special.roots_hermitenorm(QUADRATURE_POINTS)
    return np.asarray(inverse(mean[:, None] + np.sqrt(variance)[:, None] * nodes, power) @ weights / weights.sum())
