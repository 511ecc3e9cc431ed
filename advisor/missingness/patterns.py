"""Which cells are missing together (van Buuren 2018, section 4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from advisor.numerics.arrays import Floats, Mask, distinct_rows
from advisor.tables.column import Column


@dataclass(frozen=True)
class Pattern:
    missing: tuple[str, ...]
    count: int


class Patterns:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.names = [column.name for column in columns]
        masks, _, counts = distinct_rows(np.array([column.holes for column in columns]).T)
        order = np.argsort(-counts, kind="stable")
        self.masks: Mask = masks[order]
        self.counts = counts[order]

    def __len__(self) -> int:
        return len(self.counts)

    def commonest(self, limit: int | None = None) -> list[Pattern]:
        pairs = zip(self.masks[:limit], self.counts[:limit].tolist(), strict=True)
        return [Pattern(tuple(compress(self.names, mask)), count) for mask, count in pairs]

    @property
    def rows_by_holes(self) -> dict[int, int]:
        """How many rows lack no value, one value, two, and so on."""
        rows = np.bincount(self.masks.sum(axis=1), self.counts)
        return {holes: int(count) for holes, count in enumerate(rows) if count}

    @property
    def monotone(self) -> bool:
        """Whether the columns can be ordered so that a row lacking one lacks all that follow."""
        ordered = self.masks[:, np.argsort(self.counts @ self.masks, kind="stable")]
        return bool((ordered[:, :-1] <= ordered[:, 1:]).all())

    def flux(self) -> tuple[Floats, Floats]:
        """Influx: how well a column's holes are backed by other values. Outflux: how well it backs others' holes."""
        missing_per_row = self.masks.sum(axis=1) * self.counts
        observed_per_row = (~self.masks).sum(axis=1) * self.counts
        influx = observed_per_row @ self.masks / max(observed_per_row.sum(), 1)
        return influx, missing_per_row @ ~self.masks / max(missing_per_row.sum(), 1)

    def incomplete_rows(self, names: Sequence[str]) -> int:
        return int(self.counts[self.masks[:, np.isin(self.names, names)].any(axis=1)].sum())

    def overlap(self, names: Sequence[str]) -> Floats:
        """For each pair of columns, the rows that lack both as a share of those that lack either."""
        masks = self.masks[:, [self.names.index(name) for name in names]] * 1.0
        both = (masks.T * self.counts) @ masks
        return np.asarray(both / np.maximum(np.add.outer(both.diagonal(), both.diagonal()) - both, 1))
