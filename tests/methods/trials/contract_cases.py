import numpy as np

from advisor.missingness.amputation import with_holes
from tests.methods.cases import Case
from tests.simulation import mixed_table
from tests.simulations.trial_coverage import leaving, unseen_dropout


def matched_table(seed, rows):
    frame = mixed_table(seed, rows)[["driver", "weight", "smoker", "region"]]
    return frame.assign(set=np.arange(rows) // 3, case=(np.arange(rows) % 3 == 0) * 1)


def trial_table(seed, rows):
    frame, rng = mixed_table(seed, rows)[["driver", "height", "region"]], np.random.default_rng(seed + 100)
    arm = np.arange(rows) % 2
    took = arm * (rng.random(rows) < 0.75)
    weight = 70 + 5 * frame.driver - 3 * took + rng.normal(0, 5, rows)
    return with_holes(frame.assign(arm=arm, received=took, weight=weight), "weight", 0.2, {"driver": 0.8}, rng)


def visits_table(seed, rows):
    return leaving(np.random.default_rng(seed), rows)


def dropout_table(seed, rows):
    return unseen_dropout(np.random.default_rng(seed), rows)


VISITS = {"model": "score ~ arm + baseline"}
CASES = {
    "reference-based": Case(visits_table, VISITS, numeric="score"),
    "dropout-model": Case(dropout_table, VISITS, numeric="score", fills_nothing=True, direct=True),
    "case-control-mi": Case(matched_table, {"model": "case ~ weight + smoker"}),
    "compliance-mi": Case(trial_table, {"model": "weight ~ arm + driver"}),
}
