"""Each hole in a predictor gets a constant, and the model gets a term that flags it (van Buuren 2018, ch. 1)."""

from dataclasses import dataclass

import numpy as np

from advisor.methods.columnwise import fill_each
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.specs.running import Event
from advisor.tables.column import Column


@dataclass(frozen=True)
class Flagged(Single):
    """Fills that mean something only beside their flags, so every model fitted to them must include those."""


def run(task: Task) -> Flagged:
    outcomes = task.formula.outcomes if task.formula else ()
    filled = fill_each((c for c in task.incomplete if c.name not in outcomes), (), "a constant and a flag", _constant)
    note = "The fills are placeholders. Any model of the completed data needs each column's flag as a predictor too."
    return Flagged(filled.fills, models=filled.models, events=(Event(note),))


def _constant(column: Column, observed: Floats) -> float:
    """The flag's coefficient makes up for any choice. This one is a value that the column can hold."""
    if column.kind == "continuous":
        return float(np.quantile(observed, 0.5, method="lower"))
    values, counts = np.unique(observed, return_counts=True)
    return float(values[counts.argmax()])
