"""Keep the rows that have every value the analysis needs (Scheffer 5.2.1)."""

import numpy as np

from advisor.methods.task import Reduced, Task
from advisor.models.groups import GroupMeans
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event


def run(task: Task) -> Reduced:
    named = task.formula or (task.analysis if isinstance(task.analysis, GroupMeans) else None)
    needed = [task.table[name] for name in named.columns] if named else task.table.modelled
    rows = ~np.any([column.holes for column in needed if column.known.any()], axis=0)
    if not rows.any():
        raise AdvisorError("No row is complete, so there are no complete cases to analyse. The method mice needs none.")
    return Reduced(rows, events=(Event(f"{(~rows).sum():,} of {len(rows):,} rows had a hole and were left out."),))
