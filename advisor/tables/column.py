"""One column: its kind, its values as numbers, and the status of each cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from advisor.specs.setup import Kind, Role

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

CATEGORICAL: tuple[Kind, ...] = ("binary", "ordinal", "nominal")
MODELLED: tuple[Kind, ...] = ("continuous", "count", *CATEGORICAL)


class Status(IntEnum):
    OBSERVED = 0
    MISSING = 1  # the only cells that a method fills
    NOT_APPLICABLE = 2
    LEFT = 3  # missing, but never to be invented, as in a wholly empty row
    DEDUCED = 4  # was missing; fixed by other cells, and from then on used as if observed


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is what the statistics see, and `cells` is what the user gets back.

    A column of numbers holds the numbers themselves, also when it is binary or ordinal. A `coded` column (labels,
    or any nominal column) holds each cell's position in `levels`. Dates, identifiers and text hold an arbitrary
    code per distinct value, dates in time order. `values` is NaN wherever nothing is known.
    """

    name: str
    kind: Kind
    role: Role
    cells: "pd.Series[Any]"
    values: Floats
    status: NDArray[np.uint8]
    levels: tuple[str, ...] = ()  # of a categorical column, in order, as shown; the first is the reference
    coded: bool = False
    label: str = ""
    reasons: Mapping[str, int] = field(default_factory=dict)  # missing codes met, and how often

    @property
    def categorical(self) -> bool:
        return self.kind in CATEGORICAL

    @property
    def modelled(self) -> bool:
        """Whether the column takes part in imputation, as a target or a predictor."""
        return self.role == "use" and self.kind in MODELLED

    @cached_property
    def known(self) -> Mask:
        return ~np.isnan(self.values)

    @cached_property
    def missing_rows(self) -> Rows:
        """The rows to fill. A method's fills are in this order."""
        return np.flatnonzero(self.status == Status.MISSING)

    @cached_property
    def holes(self) -> Mask:
        """Cells that should hold a value and do not, whether or not they may be filled."""
        return np.asarray((self.status == Status.MISSING) | (self.status == Status.LEFT))

    @property
    def extent(self) -> float:
        """The percentage of applicable cells that are missing."""
        applicable = np.count_nonzero(self.status != Status.NOT_APPLICABLE)
        return float(100 * np.count_nonzero(self.holes) / max(int(applicable), 1))

    @cached_property
    def points(self) -> Floats:
        """The entry of `values` that stands for each of `levels`, ascending."""
        if self.coded:
            return np.arange(len(self.levels), dtype=np.float64)
        return np.array(self.levels, dtype=np.float64)

    def take(self, rows: Rows) -> Self:
        return replace(self, cells=self.cells.iloc[rows], values=self.values[rows], status=self.status[rows])

    def filled(self, fill: Floats | None) -> Floats:
        """`values` with a method's fill in the missing cells."""
        if fill is None:
            return self.values
        values = self.values.copy()
        values[self.missing_rows] = fill
        return values
