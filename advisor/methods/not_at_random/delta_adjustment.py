"""A stated shift of the values that any multiple imputation drew under MAR: a pattern-mixture model."""

from collections.abc import Iterable, Iterator, Mapping
from zlib import crc32

import numpy as np

from advisor.methods.not_at_random.shifts import Shift
from advisor.methods.task import Task
from advisor.numerics.arrays import Floats, Mask
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event

_STREAM = 2


def stated(task: Task) -> list[Shift]:
    return [Shift.parse(task.table, key, amount) for key, amount in task.shifts.items()]


def shifted(task: Task, fills: Mapping[str, Floats], shifts: Iterable[Shift]) -> dict[str, Floats]:
    """The fills of the shifted columns. Every size of shift uses the same random numbers, so results move smoothly."""
    moved: dict[str, Floats] = {}
    for shift in shifts:
        name = shift.column.name
        if name not in moved:
            moved[name] = fills[name].copy()
        stream = task.table.names.index(name), shift.level or 0, *(crc32(g.key.encode()) for g in shift.groups)
        for copy, fill, cells in zip(task.copies, moved[name], reached(shift, fills), strict=True):
            fill[cells] = shift.apply(fill[cells], task.rng(_STREAM, copy, *stream))
    return moved


def reached(shift: Shift, fills: Mapping[str, Floats]) -> Mask:
    """The filled cells that a shift is for, as (imputations, missing cells)."""
    own = fills[shift.column.name]
    if any(group.column and group.column.name in fills for group in shift.groups):
        cells = np.array([shift.cells({name: f[index] for name, f in fills.items()}) for index in range(len(own))])
    else:
        cells = shift.cells({})
    if (intervals := shift.column.intervals) is not None:
        # These cells are not missing at random to begin with: their limits already say how they differ.
        cells = cells & np.isnan(intervals[shift.column.missing_rows, 0])
    return np.asarray(cells & ~np.isnan(own))


def require_holes(shifts: Iterable[Shift], fills: Mapping[str, Floats]) -> None:
    for shift in shifts:
        if shift.column.name not in fills or (shift.groups and not reached(shift, fills).any()):
            raise AdvisorError(f"There are no imputed values of {shift.column.name}{shift.where} to shift.")


def events(shifts: Iterable[Shift]) -> Iterator[Event]:
    for shift in (shift for shift in shifts if shift.distance):
        yield shift.event
        if shift.column.kind == "count" and shift.amount < 0:
            stopped = f"{shift.column.name} is a count and was not shifted below zero, so its mean moved by less."
            yield Event(stopped, serious=True)
