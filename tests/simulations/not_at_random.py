"""Bias and coverage of the methods for holes that are not at random, each under its own assumptions, beside MAR.

Run as: python -m tests.simulations.not_at_random [REPLICATIONS]
"""

import sys
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import special

import advisor
from advisor.study.results import estimate


def trial(seed, rows=400, effect=1.0, shift=-1.5):
    """Treated people who give no outcome are `shift` away from similar ones who do. The true effect includes them."""
    rng = np.random.default_rng(seed)
    treated, baseline = np.arange(rows) % 2, rng.normal(size=rows)
    lost = rng.random(rows) < special.expit(-0.85 + 0.5 * baseline)
    y = effect * treated + 0.7 * baseline + rng.normal(size=rows) + shift * (lost & (treated == 1))
    arm = np.array(["control", "treated"])[treated]
    return pd.DataFrame({"arm": arm, "baseline": baseline, "y": np.where(lost, np.nan, y)})


def lost_share():
    points, weights = np.polynomial.hermite_e.hermegauss(40)
    return float(special.expit(-0.85 + 0.5 * points) @ weights / weights.sum())


def cured(seed, rows=600):
    """The odds of a cure are 1 in the controls, 3 in treated people who are seen, and 3/8 in the third who are not."""
    rng = np.random.default_rng(seed)
    treated, lost = np.arange(rows) % 2 == 1, rng.random(rows) < 1 / 3
    chance = np.where(treated, np.where(lost, 3 / 11, 3 / 4), 1 / 2)
    outcome = pd.Series(np.where(rng.random(rows) < chance, "yes", "no")).mask(lost)
    return pd.DataFrame({"arm": np.where(treated, "treated", "control"), "cured": outcome})


def selected(seed, rows=1000, correlation=0.6):
    """y = 1 + 2x + e. Answering depends on x, on reminders, and on a disposition that is correlated with e."""
    rng = np.random.default_rng(seed)
    x, reminders, e, other = rng.normal(size=(4, rows))
    answers = 0.4 + 0.8 * x + reminders + correlation * e + np.sqrt(1 - correlation**2) * other > 0
    return pd.DataFrame({"x": x, "reminders": reminders, "y": np.where(answers, 1 + 2 * x + e, np.nan)})


def concealed(seed, rows=400):
    """Shares of 0.3 and 0.6, where only one answer is ever withheld in each group, so the truth lies on a bound."""
    rng = np.random.default_rng(seed)
    second = np.arange(rows) % 2 == 1
    y = (rng.random(rows) < np.where(second, 0.6, 0.3)) * 1.0
    return pd.DataFrame(
        {"group": np.where(second, "b", "a"), "y": np.where((y == second) & (rng.random(rows) < 0.3), np.nan, y)}
    )


@dataclass(frozen=True)
class Scenario:
    make: object
    term: str
    truth: float
    analysis: dict
    method: dict = field(default_factory=dict)

    def interval(self, seed, mar=False):
        """The estimate and its limits, or for bounds NaN and the outer limits."""
        given = {"method": "mice", "m": 20} if mar else self.method
        imputed = advisor.impute(self.make(seed), yes=True, seed=seed, **self.analysis, **given)._imputed
        frame = estimate(imputed, imputed.task.analysis)[0].to_frame()
        if self.term in frame.index:
            return tuple(frame.loc[self.term, ["estimate", "ci_low", "ci_high"]])
        return np.nan, frame.ci_low[f"{self.term}, lowest"], frame.ci_high[f"{self.term}, highest"]


SCENARIOS = {
    "delta-adjustment, numbers": Scenario(
        trial,
        "arm[T.treated]",
        1 - 1.5 * lost_share(),
        {"model": "y ~ arm + baseline", "arm": "arm"},
        {"shifts": {"y@treated": -1.5}, "m": 20},
    ),
    "delta-adjustment, categories": Scenario(
        cured,
        "arm[T.treated]",
        special.logit(2 / 3 * 3 / 4 + 1 / 3 * 3 / 11),
        {"model": "cured ~ arm", "arm": "arm"},
        {"shifts": {"cured@treated": 1 / 8}, "m": 20},
    ),
    "selection-model": Scenario(
        selected, "x", 2.0, {"model": "y ~ x"}, {"method": "selection-model", "options": {"instrument": "reminders"}}
    ),
    "extreme-bounds": Scenario(
        concealed, "y: b - a", 0.3, {"analysis": "t-test", "of": ["y"], "by": "group"}, {"method": "extreme-bounds"}
    ),
}


def main(replications):
    print(f"{'':30} {'truth':>7} {'mean':>7} {'covers':>7} {'MAR mean':>9} {'covers':>7}")
    for name, scenario in SCENARIOS.items():
        cells = []
        for mar in (False, True):
            found, low, high = np.array([scenario.interval(seed, mar) for seed in range(replications)]).T
            cells += [
                f"{found.mean():{7 + 2 * mar}.3f}",
                f"{np.mean((low <= scenario.truth) & (scenario.truth <= high)):7.1%}",
            ]
        print(f"{name:30} {scenario.truth:7.3f}", *cells, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
