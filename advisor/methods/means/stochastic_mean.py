"""Each hole gets its column's mean plus a normal residual with the column's spread (Scheffer 5.3.5)."""

import numpy as np

from advisor.methods.columnwise import fill_each, fillable, weighted
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.tables.column import Column


def run(task: Task) -> Single:
    rng = task.rng()

    def draw(column: Column, observed: Floats) -> Floats:
        mean = np.average(observed, weights=task.table.weights[column.known])
        return rng.normal(mean, observed.std(ddof=1), len(column.missing_rows))

    columns, events = fillable(
        task, lambda column: column.kind == "continuous" and column.known.sum() > 1, "measurements seen at least twice"
    )
    return fill_each(columns, events, weighted(task, "mean plus normal noise"), draw)
