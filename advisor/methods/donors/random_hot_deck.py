"""Each hole gets the value of a donor drawn at random from its class (Scheffer 5.4.2)."""

import numpy as np

from advisor.methods.classes import Classes
from advisor.methods.columnwise import weighted
from advisor.methods.donors.copying import copied
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.numerics.classes import draw_donors
from advisor.specs.errors import AdvisorError


def run(task: Task) -> Single:
    rng, weights = task.rng(1), _weights(task)

    def fill(sample: Sample) -> Filled:
        classes = Classes(sample)
        numbers, events = classes.flat()
        of_donors, of_recipients = np.split(numbers, [sample.donors])
        chances = None if weights is None else weights[sample.rows[: sample.donors]]
        donors = draw_donors(of_donors, of_recipients, rng, task.options["replacement"] == "yes", chances)
        return copied(classes, donors, weighted(task, "random donor"), events)

    return Draft(task).refill(task.incomplete, fill)


def _weights(task: Task) -> Floats | None:
    if task.options["weights"] is None:
        return task.table.weights if task.table.survey else None
    column = task.table[task.options["weights"]]
    if column.coded or column.kind in ("identifier", "text", "date") or not (column.values > 0).all():
        raise AdvisorError(f"To weight the donors, {column.name} must hold a number above zero in every row.")
    return column.values
