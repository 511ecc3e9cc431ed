"""Each hole gets a random donor from the narrowest class around it that has enough of them (Scheffer 5.4.3)."""

import numpy as np

from advisor.methods.classes import Classes
from advisor.methods.columnwise import weighted
from advisor.methods.donors.copying import copied
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.classes import draw_donors, narrowest
from advisor.specs.running import Event


def run(task: Task) -> Single:
    rng = task.rng(1)

    def fill(sample: Sample) -> Filled:
        classes, count = Classes(sample), sample.donors
        donors, widened = np.empty(len(sample.rows) - count, dtype=np.intp), 0
        for rung, numbers, served in narrowest(classes.ladder(), count, task.options["smallest"]):
            donors[served] = draw_donors(numbers[:count], numbers[count + served], rng, False, sample.weights)
            widened += len(served) * (rung > 0)
        note = Event(f"{sample.column.name}: the class was widened for {widened:,} of {len(donors):,} holes.")
        events = (note,) * bool(widened) + classes.imbalance(classes.prediction[donors])
        return copied(classes, donors, weighted(task, "hierarchical donor"), events)

    return Draft(task).refill(task.incomplete, fill)
