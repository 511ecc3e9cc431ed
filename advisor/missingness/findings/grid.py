"""Rows that should exist and do not: missed visits, and dates that a series skips."""

from dataclasses import dataclass

import numpy as np

from advisor.missingness.findings.groups import Groups
from advisor.missingness.findings.inquiry import Inquiry
from advisor.specs.errors import counted, listing
from advisor.tables.column import Column, Floats, Rows, Status
from advisor.tables.table import Table

_REGULAR = 0.6  # the share of a calendar's steps that are the commonest step
_LONGEST = 10  # times the rows of the table


@dataclass(frozen=True)
class Calendar:
    places: Rows  # of each row, counting steps from the first
    absent: Floats  # the times that have no row
    period: Column | None = None  # the quarter or month, when the time column holds years
    absent_periods: Floats | None = None


def period_within(table: Table, years: Column) -> Column | None:
    """The column of quarters or months that tells apart the rows of one year."""
    if years.kind == "date" or not years.known.all() or years.tally[1].max() not in (4, 12):
        return None
    periods = list(range(1, years.tally[1].max() + 1))
    fitting = (c for c in table if c.known.all() and len(c.tally[0]) == len(periods) and c.kind != "nominal")
    ordered = (c for c in fitting if c.kind == "ordinal" or c.tally[0].tolist() == periods)
    is_year = years.whole and years.tally[0][0] >= 1700 and years.tally[0][-1] <= 2100
    return next((column for column in ordered if is_year and Groups(years).once_each(column)), None)


def calendar(table: Table, time: Column) -> Calendar | None:
    """The regular steps that the times lie on, going by their commonest spacing."""
    if time.coded or time.kind in ("identifier", "text") or not time.known.all() or len(time.tally[0]) < 3:
        return None
    if period := period_within(table, time):
        points = period.tally[0]
        found = _steps(time.values * len(points) + points.searchsorted(period.values))
        if found is None:
            return None
        years, within = np.divmod(found[1], len(points))
        return Calendar(found[0], years, period, points[within.astype(np.intp)])
    if time.tally[1].max() > 1:
        return None
    if time.kind == "date" and time.whole and np.diff(time.tally[0]).min() >= 28 and (monthly := _monthly(time)):
        return monthly
    if (found := _steps(time.values)) is None:
        return None
    places, absent = found
    if time.kind == "date" and time.whole and len(table) >= 20 and np.diff(time.tally[0]).min() == 1:
        absent = absent[np.isin(absent % 7, time.values % 7)]  # a day of the week that never occurs is not due
    return Calendar(places, absent)


def _monthly(time: Column) -> Calendar | None:
    """Months differ in length, so dates on one day of the month, or on its last, are counted in months."""
    for lead in (0, 1):
        days = (time.values + lead).astype(np.int64).astype("datetime64[D]")
        months = days.astype("datetime64[M]")
        into = (days - months).astype(np.int64)
        if (into == into[0]).all() and (found := _steps(months.astype(np.float64))):
            starts = found[1].astype(np.int64).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
            return Calendar(found[0], (starts + into[0] - lead).astype(np.float64))
    return None


def _steps(times: Floats) -> tuple[Rows, Floats] | None:
    gaps = np.diff(np.sort(times))
    sizes, counts = np.unique(gaps.round(7), return_counts=True)
    step = gaps[gaps.round(7) == sizes[counts.argmax()]].mean()
    if counts.max() < _REGULAR * len(gaps) or step <= 0:
        return None
    places = (times - times.min()) / step
    if np.abs(places - np.rint(places)).max() > 0.01 or places.max() > _LONGEST * len(times):
        return None
    taken = np.rint(places).astype(np.intp)
    return taken, (times.min() + step * np.setdiff1d(np.arange(taken.max()), taken)).round(9)


def add_absent_rows(table: Table, inquiry: Inquiry) -> Table:
    person, time = table.with_role("id"), table.with_role("time")
    if time is None or not time.known.all():
        return table
    if person and person.known.all() and person.tally[1].max() > 1:
        people, visits = person.tally[0], time.tally[0]
        if len(table) < inquiry.settings.grid_share * len(people) * len(visits):
            return table
        present = np.zeros((len(people), len(visits)), dtype=np.bool_)
        present[people.searchsorted(person.values), visits.searchsorted(time.values)] = True
        # A time that hardly anyone has is an extra visit, and not one that all the others missed.
        present[:, present.sum(axis=0) < max(inquiry.settings.fewest_observed, 0.1 * len(people))] = True
        who, when = np.nonzero(~present)
        keys, due = {person.name: people[who], time.name: visits[when]}, f"every {person.name} at every {time.name}"
    elif grid := calendar(table, time):
        keys, due = {time.name: grid.absent}, f"every step of {time.name}"
        if grid.period and grid.absent_periods is not None:
            keys[grid.period.name] = grid.absent_periods
    else:
        return table
    count = len(keys[time.name])
    evidence = f"A row for {due} would make {len(table) + count:,}. The file lacks {counted(count, 'row')} of those."
    if not count or inquiry.ask("absent-rows", "absent-rows", keys, evidence) == "leave":
        return table
    added, longer = np.arange(len(table), len(table) + count), table.with_rows_added(count)
    return longer.with_columns(longer[name].with_cells(added, Status.DEDUCED, values) for name, values in keys.items())


def find_per_person(table: Table, inquiry: Inquiry) -> Table:
    person = table.with_role("id")
    if person is None or not person.known.any() or person.tally[1].max() == 1:
        return table
    groups = Groups(person)
    fixed = [column.name for column in table.modelled if groups.fixes(column)]
    if any(len(table[name].missing_rows) for name in fixed):
        evidence = f"Never changing within one {person.name}: {listing(fixed, 5)}."
        if inquiry.ask("per-person", "per-person", fixed, evidence, settled=True) == "no":
            fixed = [name for name in fixed if not len(table[name].missing_rows)]
    return table.relating(per_person=(person.name, *fixed))
