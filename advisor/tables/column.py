"""One column: its kind, its values as numbers, and the status of each cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from advisor.specs.setup import Kind, Role
from advisor.tables.raw import Codebook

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
    or any nominal column) holds each cell's position in `levels`. Identifiers and text hold an arbitrary code
    per distinct value, and dates hold days since 1970. `values` is NaN wherever nothing is known.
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
    words: Mapping[str, Rows] = field(default_factory=dict)  # text among numbers or dates, and its rows (LEFT)
    level_cells: Mapping[str, object] = field(default_factory=dict)  # the cell to write for a level, if not its name
    date_format: str = ""  # of dates that are held as text
    codebook: Codebook = field(default_factory=Codebook)
    bounds: tuple[float, float] = (-np.inf, np.inf)  # as the user stated them
    intervals: Floats | None = None  # (rows, [low, high]) of answers such as "<0.5"; NaN in other rows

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

    @property
    def answered(self) -> Mask:
        """Cells with a value, or at least with limits for one."""
        return self.known if self.intervals is None else self.known | ~np.isnan(self.intervals[:, 0])

    @cached_property
    def missing_rows(self) -> Rows:
        """The rows to fill. A method's fills are in this order."""
        return np.flatnonzero(self.status == Status.MISSING)

    @property
    def holes(self) -> Mask:
        """Cells that should hold a value and do not, whether or not they may be filled."""
        return np.asarray((self.status == Status.MISSING) | (self.status == Status.LEFT))

    @cached_property
    def declared_missing(self) -> Mask:
        """Cells that show one of the file's declared missing codes."""
        if not (self.codebook.missing_ranges or self.codebook.missing_tags):
            return np.zeros(len(self.values), dtype=np.bool_)
        codes = filter(self.codebook.declares_missing, self.cells[~self.known].dropna().unique())
        return self.cells.isin(list(codes)).to_numpy()

    @property
    def measure(self) -> str:
        """The kind as SPSS names it."""
        return {"ordinal": "ordinal", "continuous": "scale", "count": "scale", "date": "scale"}.get(
            self.kind, "nominal"
        )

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

    @cached_property
    def tally(self) -> tuple[Floats, Rows]:
        """The distinct known values, ascending, and how often each occurs."""
        return np.unique(self.values[self.known], return_counts=True)

    @property
    def repeats(self) -> bool:
        return bool((self.tally[1] > 1).any())

    @cached_property
    def whole(self) -> bool:
        """Whether every known value is a whole number."""
        return bool((np.rint(self.values) == self.values)[self.known].all())

    @property
    def possible(self) -> tuple[float, float]:
        """The least and greatest value that the kind and the stated bounds allow."""
        low, high = self.bounds
        if self.categorical and self.levels:
            return max(low, self.points[0]), min(high, self.points[-1])
        return (max(low, 0.0) if self.kind == "count" else low), high

    def with_cells(self, rows: Rows | Mask, status: Status, values: Floats | float = np.nan) -> Self:
        """A copy in which these rows have another status and value."""
        new_values, new_status = self.values.copy(), self.status.copy()
        new_values[rows], new_status[rows] = values, status
        return replace(self, values=new_values, status=new_status)

    def take(self, rows: Rows) -> "Column":
        taken = object.__new__(_Taken)
        vars(taken).update(
            {part.name: getattr(self, part.name) for part in fields(self) if part.name != "cells"},
            origin=(self, rows),
            values=self.values.take(rows),
            status=self.status.take(rows),
            words=self.words and grouped(list(self.words), self._word_of_row[rows]),
            intervals=None if self.intervals is None else self.intervals[rows],
        )
        return taken

    @cached_property
    def _word_of_row(self) -> Rows:
        word = np.full(len(self.values), -1, dtype=np.intp)
        for position, rows in enumerate(self.words.values()):
            word[rows] = position
        return word

    def filled(self, fill: Floats | None) -> Floats:
        """`values` with a method's fill in the missing cells."""
        if fill is None:
            return self.values
        values = self.values.copy()
        values[self.missing_rows] = fill
        return values


class _Taken(Column):
    """Some rows of another column. A resample never looks at its cells, so they are copied only when asked for."""

    origin: tuple[Column, Rows]

    @cached_property
    def cells(self) -> "pd.Series[Any]":
        column, rows = self.origin
        return column.cells.iloc[rows]


def grouped(names: Sequence[str], name_of_row: Rows) -> dict[str, Rows]:
    """The rows that hold each name, given each row's position in `names`, or -1 for none."""
    rows = np.flatnonzero(name_of_row >= 0)
    rows = rows[np.argsort(name_of_row[rows], kind="stable")]
    met, starts = np.unique(name_of_row[rows], return_index=True)
    return {names[position]: part for position, part in zip(met, np.split(rows, starts)[1:], strict=True)}
