import numpy as np

from tests.dropout import MODEL, trial
from tests.methods.cases import Case


def _trial(seed, rows):
    return trial(np.random.default_rng(seed), rows // 2, pull=0.8, missed=0.05)[0]


CASES = {
    method: Case(_trial, {"model": MODEL}, "score", fills_nothing=True, direct=True)
    for method in ("mixed-model", "weighted-gee")
}
