"""Set aside columns that are mostly empty (Scheffer 7.2.1)."""

import numpy as np

from advisor.methods.task import Reduced, Task
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event


def run(task: Task) -> Reduced:
    deleted = tuple(task.table[name].name for name in task.options["columns"] or task.dispensable)
    if not deleted:
        raise AdvisorError(
            "No column is both mostly empty and dispensable, so there is none to delete. "
            "Name the columns in the method's option 'columns', or fill the holes with the method mice."
        )
    if task.formula and (needed := [name for name in deleted if name in task.formula.columns]):
        raise AdvisorError(f"The model uses {listing(needed)}, so that cannot be deleted.")
    if len(deleted) == len(task.table.columns):
        raise AdvisorError("Deleting those columns would leave nothing.")
    events = [Event(f"Deleted {listing(deleted, 20)}.")]
    if others := [column.name for column in task.incomplete if column.name not in deleted]:
        message = f"The holes in {listing(others)} remain, so estimates that involve them use the observed values only."
        events.append(Event(message, serious=True))
    return Reduced(np.ones(len(task.table), dtype=bool), deleted, events=tuple(events))
