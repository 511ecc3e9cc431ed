"""Each hole gets the mean of the observed values in its class (Scheffer 5.3.6)."""

import numpy as np

from advisor.methods.classes import Classes
from advisor.methods.columnwise import fillable, holds_numbers, weighted
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    columns, events = fillable(task, holds_numbers, "numbers")
    return Draft(task).refill(columns, _class_means).noting(events)


def _class_means(sample: Sample) -> Filled:
    classes = Classes(sample)
    numbers, events = classes.flat()
    of_donors, of_recipients = np.split(numbers, [sample.donors])
    sums, sizes = (np.bincount(of_donors, sample.weights * values)[of_recipients] for values in (sample.observed, 1))
    model = weighted(sample.task, f"mean within {classes.origin} ({numbers.max() + 1})")
    return Filled(sums / sizes, model, classes.predictors, events, drawn=False)
