"""Each hole gets its column's commonest value (Scheffer 5.3.2)."""

import numpy as np

from advisor.methods.columnwise import fill_each, weighted
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.specs.running import Event
from advisor.tables.column import Column


def run(task: Task) -> Single:
    ties = []

    def commonest(column: Column, observed: Floats) -> float:
        values, first_seen, which = np.unique(observed, return_index=True, return_inverse=True)
        counts = np.bincount(which, task.table.weights[column.known])
        modes = np.flatnonzero(counts == counts.max())
        if len(modes) > 1:
            ties.append(
                Event(f"{column.name} has {len(modes)} equally common values; the first in the table was used.")
            )
        return float(values[modes[first_seen[modes].argmin()]])

    return fill_each(task.incomplete, (), weighted(task, "mode"), commonest).noting(ties)
