"""How a table's rows were sampled: their weights, sampling units and strata, and who responded."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, Self

import numpy as np

from advisor.specs.running import Event
from advisor.tables.column import Floats, Mask, Rows

if TYPE_CHECKING:
    from advisor.tables.table import Table


class Adjustment(Protocol):
    """Weights that were themselves estimated from the sample."""

    @property
    def weights(self) -> Floats: ...

    def carried_back(self, influence: Floats) -> Floats:
        """Each row's influence per unit of its design weight, given that per unit of its adjusted weight."""

    def repeated(self, table: "Table") -> "Adjustment":
        """The same adjustment, made on a resample."""


@dataclass(frozen=True, eq=False)
class Survey:
    """The arrays describe the whole sample, and `rows` says which of its rows a table holds.

    So part of a table is analysed as a domain, in which a sampling unit without any row still counts.
    """

    design_weights: Floats  # zero in a row that stands for nobody
    units: Rows  # each row's sampling unit, numbered from 0 across all strata
    strata: Rows  # each unit's stratum, numbered from 0; each has at least two units
    responded: Mask  # false where a whole questionnaire is missing
    rows: Rows
    adjustment: Adjustment | None = None
    collapsed: bool = False  # strata with one unit were joined to others
    notes: tuple[Event, ...] = ()  # how awkward parts of the design were treated
    fault: str = ""  # why nothing can be estimated

    @classmethod
    def simple(cls, rows: int) -> Self:
        """A simple random sample."""
        each = np.arange(rows)
        return cls(np.ones(rows), each, np.zeros_like(each), each >= 0, each)

    @property
    def weights(self) -> Floats:
        """The weights that estimates use, for the table's rows."""
        return (self.adjustment.weights if self.adjustment else self.design_weights)[self.rows]

    def take(self, rows: Rows) -> Self:
        return replace(self, rows=self.rows[rows])

    def df(self, used: Mask) -> int:
        """The sampling units less the strata, of those that hold one of these rows."""
        present = self._present(used)
        return int(present.sum() - np.count_nonzero(np.bincount(self.strata[present])))

    def units_in(self, used: Mask) -> int:
        return int(self._present(used).sum())

    def _present(self, used: Mask) -> Mask:
        return np.bincount(self.units[self.rows[used]], minlength=len(self.strata)) > 0
