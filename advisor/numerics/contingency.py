"""The saturated multinomial model: a free probability for every cell of the table (Scheffer 3.5.4 and 3.7.2)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows, distinct_rows, draw_by_scores

CANDIDATES_AT_ONCE = 200_000
MOST_EM_STEPS = 200


@dataclass(frozen=True, eq=False)
class Categories:
    """Columns of category numbers with holes. A column's levels beyond `drawable` are never given to a hole."""

    codes: Rows  # 0 in the holes
    missing: Mask
    levels: tuple[int, ...]
    drawable: tuple[int, ...]

    @cached_property
    def shares(self) -> list[Floats]:
        """Of each level, among a column's observed cells."""
        counts = (np.bincount(self.codes[~self.missing[:, j], j], minlength=k) for j, k in enumerate(self.levels))
        return [count / count.sum() for count in counts]

    @property
    def cells(self) -> int:
        return prod(self.levels)

    @property
    def completions(self) -> float:
        """In how many ways the rows can be completed, added over the rows."""
        return float(np.exp(np.minimum(self.missing @ np.log(self.drawable), 100)).sum())


@dataclass(frozen=True)
class Location:
    """Numbers that are normal about a mean set by the categories, and so say something about missing ones."""

    values: Floats
    coefficients: Floats  # of the categories' design
    precision: Floats


class Saturated:
    def __init__(self, data: Categories, prior: float) -> None:
        """The Dirichlet prior is worth `prior` rows per cell, spread as if the columns were independent."""
        self.data = data
        self.all_cells = np.indices(data.levels).reshape(len(data.levels), -1).T
        independent = np.prod([shares[self.all_cells[:, j]] for j, shares in enumerate(data.shares)], axis=0)
        self._prior = prior * data.cells * independent
        self._first_cell = self.cell_of(data.codes)
        self._patterns = []
        patterns, which, counts = distinct_rows(data.missing)
        for pattern, rows in zip(patterns, np.split(which.argsort(kind="stable"), counts.cumsum()[:-1]), strict=True):
            ways = np.indices(tuple(np.where(pattern, data.drawable, 1))).reshape(len(pattern), -1).T
            self._patterns.append((rows, self.cell_of(ways)))

    def cell_of(self, codes: Rows) -> Rows:
        return np.asarray(np.ravel_multi_index(tuple(codes.T), self.data.levels))

    def expected_counts(self, check: Callable[[], None] = lambda: None) -> Floats:
        """EM: share each row among the cells it could be in, in proportion to their counts, until nothing moves."""
        counts = np.ones(self.data.cells)
        for _ in range(MOST_EM_STEPS):
            check()
            previous, counts = counts + self._prior + 1e-300, np.zeros(len(counts))
            for _rows, cells in self._candidates():
                shares = previous[cells] / previous[cells].sum(axis=0)
                counts += np.bincount(cells.ravel(), shares.ravel(), len(counts))
            if np.abs(counts + self._prior - previous).max() < 1e-4:
                break
        return counts

    def draw_parameters(self, counts: Floats, rng: np.random.Generator) -> Floats:
        """The log of each cell's probability, up to a constant, from the Dirichlet posterior."""
        shape = counts + self._prior
        # A gamma variate with a small shape underflows, so it is drawn on the log scale.
        return np.asarray(np.log(rng.gamma(shape + 1)) - rng.standard_exponential(len(shape)) / (shape + 1e-12))

    def impute(self, log_chances: Floats, rng: np.random.Generator, location: Location | None = None) -> Rows:
        """Each row's missing categories, drawn together. `location` has a row of coefficients for every cell."""
        drawn = self._first_cell.copy()
        if location:
            weighted = location.coefficients @ location.precision
            log_chances = log_chances - (weighted * location.coefficients).sum(axis=1) / 2
        for rows, cells in self._candidates():
            if len(cells) > 1:
                scores = log_chances[cells]
                if location:
                    scores += np.einsum("crq,rq->cr", weighted[cells], location.values[rows])
                drawn[rows] = cells[draw_by_scores(scores, rng), np.arange(len(rows))]
        return np.asarray(self.all_cells[drawn])

    def _candidates(self) -> Iterator[tuple[Rows, Rows]]:
        """Batches of rows, with the cells that each could be in as (ways, rows)."""
        for rows, offsets in self._patterns:
            size = max(CANDIDATES_AT_ONCE // len(offsets), 1)
            for start in range(0, len(rows), size):
                yield rows[start : start + size], offsets[:, None] + self._first_cell[rows[start : start + size]]
