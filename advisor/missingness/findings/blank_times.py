"""Rows of a known person whose visit was left blank, as it often is when the visit was missed."""

import numpy as np

from advisor.missingness.findings.groups import Groups
from advisor.missingness.findings.inquiry import Inquiry, which_rows
from advisor.numerics.arrays import Floats
from advisor.numerics.classes import members
from advisor.tables.column import Column, Status
from advisor.tables.table import Table


def place_blanks(table: Table, person: Column, time: Column, planned: Floats, inquiry: Inquiry) -> Table:
    """Give each such row one of the planned visits for which its person has no row."""
    blank, groups = person.known & ~time.known, Groups(person)
    if not blank.any():
        return table
    measured = np.any([blank & False, *(c.known for c in table.modelled if not groups.fixes(c))], axis=0)
    own_rows = members(groups.of_row, len(groups) + 1)
    steps = np.diff(time.values[np.concatenate(own_rows[:-1])])[np.diff(np.sort(groups.of_row[person.known])) == 0]
    direction = -1 if np.sum(steps < 0) > np.sum(steps > 0) else 1
    values, guessed, visits = time.values.copy(), np.zeros(len(table), dtype=np.bool_), planned.tolist()
    for who in np.unique(groups.of_row[blank]):
        rows = own_rows[who][::direction]
        times = time.values[rows].tolist()
        lacking = [at for at in visits if at not in times]
        guessed[rows] = len(lacking) > 1
        values[rows] = _placed(times, lacking)
    placed = blank & ~np.isnan(values)
    if placed.any():
        evidence = f"{time.name} is blank in {which_rows(placed)}."
        evidence += f" Each is taken for a visit for which its {person.name} has no other row."
        if (guessed := guessed & placed & measured).any():
            evidence += f" For {which_rows(guessed)} with values, only the order of the rows says which visit."
        if inquiry.ask("blank-times", "structure", [time.name], evidence, settled=not guessed.any()) == "yes":
            return table.with_columns([time.with_cells(placed, Status.DEDUCED, values[placed])])
    return table


def _placed(times: list[float], lacking: list[float]) -> list[float]:
    """Each blank takes the first free visit after the row above it, or else any that is free."""
    previous = -np.inf
    for place, at in enumerate(times):
        if at != at and lacking:
            times[place] = next((free for free in lacking if free > previous), lacking[0])
            lacking.remove(times[place])
        previous = times[place]
    return times
