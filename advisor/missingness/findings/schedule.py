"""Visits that were not made exactly when planned, and visits that were recorded twice."""

import re
from dataclasses import replace

import numpy as np

from advisor.missingness.findings.groups import Groups
from advisor.missingness.findings.inquiry import Inquiry
from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Column, Floats
from advisor.tables.table import Table
from advisor.tables.visits import Visits, has_visits, shown

_WINDOW = 0.4  # nearly all visits lie within this share of the way to the next planned one
_NEARLY_ALL = 0.98


def find_schedule(table: Table, inquiry: Inquiry) -> Table:
    person, time, most = table.with_role("id"), table.with_role("time"), inquiry.settings.most_visits
    if person is None or time is None or not has_visits(table) or person.tally[1].max() > most:
        return table
    if table.structure == "time-series":
        return table
    names = (person.name, time.name)
    try:
        visits = Visits.of(table, most)
    except AdvisorError as error:
        inquiry.note("visits", names, str(error))
        return table
    if visits.schedule:
        return _in_order(table, visits, time, inquiry) if time.coded and not table.setup.of(time.name).levels else table
    if (planned := _planned(visits, time)) is not None:
        labels = listing((shown(time, at) for at in np.unique(planned[time.known]).tolist()), 8)
        evidence = f"People differ in {time.name}, but each row lies near one of {labels}, and nobody has two near one."
        if inquiry.ask("windows", "structure", names, evidence) == "yes":
            return table.with_columns([replace(time, values=planned)])
    why = (
        f"{time.name} is blank in some rows" if not time.known[person.known].all() else f"People differ in {time.name}"
    )
    message = f"{why}, so each person's rows are numbered in order as visit 1, 2 and so on."
    inquiry.note("visits", names, f"{message} A visit that has no row cannot be seen to be missing.")
    return table


def _in_order(table: Table, visits: Visits, time: Column, inquiry: Inquiry) -> Table:
    """Labels such as pre, post and follow-up are read in alphabetical order, which would put the wrong visit last."""
    labels = [shown(time, at) for at in time.tally[0].tolist()]
    numbered = len({re.sub(r"\d+", "0", label) for label in labels}) == 1
    if numbered or time.kind == "ordinal" or time.codebook.value_labels:
        return table
    rows = np.where(visits.rows >= 0, visits.rows, np.nan)
    later = np.array([np.nansum(np.sign(own[:, None] - rows), axis=0) for own in rows.T])
    together = (visits.rows >= 0).T * 1.0 @ (visits.rows >= 0) * (1 - np.eye(len(labels)))
    order, basis = np.argsort(np.sign(later).sum(axis=1), kind="stable"), "each person's rows"
    listed = [labels[j].casefold() for j in order]
    if np.abs(later).sum() < _NEARLY_ALL * together.sum() or listed == sorted(listed):
        values = np.sum([visits.seen(column) for column in table.modelled], axis=(0, 1))
        order, basis = np.argsort(-values, kind="stable"), "how many values each has"
    levels = tuple(labels[j] for j in order)
    message = f"Going by {basis}, the order of {time.name} is {listing(levels, 12)}. If not, state its levels."
    inquiry.note("visits", [time.name], message)
    places = np.where(time.known, np.argsort(order)[visits.visit_of_row], np.nan)
    return table.with_columns([replace(time, levels=levels, values=places)])


def _planned(visits: Visits, time: Column) -> Floats | None:
    """Each row's nearest planned time, going by the people who have the most rows. None if there is no clear plan."""
    if time.categorical or time.kind in ("text", "identifier") or not time.known[visits.person.known].all():
        return None
    grid = visits.spread(time.values)
    centres = np.median(grid[~np.isnan(grid).any(axis=1)], axis=0)
    window = ((centres[1:] + centres[:-1]) / 2).searchsorted(time.values)
    gaps = np.diff(centres)
    reach = _WINDOW * np.where(
        time.values < centres[window], np.append(gaps[0], gaps)[window], np.append(gaps, gaps[-1])[window]
    )
    if np.mean((np.abs(time.values - centres[window]) <= reach)[time.known]) < _NEARLY_ALL:
        return None
    centres = centres.round(max(0, int(np.ceil(-np.log10(gaps.min() / 1.5)))))
    planned = np.where(time.known, centres[window], np.nan)
    return planned if Groups(visits.person).once_each(replace(time, values=planned)) else None
