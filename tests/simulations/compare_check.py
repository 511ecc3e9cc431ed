"""Does `compare` find the right ranking? python -m tests.simulations.compare_check [TABLES [TRUTH_RUNS [SCENARIO]]]

The right answer comes from fresh tables drawn from a known population, analysed here with NumPy. `compare` then sees
one table at a time.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
import pandas as pd
from scipy import special

import advisor
from advisor.missingness.amputation import with_holes

ROWS, ROUNDS = 300, 30
CLEAR = 1.15  # a true ratio of errors from which a pair has a right order
ALIKE = 1.05


@dataclass(frozen=True)
class Scenario:
    full: Callable
    holes: Callable
    estimate: Callable
    truth: tuple[float, ...]
    methods: tuple[str, ...]
    options: dict = field(default_factory=dict)


def straight(rng, slope=1.0, columns=1):
    x = rng.normal(size=(ROWS, columns))
    frame = pd.DataFrame(x, columns=[f"x{k + 1}" for k in range(columns)])
    return frame.assign(y=slope * x.sum(axis=1) / np.sqrt(columns) + 0.7 * rng.normal(size=ROWS))


def curved(rng):
    x = rng.normal(size=ROWS)
    return pd.DataFrame({"x1": x, "y": x**2 + 0.7 * rng.normal(size=ROWS)})


def two_causes(rng):
    x, z, noise = rng.normal(size=(3, ROWS))
    z = 0.6 * x + 0.8 * z
    return pd.DataFrame({"x1": x, "x2": z, "y": x + z + noise})


def visits(rng):
    people = ROWS // 2
    y = rng.normal(size=(people, 1)) + 0.6 * rng.normal(size=(people, 3))
    return pd.DataFrame({"id": np.repeat(np.arange(people), 3), "month": np.tile([0, 3, 6], people), "y": y.ravel()})


def dropout(frame, rng):
    y = frame["y"].to_numpy().reshape(-1, 3).copy()
    for visit in (1, 2):
        stays = rng.random(len(y)) > special.expit(1.5 * y[:, visit - 1] - 1.2)
        y[~stays | np.isnan(y[:, visit - 1]), visit] = np.nan
    return frame.assign(y=y.ravel())


def losing(column, share, **drivers):
    return lambda frame, rng: with_holes(frame, column, share, drivers, rng)


def mean(frame):
    return np.array([frame["y"].mean()])


def slopes(frame):
    frame = frame.dropna()
    return np.linalg.lstsq(np.column_stack([np.ones(len(frame)), frame["x1"], frame["x2"]]), frame["y"])[0][1:]


EIGHT = {f"x{k + 1}": 0.5 for k in range(8)}
SCENARIOS = {
    "a mean, MAR": Scenario(straight, losing("y", 0.4, x1=1.0), mean, (0,), ("mice", "complete-case", "mean")),
    "a mean, MCAR, nothing to go by": Scenario(
        lambda rng: straight(rng, 0.0), losing("y", 0.3), mean, (0,), ("mice", "complete-case", "random-hot-deck")
    ),
    "slopes, holes by the outcome": Scenario(
        two_causes,
        losing("x1", 0.4, y=1.5),
        slopes,
        (1, 1),
        ("mice", "complete-case", "mean"),
        {"model": "y ~ x1 + x2"},
    ),
    "a curve": Scenario(curved, losing("y", 0.4, x1=1.2), mean, (1,), ("normal-da", "nearest-neighbour", "mean")),
    "distant neighbours": Scenario(
        lambda rng: straight(rng, 2.0, 8),
        losing("y", 0.4, **EIGHT),
        mean,
        (0,),
        ("regression", "nearest-neighbour", "complete-case"),
    ),
    "dropout": Scenario(visits, dropout, mean, (0,), ("mice", "complete-case"), {"id": "id", "time": "month"}),
}


def true_errors(scenario, runs):
    rng, squares = np.random.default_rng(1), []
    for run in range(runs):
        full = scenario.full(rng)
        holed, found = scenario.holes(full, rng), [scenario.estimate(full)]
        for method in scenario.methods:
            copies = {"m": 20} if method in ("mice", "normal-da") else {}
            result = advisor.impute(holed, method=method, seed=run, yes=True, **copies, **scenario.options)
            found.append(np.mean([scenario.estimate(result.completed(k)) for k in range(result.m)], axis=0))
        squares.append((np.array(found) - scenario.truth) ** 2)
    errors = np.mean(squares, axis=0)
    return dict(zip(scenario.methods, np.sqrt((errors[1:] / errors[0]).mean(axis=1)), strict=True))


def main(tables=10, runs=200, only=""):
    for name, scenario in SCENARIOS.items():
        if only not in name:
            continue
        truth, rng, frames = true_errors(scenario, runs), np.random.default_rng(2), []
        for _ in range(tables):
            holed = scenario.holes(scenario.full(rng), rng)
            frames.append(
                advisor.compare(holed, methods=scenario.methods, rounds=ROUNDS, yes=True, **scenario.options).to_frame()
            )
        said = pd.concat(frames).groupby("method").mean()
        print(name)
        for method, error in truth.items():
            print(f"  {method:18} true error {error:.2f}, by compare {said.error[method]:.2f}")
        for better, worse in permutations(truth, 2):
            gaps = np.sign([frame["rank"][worse] - frame["rank"][better] for frame in frames])
            if truth[worse] >= truth[better] and not ALIKE < truth[worse] / truth[better] < CLEAR:
                kind = "beats" if truth[worse] > CLEAR * truth[better] else "is like"
                counts = f"ahead {(gaps > 0).sum()}, too close {(gaps == 0).sum()}, behind {(gaps < 0).sum()}"
                print(f"  {better} {kind} {worse}: {counts}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
