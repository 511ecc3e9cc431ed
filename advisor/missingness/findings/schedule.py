"""The planned visits behind the recorded times, which may be a little off, blank, or each person's own dates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.missingness.findings.blank_times import place_blanks
from advisor.missingness.findings.deduction import persons_value
from advisor.missingness.findings.grid import planned_times, usual_rows
from advisor.missingness.findings.groups import Groups
from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.visit_order import in_order_of_time
from advisor.numerics.classes import crossed
from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Column, Floats, Rows, Status
from advisor.tables.raw import unused_name
from advisor.tables.table import Table
from advisor.tables.visits import Visits, has_visits, shown

_WINDOW = 0.4  # nearly all visits lie within this share of the way to the next planned one
_NEARLY_ALL = 0.98
_EXTRA = 0.1  # of the rows may be visits beyond the plan


def find_schedule(table: Table, inquiry: Inquiry) -> Table:
    person, time, most = table.with_role("id"), table.with_role("time"), inquiry.settings.most_visits
    if person is None or time is None or not has_visits(table) or person.tally[1].max() > most:
        return table
    if table.structure == "time-series":
        return table
    try:
        visits = Visits.of(table, most, timed_only=True)
        if visits.schedule is None:
            table = _by_windows(table, visits, time, inquiry)
        elif time.coded and not table.setup.of(time.name).levels:
            table = in_order_of_time(table, visits, time, inquiry)
        if schedule := Visits.of(table, most, timed_only=True).schedule:
            table = place_blanks(table, person, schedule, planned_times(person, schedule, inquiry.settings), inquiry)
        visits = Visits.of(table, most)
    except AdvisorError as error:
        inquiry.note("visits", (person.name, time.name), str(error))
        return table
    if visits.schedule is None:
        message = f"People differ in {time.name}, so each person's rows are numbered in order as visit 1, 2 and so on."
        if (sizes := person.tally[1]).min() < sizes.max():
            message += f" They have from {sizes.min()} to {sizes.max()} rows, so some may have dropped out."
        message += " A visit that has no row cannot be seen to be missing."
        inquiry.note("unplanned-visits", (person.name, time.name), message)
    return table


def _by_windows(table: Table, visits: Visits, time: Column, inquiry: Inquiry) -> Table:
    if time.categorical or time.kind in ("text", "identifier"):
        return table
    for clock, origin in _clocks(table, visits, time):
        if (found := _planned(visits, clock.values)) is None:
            continue
        centres, planned = found
        grouped = table.with_columns([replace(time, role="use"), replace(clock, values=planned)])
        try:
            if Visits.of(grouped, inquiry.settings.most_visits, timed_only=True).schedule is None:
                continue
        except AdvisorError:
            continue
        labels = listing((shown(clock, at) for at in centres.tolist()), 8)
        evidence = f"People differ in {time.name}, but their rows lie near {clock.name} {labels}.{origin}"
        if extra := np.count_nonzero(time.known & ~np.isin(planned, centres)):
            evidence += f" Unplanned visits ({extra:,}) are kept apart."
        reply = inquiry.ask("windows", "structure", (visits.person.name, time.name), evidence)
        return grouped if reply == "yes" else table
    return table


def _clocks(table: Table, visits: Visits, time: Column) -> Iterator[tuple[Column, str]]:
    """The time as recorded, then dates as days from each person's own start, with a sentence that says so."""
    yield time, ""
    if time.kind != "date":
        return
    groups, name = Groups(visits.person), unused_name("day", set(table.names))
    starts = (column for column in table if column.kind == "date" and column is not time and groups.fixes(column))
    origins = {column.name: persons_value(visits.person, column.values) for column in starts}
    first = np.fmin.reduce(visits.spread(time.values), axis=1)
    origins["first row, so it is too low for anyone who missed the first visit"] = first[visits.person_of_row]
    status = np.where(time.known, Status.DEDUCED, Status.LEFT).astype(np.uint8)
    for words, origin in origins.items():
        if not np.isnan(origin[time.known]).any():
            clock = Column(
                name, "continuous", "time", pd.Series(np.nan, time.cells.index), time.values - origin, status
            )
            yield clock, f" The new column {name} counts from each person's {words}."


def _planned(visits: Visits, times: Floats) -> tuple[Floats, Floats] | None:
    """The planned times, going by those with a full set of rows, and each row's. None if there is no clear plan."""
    grid = visits.spread(times)
    sizes = (~np.isnan(grid)).sum(axis=1)
    count = usual_rows(sizes) or sizes.max()
    centres = np.median(grid[sizes == count, :count], axis=0)
    if count < 2:
        return None
    rows = np.flatnonzero((visits.person_of_row >= 0) & ~np.isnan(times))
    at, who, gaps = times[rows], visits.person_of_row[rows], np.diff(centres)
    window = ((centres[1:] + centres[:-1]) / 2).searchsorted(at)
    off = at - centres[window]
    off = np.abs(off) / np.where(off < 0, np.append(gaps[0], gaps)[window], np.append(gaps, gaps[-1])[window])
    extra = _places(crossed(who, window), off) > 0  # the person has a nearer row
    if extra.mean() > _EXTRA or np.mean(off[~extra] <= _WINDOW) < _NEARLY_ALL:
        return None
    digits = max(0, int(np.ceil(-np.log10(gaps.min() / 1.5))))
    planned = np.full(len(times), np.nan)
    planned[rows] = centres.round(digits)[window]
    if extra.any():  # those between the same two planned visits share a time, so that they add few visits
        between = centres.searchsorted(at[extra])
        pools = crossed(between, _places(crossed(who[extra], between), at[extra]).astype(np.intp))
        planned[rows[extra]] = pd.Series(at[extra]).groupby(pools).transform("median").round(digits + 2)
    return centres.round(digits), planned


def _places(classes: Rows, scores: Floats) -> Floats:
    """Each entry's place in its class, from 0 for the lowest score."""
    return np.asarray(pd.Series(scores).groupby(classes).rank(method="first") - 1)
