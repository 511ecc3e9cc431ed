"""Bias and coverage when fills must respect relations: python -m tests.simulations.relations_coverage [REPLICATIONS]"""

import sys

import numpy as np
import pandas as pd

import advisor
from advisor.missingness.amputation import with_holes
from tests.simulation import score

ROWS = 300


def ratio(rng):
    hgt, bmi = rng.normal(170, 9, ROWS), rng.normal(25, 4, ROWS)
    frame = pd.DataFrame({"hgt": hgt, "wgt": bmi * (hgt / 100) ** 2, "y": bmi + rng.normal(0, 4, ROWS)})
    frame = with_holes(with_holes(frame, "hgt", 0.25, {"y": 0.8}, rng), "wgt", 0.25, {"y": 0.8}, rng)
    return frame.assign(bmi=frame.wgt / (frame.hgt / 100) ** 2), {"model": "y ~ bmi"}, "bmi", 1.0


def scale(rng):
    items = np.digitize(rng.normal(size=(ROWS, 1)) + rng.normal(size=(ROWS, 4)), [-1.5, -0.5, 0.5, 1.5]) + 1.0
    frame = pd.DataFrame(items, columns=list("abcd")).assign(y=items.mean(axis=1) + rng.normal(size=ROWS))
    frame["a"] = 6 - frame["a"]
    for item in "abcd":
        frame = with_holes(frame, item, 0.2, {"y": 0.8}, rng)
    return frame, {"model": "y ~ score", "scales": {"score": "-a, b, c, d"}}, "score", 1.0


def total_without_parts(rng):
    parts = rng.normal(20, 3, (ROWS, 1)) + rng.normal(0, 4, (ROWS, 3))
    frame = pd.DataFrame(parts, columns=list("abc")).assign(total=parts.sum(axis=1))
    frame["y"] = frame.total + rng.normal(0, 10, ROWS)
    frame.loc[rng.random(ROWS) < 0.5, list("abc")] = np.nan
    return with_holes(frame, "y", 0.4, {"total": 1.0}, rng), {"model": "y ~ total"}, "total", 1.0


def _smokers(rng, together):
    age, smokes = rng.normal(size=ROWS), rng.random(ROWS) < 0.35
    frame = pd.DataFrame({"age": age, "smoker": smokes * 1.0, "cigs": np.where(smokes, 15 + 3 * age, np.nan)})
    frame["cigs"] += rng.normal(0, 3, ROWS)
    frame = with_holes(with_holes(frame, "smoker", 0.25, {"age": 0.8}, rng), "cigs", 0.2, {"age": 0.8}, rng)
    return frame.assign(cigs=frame.cigs.mask(frame.smoker.isna() & together))


def filter_missing_alone(rng):
    return _smokers(rng, together=False), {}, "smoker", 0.35


def filter_missing_with_follow_up(rng):
    return _smokers(rng, together=True), {}, "smoker", 0.35


def follow_up(rng):
    return _smokers(rng, together=True), {}, "cigs", 15.0


def detection_limit(rng):
    x = rng.normal(size=ROWS)
    lead = np.exp(0.5 * x + rng.normal(0, 0.8, ROWS))
    frame = pd.DataFrame({"x": x, "lead": [value if value >= 0.6 else "<0.6" for value in lead]})
    return with_holes(frame, "lead", 0.15, {"x": 0.8}, rng), {"model": "log(lead) ~ x"}, "x", 0.5


def dropout(rng):
    scores = rng.normal(50, 10, (60, 1)) - np.arange(5) + rng.normal(0, 3, (60, 5))
    leaves = rng.random((60, 5)) < np.where(scores > 50, 0.3, 0.05)
    person, visit = np.nonzero(leaves.cumsum(axis=1) - leaves == 0)
    frame = pd.DataFrame({"person": person + 1, "visit": visit, "score": scores[person, visit]})
    return frame, {"model": "score ~ visit"}, "visit", -1.0


def interaction_over_visits(rng):
    x, arm = rng.normal(size=(100, 3)), rng.integers(0, 2, (100, 1))
    y = x * arm + rng.normal(size=(100, 1)) + rng.normal(0, 0.7, (100, 3))
    person, visit = np.indices(x.shape).reshape(2, -1)
    frame = pd.DataFrame({"who": person, "visit": visit, "arm": arm[person, 0], "x": x.ravel(), "y": y.ravel()})
    options = {"model": "y ~ x * arm", "id": "who", "time": "visit"}
    return with_holes(frame, "x", 0.3, {"y": 0.8}, rng), options, "x:arm", 1.0


SCENARIOS = [
    ratio,
    scale,
    total_without_parts,
    filter_missing_alone,
    filter_missing_with_follow_up,
    follow_up,
    detection_limit,
    dropout,
    interaction_over_visits,
]


def scored(scenario, replications):
    frames = []
    for seed in range(replications):
        frame, options, term, truth = scenario(np.random.default_rng(seed))
        result = advisor.impute(frame, method="mice", yes=True, m=8, iterations=8, seed=seed, **options)
        frames.append(result.estimates.to_frame())
    return score(frames, term, truth)


if __name__ == "__main__":
    for scenario in SCENARIOS:
        found = scored(scenario, int(sys.argv[1]) if sys.argv[1:] else 200)
        print(f"{scenario.__name__:32} bias {found.bias:+.2f} SD, coverage {found.coverage:.0%}", flush=True)
