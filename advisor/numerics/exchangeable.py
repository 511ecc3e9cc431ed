"""Generalised estimating equations with one correlation for every pair in a cluster (Liang and Zeger 1986).

All clusters are handled at once. statsmodels' GEE gives the same figures, a cluster at a time.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats
from advisor.numerics.nesting import Nesting
from advisor.numerics.sandwich import cluster_moves, shared_part

MOST_STEPS = 200
HIGHEST_CORRELATION = 0.99


@dataclass(frozen=True)
class MarginalFit:
    coefficients: Floats
    moves: Floats  # of the coefficients, when each cluster is left out
    correlation: float

    @property
    def covariance(self) -> Floats:
        """The sandwich with Mancl and DeRouen's (2001) correction."""
        return self.moves.T @ self.moves


def fit_exchangeable(
    y: Floats, x: Floats, nesting: Nesting, family: str, start: Floats, known: float | None = None
) -> MarginalFit:
    """The correlation is estimated unless it is `known`. Raises LinAlgError if the equations have no solution."""
    coefficients, sizes = start, nesting.sizes
    pairs, width = float(sizes @ (sizes - 1)) / 2, x.shape[1]
    for _ in range(MOST_STEPS):
        mean, variance = _moments(family, x @ coefficients)
        residuals, slopes = (y - mean) / np.sqrt(variance), x * np.sqrt(variance)[:, None]
        totals, slope_totals, squares = nesting.sums(residuals), nesting.sums(slopes), residuals @ residuals
        covariance = (totals @ totals - squares) / 2 / (pairs - width) if pairs > width else 0.0
        # A negative value can make the largest clusters' weights explode, and any value gives consistent estimates.
        correlation = float(np.clip(covariance / (squares / (len(y) - width)), 0, HIGHEST_CORRELATION))
        correlation = correlation if known is None else known
        shared = shared_part(slope_totals, nesting, correlation)
        information = slopes.T @ slopes - shared.T @ slope_totals
        score = slopes.T @ residuals - shared.T @ totals
        step = np.linalg.solve(information, score)
        if abs(step @ score) < 1e-14 * squares / len(y):
            break
        coefficients = coefficients + step
    else:
        raise np.linalg.LinAlgError("the estimating equations did not settle")
    return MarginalFit(coefficients, cluster_moves(slopes, residuals, nesting, correlation), correlation)


def _moments(family: str, linear: Floats) -> tuple[Floats, Floats]:
    if family == "logistic":
        return (mean := special.expit(linear)), mean * special.expit(-linear)
    if family == "poisson":
        return (mean := np.exp(linear)), mean
    return linear, np.ones(len(linear))
