"""A column's distinct entries. All typing is done on these, once each, and then spread over the rows."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal as ExactNumber
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from advisor.tables.column import Floats, Mask, Rows
from advisor.tables.dates import Dates, read_dates, to_days
from advisor.tables.numerals import Numerals, matches, number_text, read_numbers
from advisor.tables.raw import Decimal

_EXACT_WHOLE_NUMBERS = 2.0**53


def is_number(cell: object) -> bool:
    return isinstance(cell, Real | ExactNumber) and not isinstance(cell, bool)


def cell_text(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        return number_text(float(cell))
    if isinstance(cell, dt.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell)


@dataclass(frozen=True, eq=False)
class Entries:
    of_row: Rows  # each row's entry, or -1 where the cell is null
    cells: "pd.Index[Any]"
    decimal: Decimal

    @classmethod
    def of(cls, cells: "pd.Series[Any]", decimal: Decimal) -> "Entries":
        try:
            of_row, distinct = pd.factorize(cells)
        except (TypeError, NotImplementedError):  # lists and records cannot be hashed
            of_row, distinct = pd.factorize(cells.astype(object).map(str, na_action="ignore"))
        if isinstance(distinct, pd.CategoricalIndex):
            distinct = distinct.astype(distinct.categories.dtype)
        return cls(of_row, distinct, decimal)

    def __len__(self) -> int:
        return len(self.cells)

    def spread(self, per_entry: NDArray[Any], null: object) -> NDArray[Any]:
        return np.append(per_entry, np.array([null], dtype=per_entry.dtype))[self.of_row]

    def text(self, entry: int) -> str:
        return cell_text(self.cells[entry]) if self.stored_as_numbers else str(self.texts[entry].as_py())

    def spelt(self, pattern: str) -> Mask:
        """The entries that are text of this pattern."""
        return np.zeros(len(self), dtype=np.bool_) if self.stored_as_numbers else matches(self.texts, pattern)

    @cached_property
    def counts(self) -> Rows:
        return np.bincount(self.of_row + 1, minlength=len(self) + 1)[1:]

    @cached_property
    def stored_as_numbers(self) -> bool:
        return self.cells.dtype.kind in "iuf"

    @cached_property
    def texts(self) -> pa.Array:
        is_text = self.cells.dtype != object and pd.api.types.is_string_dtype(self.cells.dtype)
        texts = pa.array(self.cells if is_text else [cell_text(cell) for cell in self.cells], pa.large_string())
        texts = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
        return pc.utf8_trim(texts, " \t\r\n\u00a0\u202f\u200b\ufeff")

    @cached_property
    def numerals(self) -> Numerals:
        if self.stored_as_numbers:
            numbers = self.cells.to_numpy(dtype=np.float64, na_value=np.nan)
            return Numerals(np.where(np.isfinite(numbers), numbers, np.nan))
        read = read_numbers(self.texts, self.decimal)
        if self.cells.dtype == object:
            # A cell that is stored as a number is that number, however its neighbours are spelt.
            stored = np.array([float(cell) if is_number(cell) else np.nan for cell in self.cells])
            return Numerals(np.where(np.isfinite(stored), stored, read.numbers), read.remark, read.doubt)
        return read

    @property
    def numbers(self) -> Floats:
        return self.numerals.numbers

    @cached_property
    def padded(self) -> Mask:
        """Digits with leading zeros, which a number would lose."""
        return self.spelt(r"0\d+")

    @cached_property
    def too_long(self) -> Mask:
        """Whole numbers with more digits than a float keeps."""
        large = np.abs(self.numbers) >= _EXACT_WHOLE_NUMBERS
        if not large.any() or self.cells.dtype.kind in "iu":
            return large
        return large & self.spelt(r"-?\d+")

    def dates(self, among: Mask) -> Dates | None:
        if self.stored_as_numbers:
            return None
        if isinstance(self.cells, pd.PeriodIndex):
            return Dates(to_days(self.cells.to_timestamp()))
        if self.cells.dtype.kind == "M":
            return Dates(to_days(self.cells))
        read = read_dates(self.texts.filter(among))
        if read is None:
            return None
        days = np.full(len(self), np.nan)
        days[among] = read.days
        return Dates(days, read.spelling, read.doubt)
