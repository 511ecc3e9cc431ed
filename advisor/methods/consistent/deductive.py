"""Only what other cells determine (Scheffer 5.2.3). The table comes with those values in place, for every method."""

import numpy as np

from advisor.methods.task import ColumnModel, Single, Task
from advisor.specs.errors import AdvisorError
from advisor.tables.column import Status


def run(task: Task) -> Single:
    deduced = [column.name for column in task.table.modelled if np.any(column.status == Status.DEDUCED)]
    if not deduced:
        raise AdvisorError(
            "No missing value follows from the other cells. State a formula (derive) or an if-then rule (deduce), or "
            "choose a method that estimates the values, such as mice."
        )
    return Single({}, models=tuple(ColumnModel(name, "deduction from other cells") for name in deduced))
