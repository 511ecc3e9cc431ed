"""Seeded tables of rows in clusters, each with a known truth that the complete rows miss."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes


def pupils(seed, clusters=40, size=15, interaction=0.0, slope_spread=0.0):
    """y = 0.5 x + 0.8 b + 0.5 w + u + e, with var(u) = 0.5 and var(e) = 1. w describes the school, and a echoes y."""
    rng = np.random.default_rng(seed)
    school = np.repeat(np.arange(clusters), rng.integers(size // 2, size * 3 // 2 + 1, clusters))
    rows = len(school)

    def shared(spread):
        return rng.normal(0, spread, clusters)[school]

    w, x = shared(1.0), shared(0.6) + rng.normal(size=rows)
    b = (rng.random(rows) < special.expit(shared(1.2) + 0.4 * x)) * 1.0
    y = (0.5 + interaction * w + shared(slope_spread)) * x + 0.8 * b + 0.5 * w + shared(0.5**0.5)
    y += rng.normal(size=rows)
    return pd.DataFrame({"school": school, "y": y, "x": x, "b": b, "w": w, "a": y + rng.normal(size=rows)}), rng


def _whole_schools(frame, name, share, rng):
    schools = with_holes(frame.groupby("school")[["y", name]].mean(), name, share, {"y": 1.5}, rng)
    return frame.assign(**{name: frame.school.map(schools[name])})


def measurements(seed, **design):
    """Half the rows can lack only y, as a decides, and the other half only x, as y decides."""
    frame, rng = pupils(seed, **design)
    halves = with_holes(frame[::2], "y", 0.5, {"a": 2.0}, rng), with_holes(frame[1::2], "x", 0.5, {"y": 2.0}, rng)
    return pd.concat(halves).sort_index()


def binary_covariate(seed, **design):
    frame, rng = pupils(seed, **design)
    return with_holes(frame.drop(columns="a"), "b", 0.45, {"y": 2.0}, rng)


def binary_outcome(seed, **design):
    frame, rng = pupils(seed, **design)
    return with_holes(frame[["school", "x", "b", "y"]], "b", 0.45, {"y": 2.0}, rng)


def nominal_covariate(seed):
    frame, rng = pupils(seed)
    scores = rng.normal(0, 1, (40, 3))[frame.school] + rng.gumbel(size=(len(frame), 3))
    kind = scores.argmax(axis=1)
    frame = frame.assign(kind=np.array(["blue", "green", "red"])[kind], y=frame.y + np.array([0, 1, -0.5])[kind])
    return with_holes(frame.drop(columns="a"), "kind", 0.45, {"y": 2.0}, rng)


def cluster_level(seed, clusters=60, **design):
    frame, rng = pupils(seed, clusters, **design)
    return _whole_schools(frame.drop(columns="a"), "w", 0.35, rng)


def cross_level(seed):
    frame, rng = pupils(seed, interaction=0.5)
    return _whole_schools(with_holes(frame.drop(columns="a"), "x", 0.35, {"y": 1.5}, rng), "w", 0.25, rng)


def random_slope(seed):
    frame, rng = pupils(seed, slope_spread=0.5)
    return with_holes(frame.drop(columns="a"), "x", 0.4, {"y": 1.5}, rng)


def dropout(seed, people=150):
    """Four visits. Treatment lowers the score by 0.5 a month, and those with high scores leave."""
    rng, months = np.random.default_rng(seed), np.arange(4)
    treated = np.arange(people) % 2
    slopes = rng.normal(-0.5 * treated, 0.6)
    score = rng.normal(size=(people, 1)) + np.outer(slopes, months) + rng.normal(0, 0.7, (people, 4))
    left = np.cumsum(rng.random((people, 3)) < special.expit(1.5 * score[:, :3] - 1.5), axis=1) > 0
    score[:, 1:][left] = np.nan
    columns = {"person": np.arange(people).repeat(4), "month": np.tile(months, people), "treated": treated.repeat(4)}
    return pd.DataFrame(columns | {"score": score.ravel()})


@dataclass(frozen=True)
class Scenario:
    make: object
    options: dict
    term: str
    truth: float
    methods: tuple = ("mice", "complete-case")
    component: tuple = ("Variance between school", 0.5)


_MAIN = {"cluster": "school", "model": "y ~ x + b + w", "analysis": "mixed"}
SCENARIOS = {
    "measurements": Scenario(measurements, _MAIN, "x", 0.5, ("mice", "multilevel-da", "normal-da", "complete-case")),
    "binary covariate": Scenario(binary_covariate, _MAIN, "b", 0.8),
    "binary outcome": Scenario(
        binary_outcome, _MAIN | {"model": "b ~ x"}, "Intercept", 0,
        component=("Variance between school (log odds)", 1.44)
    ),
    "nominal covariate": Scenario(nominal_covariate, _MAIN | {"model": "y ~ x + b + w + kind"}, "kind[T.green]", 1),
    "cluster-level": Scenario(cluster_level, _MAIN, "w", 0.5),
    "cross-level": Scenario(cross_level, _MAIN | {"model": "y ~ x * w + b"}, "x:w", 0.5),
    "random slope": Scenario(
        random_slope, _MAIN | {"model": "y ~ x + b + w + (x | school)"}, "x", 0.5,
        component=("Variance of the slope on x", 0.25),
    ),
    "dropout": Scenario(
        dropout,
        {"id": "person", "time": "month", "model": "score ~ treated * month", "analysis": "gee"},
        "month", 0, ("multilevel-da", "complete-case"), ("", np.nan),
    ),
}  # fmt: skip
