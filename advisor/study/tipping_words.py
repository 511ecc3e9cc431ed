"""A tipping point in sentences. They say higher or lower, since which of those is worse is not in the table."""

from collections.abc import Iterator

import numpy as np

from advisor.advice.rulebook import Rulebook
from advisor.inference.tipping import Tipping, TippingPoint
from advisor.methods.not_at_random.groups import DROPOUTS, MISSED, Group
from advisor.methods.not_at_random.shifts import Shift
from advisor.tables.table import Table
from advisor.tables.visits import has_visits


def sentences(book: Rulebook, table: Table, tipping: Tipping) -> Iterator[str]:
    found = [point for point in tipping.points if point.outcome == "found"]
    state = "holds" if tipping.significant else "absent"
    if found:
        conditions = ", or ".join(_condition(book, table, point) for point in found)
        yield book.say(f"tipping-{state}", term=tipping.term, conditions=conditions)
    else:
        yield book.say(f"tipping-{state}-throughout", term=tipping.term)
    for point in tipping.points:
        if point.outcome != "found":
            shift = point.shift
            size = f"a factor of {figure(shift.amount, 3)}" if shift.multiplies else figure(abs(shift.amount))
            yield book.say(f"tipping-{point.outcome}", column=shift.column.name, where=shift.where, size=size)
    joint = (cell for row in tipping.grid for cell in row if all(shift.distance for shift in cell.shifts))
    if any(map(tipping.changed, joint)):
        yield book.say("tipping-together" if len(found) == 2 else "tipping-only-together")


def figure(value: float, digits: int = 2) -> str:
    return np.format_float_positional(value, digits, unique=False, fractional=False, trim="-")


def _condition(book: Rulebook, table: Table, point: TippingPoint) -> str:
    shift, higher = point.shift, point.shift.distance > 0
    digits = 2 + (shift.multiplies and abs(shift.distance) < 0.7)  # a factor near 1 spends a digit on the 1
    kind = "odds" if shift.column.categorical else "ratio" if shift.ratio else "units"
    leavers = _all_left(table, shift)
    condition = book.say(
        f"tipping-{kind}",
        who=book.say("tipping-dropouts" if leavers else "tipping-missing", column=shift.column.name),
        where="".join(f" {group.phrase}" for group in shift.groups if group.key != DROPOUTS),
        others=book.say("tipping-stayers" if leavers else "tipping-observed"),
        column=shift.column.name,
        level=shift.target if kind == "odds" else "",
        size=figure(abs(shift.amount), digits),
        direction="higher" if higher else "lower",
        bound="at least" if higher else "at most",
    )
    known = np.isfinite(point.mc_error)
    return condition + (f" (Monte Carlo error {figure(point.mc_error, 1)})" if known else "")


def _all_left(table: Table, shift: Shift) -> bool:
    """Whether every value that the shift moves belongs to someone who never came back."""
    if not has_visits(table) or shift.column.name in table.relations.per_person:
        return False
    return not (shift.cells({}) & Group.absence(table, shift.column, MISSED).holds(shift.column.missing_rows, {})).any()
