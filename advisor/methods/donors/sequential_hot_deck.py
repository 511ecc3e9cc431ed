"""Each hole gets the last value seen in its class, going down the file (Scheffer 5.4.3).

A hole that comes before every donor of its class gets the first donor's value.
"""

import numpy as np

from advisor.methods.classes import Classes
from advisor.methods.donors.copying import copied
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.classes import previous_donors


def run(task: Task) -> Single:
    return Draft(task).refill(task.incomplete, _previous)


def _previous(sample: Sample) -> Filled:
    classes = Classes(sample)
    numbers, events = classes.flat()
    # Sorting by the column being filled would hand every hole a copy of its own draft.
    keys = [sample.values(name) for name in sample.task.options["order"] or () if name != sample.column.name]
    position = np.lexsort([sample.rows, *keys[::-1]]).argsort()
    return copied(classes, previous_donors(numbers, position, sample.donors), "previous donor", events)
