"""Settling every cell that the table's relations determine (Scheffer 5.2.3)."""

from collections.abc import Iterator

import numpy as np

from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.solving import computed, legal, solve_for
from advisor.specs.errors import counted, listing
from advisor.tables.column import Column, Floats, Rows, Status
from advisor.tables.relations import Filter, Identity, Rule
from advisor.tables.table import Table


def deduce(table: Table) -> Table:
    """One deduction can allow another, so the relations are gone through until nothing changes."""
    relations = table.relations
    while True:
        before = table
        for gate in relations.filters:
            table = _changed(table, _by_filter(table, gate))
        table = _changed(table, _by_person(table))
        for rule in relations.rules:
            table = _changed(table, _by_rule(table, rule))
        for identity in relations.identities:
            table = _changed(table, _by_identity(table, identity))
        if table is before:
            return table


def report_deductions(table: Table, inquiry: Inquiry) -> None:
    counts = {c.name: np.count_nonzero(c.status == Status.DEDUCED) for c in table.modelled}
    if found := {name: int(count) for name, count in counts.items() if count and name not in table.setup.scales}:
        cells = counted(sum(found.values()), "missing value")
        inquiry.note("deduced", found, f"Deduced from other cells, and not drawn: {cells} of {listing(found, 4)}.")


def _changed(table: Table, columns: Iterator[Column]) -> Table:
    changed = list(columns)
    return table.with_columns(changed) if changed else table


def _deduced(column: Column, rows: Rows, values: Floats) -> Iterator[Column]:
    values = legal(column, np.broadcast_to(values, rows.shape))
    if (found := ~np.isnan(values)).any():
        yield column.with_cells(rows[found], Status.DEDUCED, values[found])


def _at(table: Table, names: tuple[str, ...], rows: Rows) -> dict[str, Floats]:
    return {name: table[name].values[rows] for name in names}


def _skipping(table: Table, column: Column) -> Iterator[Column]:
    if (rows := table.skipped(column.name, {}) & (column.status == Status.MISSING)).any():
        yield column.with_cells(rows, Status.NOT_APPLICABLE)


def only_level_that_opens(table: Table, gate: Filter) -> float | None:
    """The one answer to the filter question after which the follow-up is asked, if there is just one."""
    question = table[gate.condition.columns[0]]
    if len(gate.condition.columns) > 1 or not question.categorical:
        return None
    opening = question.points[gate.condition.evaluate({question.name: question.points}) == 1]
    return float(opening[0]) if len(opening) == 1 else None


def _by_filter(table: Table, gate: Filter) -> Iterator[Column]:
    column, question = table[gate.column], table[gate.condition.columns[0]]
    yield from _skipping(table, column)
    if (level := only_level_that_opens(table, gate)) is not None:
        rows = question.missing_rows
        yield from _deduced(question, rows[table.asked(column.name)[rows]], np.asarray(level))


def _by_rule(table: Table, rule: Rule) -> Iterator[Column]:
    column = table[rule.column]
    rows = column.missing_rows[rule.condition.evaluate(_at(table, rule.columns, column.missing_rows)) == 1]
    yield from _deduced(column, rows, rule.value.evaluate(_at(table, rule.columns, rows)))


def _by_identity(table: Table, identity: Identity) -> Iterator[Column]:
    derived, parts = table[identity.column], [table[name] for name in identity.formula.columns]
    unknown = np.sum([~table[name].known for name in identity.columns], axis=0)
    for part in parts:
        if len(rows := part.missing_rows[unknown[part.missing_rows] == 1]):
            yield from _deduced(part, rows, solve_for(identity, part, _at(table, identity.columns, rows)))
    rows = derived.missing_rows
    never = np.any([~part.known[rows] & (part.status[rows] != Status.MISSING) for part in parts], axis=0)
    if never.any():
        skipped = table.skipped(derived.name, {})[rows]
        yield derived.with_cells(rows[never], Status.LEFT).with_cells(rows[skipped], Status.NOT_APPLICABLE)
    else:
        yield from _deduced(derived, rows, computed(identity, _at(table, identity.columns, rows)))


def _by_person(table: Table) -> Iterator[Column]:
    if not table.relations.per_person:
        return
    person, *fixed = (table[name] for name in table.relations.per_person)
    for column in fixed:
        rows = column.missing_rows
        yield from _deduced(column, rows, persons_value(person, column.values)[rows])


def persons_value(person: Column, values: Floats) -> Floats:
    """For each row, the first value among all the rows of its person."""
    group = person.tally[0].searchsorted(person.values)
    first = np.full(len(person.tally[0]) + 1, np.nan)
    rows = np.flatnonzero(person.known & ~np.isnan(values))[::-1]
    first[group[rows]] = values[rows]
    return np.where(person.known, first[group], values)
