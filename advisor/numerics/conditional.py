"""The missing part of each row given its observed part, under a multivariate normal model.

With precision matrix K and centred data, the missing block has covariance inv(K_mm) and mean -inv(K_mm) K_mo x_o,
so each solve is only as large as the number of cells that a row lacks.
"""

from dataclasses import dataclass

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows, distinct_rows

SHARED_SOLVE_FROM = 200  # a pattern that covers this many cells is solved once for all its rows


@dataclass(frozen=True)
class _Batch:
    """Rows with the same number of holes, in groups: either one group that shares a pattern, or a group for each."""

    rows: Rows  # (groups, rows)
    cells: Rows  # (groups, rows, holes), into the flattened data
    block: Rows  # (patterns, holes, holes), into the flattened precision matrix
    pattern: Rows  # of each group


class Conditionals:
    """Prepared once for a pattern of holes, then used for any parameters."""

    def __init__(self, missing: Mask) -> None:
        width = missing.shape[1]
        patterns, which, counts = distinct_rows(missing)
        sizes = patterns.sum(axis=1)
        shared = counts * sizes >= SHARED_SOLVE_FROM
        groups = [np.flatnonzero(which == pattern)[None, :] for pattern in np.flatnonzero(shared)]
        alone = np.where(shared[which], 0, sizes[which])
        groups += [np.flatnonzero(alone == size)[:, None] for size in np.unique(alone[alone > 0])]
        self._batches = []
        for rows in groups:
            own, pattern = np.unique(which[rows[:, 0]], return_inverse=True)
            columns = np.nonzero(patterns[own])[1].reshape(len(own), -1)
            cells = rows[:, :, None] * width + columns[pattern, None, :]
            self._batches.append(_Batch(rows, cells, columns[:, :, None] * width + columns[:, None, :], pattern))

    def expect(self, centred: Floats, precision: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
        """The data with expected values in the holes, and the weighted sum over rows of the conditional covariances.

        `centred` holds zeros in its holes, and may be overwritten.
        """
        pull = (centred @ -precision).ravel()
        filled = np.ascontiguousarray(centred)
        leftover = np.zeros(precision.size)
        for batch in self._batches:
            covariance = _inverses(precision.ravel()[batch.block])
            filled.ravel()[batch.cells] = pull[batch.cells] @ covariance[batch.pattern]
            of_groups = None if weights is None else weights[batch.rows].mean(axis=1)
            covariance *= batch.rows.shape[1] * np.bincount(batch.pattern, of_groups)[:, None, None]
            leftover += np.bincount(batch.block.ravel(), covariance.ravel(), precision.size)
        return filled, leftover.reshape(precision.shape)

    def draw(self, centred: Floats, precision: Floats, rng: np.random.Generator) -> Floats:
        """The data with a random draw in the holes. `centred` holds zeros in them, and may be overwritten."""
        pull = (centred @ precision).ravel()
        filled = np.ascontiguousarray(centred)
        for batch in self._batches:
            block = precision.ravel()[batch.block]
            # Noise with covariance K_mm, passed through inv(K_mm), has covariance inv(K_mm).
            noise = rng.standard_normal(batch.cells.shape) @ np.linalg.cholesky(block).mT[batch.pattern]
            filled.ravel()[batch.cells] = (noise - pull[batch.cells]) @ np.linalg.inv(block)[batch.pattern]
        return filled


def _inverses(blocks: Floats) -> Floats:
    """Of positive definite matrices. Many small ones are swept all at once, which beats a library call for each."""
    count, size, _ = blocks.shape
    if count < 10 * size**2:
        return np.asarray(np.linalg.inv(blocks), np.float64)
    swept = blocks.transpose(1, 2, 0).copy()
    for j in range(size):
        column, pivot = swept[j].copy(), 1 / swept[j, j]
        scaled = column * pivot
        swept -= column[:, None] * scaled
        swept[j] = swept[:, j] = scaled
        swept[j, j] = -pivot
    return np.ascontiguousarray(-swept.transpose(2, 0, 1))
