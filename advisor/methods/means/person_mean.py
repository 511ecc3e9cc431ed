"""An unanswered item gets the mean of the items that the person did answer (Scheffer 3.5.9)."""

import numpy as np

from advisor.methods.means.items import fill_items
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats


def run(task: Task) -> Single:
    return fill_items(task, "person mean", _person_means)


def _person_means(answers: Floats) -> Floats:
    answered = np.maximum((~np.isnan(answers)).sum(axis=1), 1)
    return np.broadcast_to((np.nansum(answers, axis=1) / answered)[:, None], answers.shape)
