"""Each hole gets its column's median (Scheffer 5.3.3)."""

import numpy as np

from advisor.methods.columnwise import fill_each, fillable
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.tables.column import Column


def run(task: Task) -> Single:
    columns, events = fillable(task, lambda column: column.kind != "nominal", "numbers and ordered categories")
    return fill_each(columns, events, "median", _median)


def _median(column: Column, observed: Floats) -> float:
    # Halfway between two categories or two counts is not a value, so those take the lower of the middle pair.
    return float(np.quantile(observed, 0.5, method="linear" if column.kind == "continuous" else "lower"))
