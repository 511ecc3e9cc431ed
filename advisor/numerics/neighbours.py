"""Nearest donors by squared distance, found a block of rows at a time so that memory stays bounded."""

from collections.abc import Callable, Iterator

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
    chosen = np.full(wants.shape, -1)
    barred = np.where(has.T, 0.0, np.inf)
    across = np.ascontiguousarray(points.T)
    for block in _blocks(len(queries), len(points)):
        check()
        distances, waiting = queries[block] @ across, wants[block].copy()
        rows = np.arange(len(distances))
        # One search usually serves every hole in a row. It is repeated only for the columns that its donor lacks too.
        while len(rows):
            narrowed = distances if len(rows) == len(distances) else distances[rows]
            donors = _smallest(narrowed, rng)
            served = waiting[rows] & has[donors]
            chosen[block][rows] = np.where(served, donors[:, None], chosen[block][rows])
            waiting[rows] &= ~served
            left = waiting[rows].any(axis=1)
            rows = rows[left]
            for row in rows:
                distances[row] += barred[waiting[row]].min(axis=0)
    return chosen


def _blocks(queries: int, points: int) -> Iterator[slice]:
    size = max(BLOCK_CELLS // points, 1)
    return (slice(start, start + size) for start in range(0, queries, size))


def _smallest(distances: Floats, rng: np.random.Generator) -> Rows:
    best = distances.argmin(axis=1)
    for row, (line, at) in enumerate(zip(distances, best, strict=True)):
        close = line <= line[at] + TIE
        if (ties := np.count_nonzero(close)) > 1:
            best[row] = np.flatnonzero(close)[rng.integers(ties)]
    return np.asarray(best)
