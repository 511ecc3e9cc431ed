"""Run a method on a table that it can handle, and turn what it drew into fills that respect the real table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from advisor.methods.consistent.enforcing import Enforcer
from advisor.methods.consistent.inner import Inner
from advisor.methods.not_at_random import delta_adjustment
from advisor.methods.not_at_random.shifts import Shift
from advisor.methods.task import Imputation, Method, Multiple, Single, Task
from advisor.specs.running import Event
from advisor.tables.column import Floats
from advisor.tables.table import Fills, Table

_STREAM = 7


def constrained(table: Table) -> list[str]:
    """The columns whose fills are not free."""
    limited = [c.name for c in table if c.intervals is not None or np.isfinite(c.bounds).any()]
    return [name for name in dict.fromkeys([*table.relations.columns, *limited]) if len(table[name].missing_rows)]


def unused_limits(task: Task) -> Iterator[Event]:
    """For a method that fills nothing, a value beyond a limit is just a hole."""
    for column in (task.table[name] for name in task.analysis.columns if name in task.table):
        if (column.answered & ~column.known).any():
            lost = f"This method cannot use the values of {column.name} that are given as a limit or a range"
            yield Event(f"{lost}, so its estimates are biased. The method mice imputes them inside their limits.", True)


def run_consistently(method: Method, task: Task) -> Imputation:
    inner = Inner(task, task.rng(_STREAM))
    result = method(inner.task)
    assert isinstance(result, Single | Multiple)
    copies = [result.fills] if isinstance(result, Single) else [result.copy(index) for index in range(result.m)]
    enforcers = []
    for copy, fills in zip(task.copies, copies, strict=False):
        task.monitor.check()
        rng = task.rng(_STREAM, copy)
        enforcers.append(Enforcer(task.table, inner.restore(fills, rng), rng, inner.kept).run())
    own = list(inner.models())
    models = (*(model for model in result.models if model.column not in {other.column for other in own}), *own)
    result = replace(result, models=models).noting(_events(enforcers))
    if isinstance(result, Single):
        return replace(result, fills=enforcers[0].fills)
    formulas = tuple(identity.columns for identity in task.table.relations.identities)
    return _with_copies(replace(result, formulas=formulas), enforcers)


def with_stated_shifts(task: Task, imputation: Multiple) -> Multiple:
    shifts = delta_adjustment.stated(task)
    delta_adjustment.require_holes((shift for shift in shifts if shift.distance), imputation.fills)
    result = with_shifts(task, imputation, shifts)
    return result.noting([*delta_adjustment.events(shifts), *_held_back(result, shifts, constrained(task.table))])


def with_shifts(task: Task, imputation: Multiple, shifts: Iterable[Shift]) -> Multiple:
    """The imputation with these shifts in place of any that it had, and whatever follows from them."""
    shifts = [shift for shift in shifts if shift.distance]
    if not shifts and not imputation.unshifted:
        return imputation
    start = {**imputation.fills, **imputation.drawn, **imputation.unshifted}
    moved = delta_adjustment.shifted(task, start, shifts)
    if not constrained(task.table):
        return replace(imputation, fills=start | moved, unshifted={name: start[name] for name in moved})
    enforcers = [
        Enforcer(task.table, {n: f[index] for n, f in (start | moved).items()}, task.rng(_STREAM, copy, 1), moved).run()
        for index, copy in enumerate(task.copies)
    ]
    touched = [name for name in start if name in moved or name in task.table.relations.columns]
    result = replace(imputation, unshifted={name: start[name] for name in touched})
    return _with_copies(result, enforcers).noting(_events(enforcers))


def _held_back(result: Multiple, shifts: list[Shift], limited: list[str]) -> Iterator[Event]:
    start = {**result.fills, **result.unshifted}
    for column in dict.fromkeys(shift.column for shift in shifts if shift.distance and not shift.multiplies):
        name = column.name
        asked = np.sum([s.amount * delta_adjustment.reached(s, start) for s in shifts if s.column.name == name], axis=0)
        moves = result.drawn.get(name, result.fills[name]) - start[name]
        short = np.nansum(moves * np.sign(asked)) < 0.9 * np.abs(asked[~np.isnan(moves)]).sum()
        if short and name in limited:
            yield Event(f"Limits or formulas held some fills of {name} back, so its mean moved by less.", serious=True)


def _with_copies(imputation: Multiple, enforcers: list[Enforcer]) -> Multiple:
    return replace(
        imputation, fills=_stacked([e.fills for e in enforcers]), drawn=_stacked([e.drawn for e in enforcers])
    )


def _stacked(copies: list[Fills]) -> Mapping[str, Floats]:
    return {name: np.array([copy[name] for copy in copies]) for name in copies[0]}


def _events(enforcers: list[Enforcer]) -> Iterator[Event]:
    return (event for enforcer in enforcers for event in enforcer.events)
