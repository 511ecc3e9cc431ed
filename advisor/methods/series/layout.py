"""A table's rows in time order: one cell for each step of each unit, the units end to end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from advisor.missingness.findings.calendars import Calendar, calendar, spans
from advisor.missingness.findings.series import FEW_DUPLICATES
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column
from advisor.tables.entries import cell_text
from advisor.tables.table import Table


@dataclass(frozen=True)
class Series:
    """One column of one unit. It is known by its name and unit, since another process hands back a copy."""

    name: str
    column: Column = field(compare=False)
    unit: int
    cells: slice = field(compare=False)
    start: int  # its first place on the calendar
    values: Floats = field(compare=False)
    wanted: Mask = field(compare=False)  # the gaps that have a row to fill

    @cached_property
    def known(self) -> Mask:
        return ~np.isnan(self.values)

    @property
    def key(self) -> tuple[str, int]:
        return self.column.name, self.unit

    @property
    def labelled(self) -> bool:
        """A scale of five or more points is modelled as a number, and its fills moved to the nearest point."""
        return self.column.categorical and (self.column.kind != "ordinal" or len(self.column.levels) < 5)

    @cached_property
    def draft(self) -> Floats:
        """A rough completion, good enough for its neighbours to be looked up."""
        steps, seen = np.arange(len(self.values)), np.flatnonzero(self.known)
        if self.labelled:
            return np.asarray(self.values[seen[np.rint(np.interp(steps, seen, np.arange(len(seen)))).astype(np.intp)]])
        return np.asarray(np.interp(steps, seen, self.values[seen]))

    def beside(self, other: "Series", values: Floats, lag: int = 0) -> Floats:
        """Another series' values at this one's steps. Its ends are held."""
        return values.take(np.arange(len(self.values)) + self.start - other.start - lag, mode="clip")

    def sees(self, other: "Series") -> Mask:
        """The steps at which another series is observed."""
        return self.beside(other, other.known.astype(np.float64)) > 0


class Layout:
    def __init__(self, table: Table) -> None:
        self.table, self.time, self.unit = table, table.with_role("time"), table.with_role("id")
        if self.unit and not self.unit.repeats:
            self.unit = None
        self.is_series = table.structure == "time-series"
        units = self.unit.tally[0].searchsorted(self.unit.values) if self.unit else np.zeros(len(table), np.intp)
        self.calendar = self._calendar(units)
        self.rows = np.flatnonzero((self.calendar.places >= 0) & (self.unit.known if self.unit else True))
        places, units = self.calendar.places[self.rows], units[self.rows]
        self.first, lengths = spans(places, units)
        self.edges = np.append(0, lengths.cumsum())
        self.cell_of_row = np.full(len(table), -1)
        self.cell_of_row[self.rows] = self.edges[units] + places - self.first[units]
        self.units = np.repeat(np.arange(len(lengths)), lengths)  # of each cell, as are the next two
        self.places = np.arange(self.edges[-1]) - self.edges[self.units] + self.first[self.units]
        self.counts = self._sum(np.ones(len(table)))
        if self.is_series and len(self.rows) - np.count_nonzero(self.counts) > max(FEW_DUPLICATES * len(table), 1):
            raise AdvisorError(
                f"A series has one row for each time, but {self._duplicates()}. If the table holds several series, "
                "name the column that tells them apart with --id. Otherwise keep one row for each time."
            )

    def _calendar(self, units: Rows) -> Calendar:
        time = self.time
        if time is None and not (self.is_series or self.unit):
            raise AdvisorError(
                "This method follows rows through time. Name the column of times with --time, and with --id the "
                "column that says whose row it is. If the rows are one series in order, give --data-type time-series."
            )
        if time is None:
            return Calendar(_ranks(units, np.arange(len(units), dtype=np.float64)), "in the order of the file", {})
        if time.kind in ("nominal", "text", "identifier") or len(time.tally[0]) < 2:
            raise AdvisorError(
                f"The values of {time.name} cannot be put in time order. Use dates or numbers, or make the column "
                "ordinal and list its levels in order."
            )
        found = calendar(self.table, time, self.unit)
        assert found is not None
        if self.is_series or self.table.period or (found.due and found.places.max() + 1 == len(time.tally[0])):
            return found
        # Visits count as one step each, however far apart. Without a common schedule, each person has their own.
        scheduled = len(time.tally[0]) * (units.max() + 1) <= 10 * len(units)
        return Calendar(np.where(time.known, _ranks(units * (not scheduled), time.values), -1), "visit by visit", {})

    def _sum(self, by_row: Floats | Mask) -> Floats:
        return np.bincount(self.cell_of_row[self.rows], by_row[self.rows], self.edges[-1]).astype(np.float64)

    def values(self, column: Column) -> Floats:
        """By cell. Rows that share a cell give their mean, or for categories the last of them."""
        if column.categorical:
            values, rows = np.full(self.edges[-1], np.nan), self.rows[column.known[self.rows]]
            values[self.cell_of_row[rows]] = column.values[rows]
            return values
        with np.errstate(invalid="ignore"):
            return self._sum(np.nan_to_num(column.values)) / self._sum(column.known)

    def fills(self, column: Column, by_cell: Floats) -> Floats:
        """The entries for a column's missing rows, from an array whose last axis is the cells."""
        cells = self.cell_of_row[column.missing_rows]
        return np.where(cells >= 0, by_cell[..., cells], np.nan)

    def series(self, column: Column) -> Iterator[Series]:
        values, wanted = self.values(column), np.zeros(self.edges[-1] + 1, dtype=np.bool_)
        wanted[self.cell_of_row[column.missing_rows]] = True
        wanted = wanted[:-1] & np.isnan(values)
        for unit, start in enumerate(self.first.tolist()):
            cells = slice(self.edges[unit], self.edges[unit + 1])
            name = f"{column.name} ({self.unit_names[unit]})" if self.unit else column.name
            yield Series(name, column, unit, cells, start, values[cells], wanted[cells])

    @cached_property
    def unit_names(self) -> list[str]:
        assert self.unit is not None
        first = np.unique(self.unit.values, return_index=True)[1][: len(self.unit.tally[0])]
        return [f"{self.unit.name} {cell_text(cell)}" for cell in self.unit.cells.iloc[first]]

    def _duplicates(self) -> str:
        shared = self.rows[self.counts[self.cell_of_row[self.rows]] > 1]
        first = np.flatnonzero(self.cell_of_row == self.cell_of_row[shared[0]]) + 1
        return f"{counted(len(shared), 'row')} share their time with another (rows {listing(first, 4)}, for one)"

    def events(self) -> Iterator[Event]:
        if self.time is None:
            yield Event("No column of times was named, so the rows were taken to be in time order.", serious=True)
        elif self.calendar.due is None:
            yield Event(
                f"The times in {self.time.name} are uneven. Each was placed on a fine even grid, so that values "
                "further apart count as less alike, and no rows were added."
            )
        if self.counts.max() > 1:
            treated = "Their mean stood for that time, and a hole among them got that mean."
            yield Event(f"{self._duplicates()}. {treated}", serious=True)
        if unplaced := len(self.table) - len(self.rows):
            yield Event(f"{counted(unplaced, 'row')} could not be placed in time, and played no part in the filling.")


def _ranks(groups: Rows, values: Floats) -> Rows:
    """Each value's rank among the distinct ones of its group."""
    pairs, which = np.unique(groups + 1j * np.nan_to_num(values, nan=np.nanmax(values)), return_inverse=True)
    return np.asarray((np.arange(len(pairs)) - pairs.real.searchsorted(pairs.real))[which])
