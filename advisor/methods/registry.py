"""Every method that can run, and the one door through which they are called."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.advice.base_method import BASE, DELTA
from advisor.advice.rulebook import built_in
from advisor.methods import (
    deletion,
    donors,
    known,
    likelihood,
    means,
    multiple,
    not_at_random,
    regression,
    series,
    survey,
    trials,
)
from advisor.methods.consistent import deductive
from advisor.methods.consistent.layer import constrained, run_consistently, unused_limits, with_stated_shifts
from advisor.methods.consistent.wide import by_person
from advisor.methods.survey.predictors import with_design
from advisor.methods.survival import on_the_hazard_scale
from advisor.methods.task import Imputation, Method, Multiple, Single, Task
from advisor.specs.errors import counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column, Floats
from advisor.tables.table import Fills
from advisor.tables.visits import has_visits

Layer = Callable[[Method, Task], Imputation]
METHODS: dict[str, Method] = {
    "deductive": deductive.run,
    DELTA: lambda task: _within_the_table(task.options[BASE], task),
    **deletion.METHODS,
    **donors.METHODS,
    **known.METHODS,
    **likelihood.METHODS,
    **means.METHODS,
    **multiple.METHODS,
    **not_at_random.METHODS,
    **regression.METHODS,
    **series.METHODS,
    **trials.METHODS,
    **survey.METHODS,
}


def run_method(method: str, task: Task) -> Imputation:
    task.monitor.begin("Imputing", 1)
    # The shifts are stated for the user's columns, which the layers may withhold or split.
    run: Method = partial(_within_the_table, method)
    if task.table.survey and method not in built_in().expand(["without-predictors"]):
        run = partial(with_design, run)
    result = run(replace(task, shifts={}))
    if task.shifts and isinstance(result, Multiple):
        result = with_stated_shifts(task, result)
    task.monitor.step()
    return result.noting(_audit(task, result.fills)) if isinstance(result, Single | Multiple) else result


def _within_the_table(method: str, task: Task) -> Imputation:
    return LAYERS.get(method, _filling)(METHODS[method], task)


def _bare(method: Method, task: Task) -> Imputation:
    return method(task)


def _fills_nothing(method: Method, task: Task) -> Imputation:
    return method(task).noting(unused_limits(task))


def _filling(method: Method, task: Task, over_visits: Layer | None = None) -> Imputation:
    """From the outside in: the hazard for a Cox model, the table's relations, and one row for each person."""
    if task.formula and task.formula.ending:
        return on_the_hazard_scale(partial(_filling, method, over_visits=over_visits), task)
    if over_visits and has_visits(task.table):
        return run_consistently(partial(over_visits, method), task)
    return run_consistently(method, task) if constrained(task.table) else method(task)


# What stands between a method and the table. Any method not named here gets `_filling`.
LAYERS: dict[str, Layer] = {
    "mice": partial(_filling, over_visits=by_person),
    "bayesian-bootstrap": partial(_filling, over_visits=partial(by_person, in_order=True)),
    **dict.fromkeys([DELTA, "compliance-mi"], _bare),  # the imputation that each starts from gets the layers
    **dict.fromkeys(["deductive", "lookup"], _bare),  # a known value is never moved to fit a relation
    "extreme-bounds": _bare,  # it reads the limits itself
    **dict.fromkeys([*deletion.METHODS, "weighting"], _fills_nothing),
    **dict.fromkeys(["fiml", "mixed-model", "weighted-gee", "selection-model", "dropout-model"], _fills_nothing),
}


def _audit(task: Task, fills: Fills) -> Iterator[Event]:
    """Say what no method should leave unsaid: cells left empty, and fills unlike anything observed."""
    fractional, negative = [], []
    for column in task.table.modelled:
        if not len(column.missing_rows):
            continue
        fill = np.atleast_2d(fills.get(column.name, np.full(len(column.missing_rows), np.nan)))
        if np.isnan(fill).any() and (left := _left_empty(task, column, fills, fill)):
            why = "" if column.known.any() else ", because the column has no values to go by"
            yield Event(f"{counted(left, 'cell')} of {column.name} stayed empty{why}.", serious=not why)
        if column.kind != "continuous" and (fill % 1 > 0).any() and not (column.values % 1 > 0).any():
            fractional.append(column.name)
        if (fill < 0).any() and not (column.values < 0).any():
            negative.append(column.name)
    if fractional:
        yield Event(f"The fills for {listing(fractional)} are fractions. Rounding them would bias the estimates.")
    if negative:
        yield Event(f"Some fills for {listing(negative)} are negative, though no observed value is.", serious=True)


def _left_empty(task: Task, column: Column, fills: Fills, fill: Floats) -> int:
    """Not counting the cells that turned out not to apply."""
    copies = ({name: np.atleast_2d(own)[index] for name, own in fills.items()} for index in range(len(fill)))
    skipped = np.array([task.table.skipped(column.name, copy)[column.missing_rows] for copy in copies])
    return int((np.isnan(fill) & ~skipped).any(axis=0).sum())
