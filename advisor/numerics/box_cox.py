"""The Box-Cox transformation, (y^p - 1) / p or log y at p = 0, and the way back (Scheffer 3.3.1)."""

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats

# Below zero the retransformed value has no mean.
POWERS = np.linspace(0, 2, 41)
QUADRATURE_POINTS = 24


def best_power(y: Floats, x: Floats) -> float:
    """The power with the highest likelihood in a normal regression of the transformed `y` on `x`."""
    # Dividing by the geometric mean makes the Jacobian 1, which leaves only the residual sum of squares.
    transformed = special.boxcox((y / np.exp(np.log(y).mean()))[:, None], POWERS)
    residuals = transformed - x @ np.linalg.lstsq(x, transformed, rcond=None)[0]
    return float(POWERS[(residuals**2).sum(axis=0).argmin()])


def inverse(z: Floats, power: float) -> Floats:
    """Values below the image of zero come back as zero."""
    return np.asarray(np.exp(z) if power == 0 else np.maximum(1 + power * z, 0) ** (1 / power))


def retransformed_mean(mean: Floats, variance: Floats, power: float) -> Floats:
    """The mean of y when its transform is normal. Inverting `mean` alone would give the median.

    At power 0 this is exp(mean) exp(variance / 2). Elsewhere the usual correction factor is its second-order expansion.
    """
    nodes, weights = special.roots_hermitenorm(QUADRATURE_POINTS)
    return np.asarray(inverse(mean[:, None] + np.sqrt(variance)[:, None] * nodes, power) @ weights / weights.sum())
