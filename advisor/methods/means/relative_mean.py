"""An item's hole gets its mean, times the ratio of the person's answers to those items' means (Scheffer 3.5.9)."""

import numpy as np

from advisor.methods.means.items import fill_items
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError


def run(task: Task) -> Single:
    return fill_items(task, "relative mean", _relative_means)


def _relative_means(answers: Floats) -> Floats:
    if (answers < 0).any():
        raise AdvisorError("A relative mean is a ratio, so it cannot use negative answers. The method em can.")
    item_means = np.nanmean(answers, axis=0)
    usual = ~np.isnan(answers) @ item_means
    ratio = np.divide(np.nansum(answers, axis=1), usual, out=np.ones(len(answers)), where=usual > 0)
    return np.outer(ratio, item_means)
