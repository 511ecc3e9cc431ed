"""Robust standard errors for estimating equations, from how far each cluster moves the coefficients.

The squares of those moves add up to the sandwich estimate less its downward bias, which few clusters or large weights
make severe (Mancl and DeRouen 2001).
"""

import numpy as np

from advisor.numerics.arrays import Floats
from advisor.numerics.nesting import Nesting

BATCH_CELLS = 2_000_000
LEAST_SHARE = 1e-10  # of the information's determinant that must remain without any one cluster


class LoneCluster(np.linalg.LinAlgError):
    """One cluster alone determines some coefficient, so no robust error exists."""


def shared_part(slope_totals: Floats, nesting: Nesting, correlation: float) -> Floats:
    """The inverse of an exchangeable correlation matrix is a multiple of I - c 11'. This is c 1'D for each cluster."""
    return np.asarray(slope_totals * (correlation / (1 + (nesting.sizes - 1) * correlation))[:, None])


def cluster_moves(slopes: Floats, residuals: Floats, nesting: Nesting, correlation: float = 0.0) -> Floats:
    """A row for each cluster. The residuals and their `slopes` D are scaled to a working variance of 1."""
    slope_totals = nesting.sums(slopes)
    shared = shared_part(slope_totals, nesting, correlation)
    information = slopes.T @ slopes - shared.T @ slope_totals
    scores = nesting.sums(slopes * residuals[:, None]) - shared * nesting.sums(residuals)[:, None]
    moves, batch = np.empty_like(scores), max(BATCH_CELLS // slopes.shape[1] ** 2, 1)
    for first in range(0, len(nesting), batch):
        part, rows = slice(first, first + batch), np.flatnonzero(nesting.of_row // batch == first // batch)
        own = Nesting(nesting.of_row[rows] - first).products(slopes[rows], slopes[rows])
        others = information - own + shared[part, :, None] * slope_totals[part, None, :]
        if (np.linalg.slogdet(others)[1] - np.linalg.slogdet(information)[1]).min() < np.log(LEAST_SHARE):
            raise LoneCluster
        moves[part] = np.linalg.solve(others, scores[part, :, None])[:, :, 0]
    return moves


def sandwich_df(moves: Floats, most: float) -> Floats:
    """Satterthwaite's degrees of freedom for each column's sum of squares, few if a few clusters make up most of it."""
    squares = moves**2
    return np.asarray((2 * squares.sum(axis=0) ** 2 / (len(squares) * squares.var(axis=0))).clip(1, max(most, 1)))
