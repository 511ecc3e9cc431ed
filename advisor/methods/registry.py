"""Every method that can run, and the one door through which they are called."""

from collections.abc import Iterator

import numpy as np

from advisor.methods import deletion, donors, known, likelihood, means, multiple, not_at_random, regression
from advisor.methods.task import Imputation, Method, Multiple, Single, Task
from advisor.specs.errors import counted, listing
from advisor.specs.running import Event
from advisor.tables.table import Fills

METHODS: dict[str, Method] = {
    **deletion.METHODS,
    **donors.METHODS,
    **known.METHODS,
    **likelihood.METHODS,
    **means.METHODS,
    **multiple.METHODS,
    **not_at_random.METHODS,
    **regression.METHODS,
}


def run_method(method: str, task: Task) -> Imputation:
    task.monitor.begin("Imputing", 1)
    result = METHODS[method](task)
    task.monitor.step()
    return result.noting(_audit(task, result.fills)) if isinstance(result, Single | Multiple) else result


def _audit(task: Task, fills: Fills) -> Iterator[Event]:
    """Say what no method should leave unsaid: cells left empty, and fills unlike anything observed."""
    fractional, negative = [], []
    for column in task.table.modelled:
        if not len(column.missing_rows):
            continue
        fill = np.atleast_2d(fills.get(column.name, np.full(len(column.missing_rows), np.nan)))
        if left := int(np.isnan(fill).any(axis=0).sum()):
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
