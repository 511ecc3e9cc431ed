"""Repeated measures as a grid of people by visits: which row is whose, and who left when."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import Column, Floats, Mask, Rows, Status
from advisor.tables.table import Table


def has_visits(table: Table) -> bool:
    person = table.with_role("id")
    return person is not None and person.repeats


@dataclass(frozen=True, eq=False)
class Visits:
    """People are in the order of their ids and visits in the order of time. Each grid is (people, visits)."""

    person: Column
    schedule: Column | None  # the time column if all share its values; otherwise each person's rows are counted off
    labels: tuple[str, ...]  # "month 2", or "visit 1" without a schedule
    rows: Rows  # the grid of row numbers, with -1 where the table has no row
    person_of_row: Rows  # -1, here and in the next, for an empty row that has no id
    visit_of_row: Rows

    @classmethod
    def of(cls, table: Table, most: int | None = None, timed_only: bool = False) -> "Visits":
        """Raises AdvisorError if rows cannot be told apart, or if there are more than `most` visits.

        `timed_only` passes over the rows whose time is blank.
        """
        person, time = table.with_role("id"), table.with_role("time")
        if person is None or not person.repeats:
            raise AdvisorError("This needs repeated measures. Name the person with --id and the visit with --time.")
        if any((c.known | (c.status == Status.MISSING))[~person.known].any() for c in table.modelled):
            raise AdvisorError(f"{person.name} says which rows belong to one person, so only an empty row can lack it.")
        placed = np.flatnonzero(person.known & (time.known if time and timed_only else True))
        who = person.tally[0].searchsorted(person.values[placed])
        sizes = np.bincount(who, minlength=len(person.tally[0]))
        if most is not None and sizes.max() > most:
            raise AdvisorError(
                f"One {person.name} has {sizes.max():,} rows, and at most {most} visits can be set side by side. "
                f"Take each person as a cluster instead, with --cluster {person.name}."
            )
        times = time.values[placed] if time else np.zeros(len(placed))
        order = np.lexsort((_with_blanks_in_place(times, who), who))
        if time:
            _refuse_twins(person, time, placed[order][~np.isnan(times[order])])
        points = np.unique(times[~np.isnan(times)])
        shared = time and 0 < len(points) <= min(most or len(points), 2 * sizes.max())
        if time and shared:
            _refuse_blanks(person, time, placed[np.isnan(times)])
            when, labels = points.searchsorted(times), [_label(time, at) for at in points.tolist()]
        else:
            when = np.empty(len(order), dtype=np.intp)
            when[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
            labels = [f"visit {number}" for number in range(1, sizes.max() + 1)]
        rows, of_row = np.full((len(sizes), len(labels)), -1), np.full((2, len(table)), -1)
        rows[who, when], of_row[:, placed] = placed, (who, when)
        return cls(person, time if shared else None, tuple(labels), rows, *of_row)

    def spread(self, values: Floats) -> Floats:
        """One value per row as a grid, with NaN where there is no row."""
        return np.where(self.rows >= 0, values[self.rows], np.nan)

    def gather(self, grid: Floats) -> Floats:
        """A grid as one value per row."""
        return np.where(self.person_of_row >= 0, grid[self.person_of_row, self.visit_of_row], np.nan)

    def per_person(self, values: Floats) -> Floats:
        """Each person's first known value."""
        grid = self.spread(values)
        return np.asarray(grid[np.arange(len(grid)), np.isnan(grid).argmin(axis=1)])

    def by_visit(self, column: Column) -> Floats | None:
        """The column's value at each visit, if it is the same for everyone there and changes between visits."""
        grid = self.spread(column.values)
        low, high = np.fmin.reduce(grid), np.fmax.reduce(grid)
        return low if np.array_equal(low, high, equal_nan=True) and len(column.tally[0]) > 1 else None

    def at(self, column: Column, visit: int, name: str) -> Column:
        """One visit's values, a row per person. Where the table has no row they are missing too."""
        rows, absent = self.rows[:, visit], Status.MISSING if column.modelled else Status.LEFT
        return replace(column.take(rows).with_cells(rows < 0, absent), name=name, words={}, intervals=None)

    def seen(self, column: Column) -> Mask:
        return np.asarray((self.rows >= 0) & column.answered[self.rows])

    def due(self, column: Column) -> Mask:
        """The visits that have a row in which the column applies."""
        return np.asarray((self.rows >= 0) & (column.status != Status.NOT_APPLICABLE)[self.rows])

    def last_seen(self, column: Column) -> Rows:
        """Each person's last visit with a value, or -1 if they have none."""
        return np.asarray((self.seen(column) * np.arange(1, len(self.labels) + 1)).max(axis=1) - 1)

    def dropped_out(self, column: Column) -> Mask:
        """The visits without a value that come after the person's last one."""
        return np.asarray(self.due(column) & (np.arange(len(self.labels)) > self.last_seen(column)[:, None]))

    def missed(self, column: Column) -> Mask:
        """The visits without a value from which the person came back."""
        return self.due(column) & ~self.seen(column) & ~self.dropped_out(column)


def shown(column: Column, value: float) -> str:
    """One of a column's values as the user knows it."""
    if column.kind in ("continuous", "count"):
        return f"{value:.15g}"
    if column.categorical:
        return column.levels[int(column.points.searchsorted(value))]
    if column.kind == "date":
        return str(np.datetime64(round(value * 86400), "s")).removesuffix("T00:00:00")
    return str(column.cells.iloc[int(np.argmax(column.values == value))])


def _label(time: Column, value: float) -> str:
    text = shown(time, value)
    return text if time.coded and sum(map(str.isalpha, text)) > 1 else f"{time.name} {text}"


def _with_blanks_in_place(times: Floats, who: Rows) -> Floats:
    """Where people's rows are in order, a blank time comes after the row above it. Otherwise it comes last."""
    if not np.isnan(times).any():
        return times
    carried = pd.Series(times).groupby(who).ffill().fillna(-np.inf)
    return times if (carried.groupby(who).diff() < 0).any() else np.asarray(carried, dtype=np.float64)


def _refuse_blanks(person: Column, time: Column, rows: Rows) -> None:
    if len(rows):
        raise AdvisorError(
            f"{time.name} is blank in {counted(len(rows), 'row')} ({listing(rows + 1, 4)}), so the visit is not known. "
            f"Fill in the {time.name}, or delete the row if {person.name} {shown(person, person.values[rows[0]])} "
            "had no such visit."
        )


def _refuse_twins(person: Column, time: Column, in_order: Rows) -> None:
    who, when = person.values[in_order], time.values[in_order]
    twins = np.flatnonzero((who[1:] == who[:-1]) & (when[1:] == when[:-1]))
    if len(twins):
        first, second = in_order[twins[0] : twins[0] + 2] + 1
        raise AdvisorError(
            f"{person.name} {shown(person, who[twins[0]])} has two rows for {time.name} {shown(time, when[twins[0]])} "
            f"(rows {first:,} and {second:,}); the table has {counted(len(twins), 'such repeat')}. Keep one row for "
            f"each visit or correct the {time.name}. If the repeats are meant, use --cluster {person.name} and no --id."
        )
