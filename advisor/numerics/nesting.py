"""Rows nested in clusters, and the sums over each cluster that two-level models are built from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from advisor.numerics.arrays import Floats, Mask, Rows


@dataclass(frozen=True, eq=False)
class Nesting:
    of_row: Rows  # each row's cluster, numbered from 0 with every number in use

    @classmethod
    def of(cls, labels: Floats | Rows) -> "Nesting":
        return cls(np.unique(labels, return_inverse=True)[1])

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> Rows:
        return np.bincount(self.of_row)

    @cached_property
    def first_rows(self) -> Rows:
        return np.unique(self.of_row, return_index=True)[1]

    @cached_property
    def _adder(self) -> sparse.csc_array:
        rows = len(self.of_row)
        return sparse.csc_array((np.ones(rows), self.of_row, np.arange(rows + 1)), shape=(len(self), rows))

    def sums(self, values: Floats) -> Floats:
        """Of a vector, or of each column of a matrix."""
        return np.asarray(self._adder @ values)

    def means(self, matrix: Floats) -> Floats:
        return np.asarray(self.sums(matrix) / self.sizes[:, None])

    def products(self, left: Floats, right: Floats) -> Floats:
        """left' right within each cluster, as (clusters, left's columns, right's columns)."""
        return np.stack([self.sums(right * column[:, None]) for column in left.T], axis=1)

    def constant(self, matrix: Floats) -> Mask:
        """Which columns never vary within a cluster."""
        return np.asarray((matrix == matrix[self.first_rows][self.of_row]).all(axis=0))
