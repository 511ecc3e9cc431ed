"""Each hole gets its column's median (Scheffer 5.3.3)."""

from functools import partial

import numpy as np

from advisor.methods.columnwise import fill_each, fillable, weighted
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.tables.column import Column


def run(task: Task) -> Single:
    columns, events = fillable(task, lambda column: column.kind != "nominal", "numbers and ordered categories")
    return fill_each(columns, events, weighted(task, "median"), partial(_median, task))


def _median(task: Task, column: Column, observed: Floats) -> float:
    if task.table.survey:
        return float(np.quantile(observed, 0.5, weights=task.table.weights[column.known], method="inverted_cdf"))
    # Halfway between two categories or two counts is not a value, so those take the lower of the middle pair.
    return float(np.quantile(observed, 0.5, method="linear" if column.kind == "continuous" else "lower"))
