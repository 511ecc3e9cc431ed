"""Generalised estimating equations with one correlation for every pair in a cluster (Liang and Zeger 1986).

The inverse of that correlation matrix is a multiple of I - c 11', so all clusters are handled at once. statsmodels' GEE
gives the same figures, a cluster at a time.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats
from advisor.numerics.nesting import Nesting

MOST_STEPS = 200
BATCH_CELLS = 2_000_000
HIGHEST_CORRELATION = 0.99
LEAST_SHARE = 1e-10  # of the information's determinant that must remain without any one cluster


@dataclass(frozen=True)
class MarginalFit:
    coefficients: Floats
    moves: Floats  # of the coefficients, when each cluster is left out
    correlation: float

    @property
    def covariance(self) -> Floats:
        """The sandwich with Mancl and DeRouen's (2001) correction."""
        return self.moves.T @ self.moves


class LoneCluster(np.linalg.LinAlgError):
    """One cluster alone determines some coefficient, so no robust error exists."""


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
        shared = slope_totals * (correlation / (1 + (sizes - 1) * correlation))[:, None]
        information = slopes.T @ slopes - shared.T @ slope_totals
        score = slopes.T @ residuals - shared.T @ totals
        step = np.linalg.solve(information, score)
        if abs(step @ score) < 1e-14 * squares / len(y):
            break
        coefficients = coefficients + step
    else:
        raise np.linalg.LinAlgError("the estimating equations did not settle")
    scores = nesting.sums(slopes * residuals[:, None]) - shared * totals[:, None]
    moves, batch = np.empty_like(scores), max(BATCH_CELLS // width**2, 1)
    for first in range(0, len(nesting), batch):
        part, rows = slice(first, first + batch), np.flatnonzero(nesting.of_row // batch == first // batch)
        own = Nesting(nesting.of_row[rows] - first).products(slopes[rows], slopes[rows])
        others = information - own + shared[part, :, None] * slope_totals[part, None, :]
        if (np.linalg.slogdet(others)[1] - np.linalg.slogdet(information)[1]).min() < np.log(LEAST_SHARE):
            raise LoneCluster
        moves[part] = np.linalg.solve(others, scores[part, :, None])[:, :, 0]
    return MarginalFit(coefficients, moves, correlation)


def _moments(family: str, linear: Floats) -> tuple[Floats, Floats]:
    if family == "logistic":
        return (mean := special.expit(linear)), mean * special.expit(-linear)
    if family == "poisson":
        return (mean := np.exp(linear)), mean
    return linear, np.ones(len(linear))
