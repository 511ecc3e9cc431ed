"""Multiple imputation under MAR, then a stated shift of the imputed values: a pattern-mixture model."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from advisor.methods.multiple import mice
from advisor.methods.not_at_random.shifts import Shift
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event


def run(task: Task) -> Multiple:
    shifts = [Shift.parse(task.table, key, amount) for key, amount in task.shifts.items()]
    base = mice.run(task)
    moved = shifted(task, base.fills, shifts)
    events = [shift.event for shift in shifts]
    events += [
        Event(
            f"{shift.column.name} is a count and was not shifted below zero, so its mean moved by less.", serious=True
        )
        for shift in shifts
        if shift.column.kind == "count" and shift.amount < 0
    ]
    unshifted = {name: base.fills[name] for name in moved}
    return replace(base, fills={**base.fills, **moved}, unshifted=unshifted).noting(events)


def shifted(task: Task, fills: Mapping[str, Floats], shifts: Iterable[Shift]) -> dict[str, Floats]:
    """The fills of the shifted columns. Every size of shift uses the same random numbers, so results move smoothly."""
    moved: dict[str, Floats] = {}
    for shift in shifts:
        name = shift.column.name
        if name not in fills:
            raise AdvisorError(f"A shift was given for {name}, which has no imputed values to shift.")
        position = task.table.names.index(name)
        pairs = zip(task.copies, moved.get(name, fills[name]), strict=True)
        moved[name] = np.array(
            [shift.apply(fill, task.rng(2, copy, position, shift.level or 0)) for copy, fill in pairs]
        )
    return moved
