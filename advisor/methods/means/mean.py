"""Each hole gets its column's mean (Scheffer 5.3.1)."""

import numpy as np

from advisor.methods.columnwise import fill_each, fillable, holds_numbers, weighted
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.tables.column import Column


def run(task: Task) -> Single:
    def mean(column: Column, observed: Floats) -> float:
        return float(np.average(observed, weights=task.table.weights[column.known]))

    return fill_each(*fillable(task, holds_numbers, "numbers"), weighted(task, "mean"), mean)
