"""Restricted cubic splines: cubic between the knots and straight beyond them."""

import numpy as np

from advisor.numerics.arrays import Floats

KNOTS = (0.05, 0.275, 0.5, 0.725, 0.95)  # as quantiles


def curved_columns(values: Floats, sample: Floats) -> Floats:
    """What a spline adds to the straight line in `values`. Nothing, if `sample` has too few different values."""
    knots = np.unique(np.quantile(sample, KNOTS, method="nearest"))
    if len(knots) < 3:
        return np.empty((len(values), 0))
    cubes = np.maximum(values[:, None] - knots, 0) ** 3
    slopes = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.asarray((slopes[:, :-1] - slopes[:, -1:]) / (knots[-1] - knots[0]))
