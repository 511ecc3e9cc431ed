"""Nearest donors by squared distance, found a block of rows at a time so that memory stays bounded."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows

BLOCK_CELLS = 1_000_000  # distances held at once
TIE = 1e-10  # squared distances closer than this differ only by rounding


def nearest(
    queries: Floats, points: Floats, wants: Mask, has: Mask, rng: np.random.Generator, check: Callable[[], None]
) -> Rows:
    """For each query and each column that it `wants`, the nearest point that `has` the column; -1 elsewhere.

    The distance, up to a constant for each query, is `queries @ points.T`. Ties are broken afresh for every query.
    """
    chosen, barred = np.full(wants.shape, -1), np.where(has.T, 0.0, np.inf).copy()
    across, size = np.ascontiguousarray(points.T), max(BLOCK_CELLS // len(points), 1)
    block = np.empty((min(size, len(queries)), len(points)))
    for start in range(0, len(queries), size):
        check()
        part = queries[start : start + size]
        for row, distances in enumerate(np.matmul(part, across, out=block[: len(part)]), start):
            # One search usually serves every hole in a row. It is repeated only for the columns that its donor lacks.
            waiting = np.flatnonzero(wants[row])
            while len(waiting):
                donor = _smallest(distances, rng)
                chosen[row, waiting] = donor
                if len(waiting := waiting[~has[donor, waiting]]):
                    distances += reduce(np.minimum, (barred[column] for column in waiting))
    return chosen


def _smallest(distances: Floats, rng: np.random.Generator) -> int:
    ties = np.flatnonzero(distances <= distances.min() + TIE)
    return int(ties[rng.integers(len(ties)) if len(ties) > 1 else 0])
