"""Standard errors for maximum likelihood with holes, from the observed information (Scheffer 3.5.2).

The parameters are the means, then the upper triangle of the covariance matrix by rows. For a row, let K be the inverse
of the covariance of its observed cells, padded with zeros, and u = K (x - mean). With E and F the derivatives of the
covariance by two parameters, the row adds K to the means' block, K E u to the mixed block, and
tr(E K F (u u' - K / 2)) to the covariances' block.
"""

from collections.abc import Callable

import numpy as np

from advisor.numerics.arrays import Floats, distinct_rows
from advisor.numerics.em import NormalFit

PATTERNS_AT_ONCE = 256
UNDETERMINED = 1e-7  # the information per row below which the data say nothing about a direction


def observed_information(values: Floats, fit: NormalFit, check: Callable[[], None]) -> Floats:
    width = values.shape[1]
    patterns, which, counts = distinct_rows(~np.isnan(values))
    by_pattern = np.split(np.nan_to_num(values - fit.mean)[which.argsort(kind="stable")], counts.cumsum()[:-1])
    means, mixed, covariances = np.zeros((width, width)), np.zeros((width**2, width)), np.zeros((width**2, width**2))
    for start in range(0, len(patterns), PATTERNS_AT_ONCE):
        check()
        batch = slice(start, start + PATTERNS_AT_ONCE)
        seen = patterns[batch, :, None] & patterns[batch, None, :]
        inverses = np.linalg.inv(np.where(seen, fit.covariance, np.eye(width))) * seen
        pulls = [rows @ inverse for rows, inverse in zip(by_pattern[batch], inverses, strict=True)]
        totals, flat = counts[batch, None, None] * inverses, inverses.reshape(len(pulls), -1)
        means += totals.sum(axis=0)
        mixed += flat.T @ np.array([u.sum(axis=0) for u in pulls])
        covariances += flat.T @ (np.array([u.T @ u for u in pulls]) - totals / 2).reshape(len(pulls), -1)
    mixed = _fold(mixed.reshape((width,) * 3))
    covariances = _fold(_fold(covariances.reshape((width,) * 4).transpose(3, 0, 1, 2)).transpose(2, 0, 1))
    return np.block([[means, mixed], [mixed.T, covariances]])


def regression_from(fit: NormalFit, predictors: int, origin: Floats) -> tuple[Floats, Floats]:
    """The regression of column `predictors` on those before it, and its derivatives by the parameters.

    The intercept comes first, and is the prediction for columns measured from `origin`.
    """
    width, mean = len(fit.mean), fit.mean - origin
    solver = np.zeros((predictors, width))
    solver[:, :predictors] = np.linalg.inv(fit.covariance[:predictors, :predictors])
    slopes = solver @ fit.covariance[predictors]
    residual = np.concatenate([-slopes, [1.0], np.zeros(width - predictors - 1)])
    by_slopes = np.hstack([np.zeros((predictors, width)), _fold(solver[:, :, None] * residual)])
    by_intercept = np.pad(residual, (0, by_slopes.shape[1] - width)) - mean[:predictors] @ by_slopes
    return np.concatenate([[residual @ mean], slopes]), np.vstack([by_intercept, by_slopes])


def delta_errors(information: Floats, derivatives: Floats, rows: int) -> Floats:
    """Infinite for an estimate that depends on something which the data leave undetermined."""
    sizes, directions = np.linalg.eigh(information)
    along, known = (derivatives @ directions) ** 2, sizes > UNDETERMINED * rows
    determined = along[:, ~known].sum(axis=1) <= UNDETERMINED * along.sum(axis=1)
    return np.where(determined, np.sqrt(along[:, known] @ (1 / sizes[known])), np.inf)


def _fold(array: Floats) -> Floats:
    """From derivatives by each entry of a matrix, in the last two axes, to those by a symmetric one's triangle."""
    first, second = np.triu_indices(array.shape[-1])
    return np.asarray((array[..., first, second] + array[..., second, first]) / (1 + (first == second)))
