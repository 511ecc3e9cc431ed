"""Each hole gets its column's mean plus a normal residual with the column's spread (Scheffer 5.3.5)."""

from advisor.methods.columnwise import fill_each, fillable
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.tables.column import Column


def run(task: Task) -> Single:
    rng = task.rng()

    def draw(column: Column, observed: Floats) -> Floats:
        return rng.normal(observed.mean(), observed.std(ddof=1), len(column.missing_rows))

    columns, events = fillable(
        task, lambda column: column.kind == "continuous" and column.known.sum() > 1, "measurements seen at least twice"
    )
    return fill_each(columns, events, "mean plus normal noise", draw)
