"""The effect at the last visit under heavy dropout: python -m tests.simulations.visits_coverage RUNS [SCENARIO...]."""

import numpy as np
from scipy import special

from tests.dropout import EFFECTS, LAST, MODEL, trial
from tests.simulations.scenarios import Scenario, main

LAYOUT = {"id": "patient", "time": "month", "arm": "arm", "model": MODEL}
SKEWED = {"level": 12.0, "shape": lambda y: np.maximum(y, 0)}


def mean_above_zero(mean):
    z = mean / 8
    return mean * special.ndtr(z) + 8 * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


def binary_trial(rng, people):
    """A chain of yes and no, in which those with a yes tend to leave."""
    frame = trial(rng, people)[0].drop(columns="baseline")
    treated, states, gone = np.arange(people) % 2, [], [np.zeros(people, bool)]
    share = np.where(treated, 0.35, 0.55)
    for _ in EFFECTS:
        fresh = rng.random(people) < share
        states.append(np.where(rng.random(people) < 0.8, states[-1], fresh) if states else fresh)
        gone.append(gone[-1] | (rng.random(people) < np.where(states[-1], 0.45 - 0.3 * treated, 0.08)))
    return frame.assign(score=np.where(np.transpose(gone[:-1]), np.nan, np.transpose(states)).ravel())


def scenario(people=200, truth=EFFECTS[-1], data=None, **arguments):
    return Scenario(lambda rng, n: trial(rng, n, **(data or {}))[0], {LAST: truth}, LAYOUT | arguments, people)


def binary(**arguments):
    truth = {LAST: special.logit(0.35) - special.logit(0.55)}
    return Scenario(binary_trial, truth, LAYOUT | {"model": "score ~ arm"} | arguments, 400)


FLOORED = mean_above_zero(12 + EFFECTS[-1]) - mean_above_zero(12)
MICE = {"method": "mice", "m": 10, "iterations": 5}
SCENARIOS = {
    "mixed-model": scenario(method="mixed-model"),
    "mixed-model-small": scenario(60, method="mixed-model"),
    "random-intercept": scenario(method="mixed-model", options={"covariance": "random-intercept"}),
    "mice": scenario(**MICE),
    "mice-matching": scenario(**MICE, options={"numbers": "matching"}),
    "mice-floor": scenario(truth=FLOORED, data=SKEWED, **MICE),
    "mixed-model-floor": scenario(truth=FLOORED, data=SKEWED, method="mixed-model"),
    "mice-arms-differ": scenario(300, data={"slopes": (1.1, 0.6)}, **MICE),
    "mixed-model-differ": scenario(300, data={"slopes": (1.1, 0.6)}, method="mixed-model"),
    "mice-binary": binary(**MICE),
    "weighted-gee": scenario(400, data={"pull": 0.8}, method="weighted-gee"),
    "weighted-gee-missed": scenario(400, data={"pull": 0.8, "missed": 0.1}, method="weighted-gee"),
    "weighted-gee-heavy": scenario(method="weighted-gee"),
    "weighted-gee-binary": binary(method="weighted-gee"),
}

if __name__ == "__main__":
    main(SCENARIOS)
