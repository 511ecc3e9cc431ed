"""Matched sets and trials with a known truth: python -m tests.simulations.trial_coverage [RUNS [NAME ...]].

m is 10 unless a scenario says otherwise.
"""

from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
from scipy import special

import advisor
from advisor.missingness.amputation import with_holes
from advisor.models.analysis import FitError
from advisor.models.compliance import COMPLIERS
from tests.simulation import score
from tests.simulations.scenarios import Scenario, main


def matched(rng, rows, size=3, curve=0.0, interaction=0.0, uneven=False):
    """Matched on age, which the table holds, and on neighbourhood, which it does not."""
    sets = rows // size
    age, place = rng.normal(size=(2, sets, 1))
    smoker = (rng.random((sets, size)) < special.expit(1.2 * place - 0.4)) * 1.0
    dose = 0.4 * age + place + 0.4 * smoker + rng.normal(size=(sets, size))
    present = np.arange(size) < (rng.integers(2, size + 1, (sets, 1)) if uneven else np.full((sets, 1), size))
    risk = 0.8 * smoker + 0.5 * dose + curve * dose**2 + interaction * smoker * dose + rng.gumbel(size=(sets, size))
    risk[~present] = -np.inf
    columns = {"set": np.arange(sets)[:, None] + 1, "case": (risk == risk.max(axis=1, keepdims=True)) * 1}
    columns |= {"age": age, "smoker": smoker, "dose": dose}
    frame = pd.DataFrame({name: np.broadcast_to(values, (sets, size))[present] for name, values in columns.items()})
    return with_holes(with_holes(frame, "smoker", 0.25, {"case": 0.6}, rng), "dose", 0.25, {"age": 0.8}, rng)


def compliance(rng, rows, two_sided=False, outcome="normal", holes=0.25):
    """Never-takers do worse and always-takers better, for reasons that the baseline shows only in part."""
    assigned, (baseline, hidden) = rng.permutation(rows) % 2, rng.normal(size=(2, rows))
    keenness = 0.5 * baseline + hidden
    never, always = keenness < -0.6, (keenness > 1.2) & two_sided
    took = np.where(never, 0, np.where(always, 1, assigned))
    if outcome == "binary":
        y = (rng.random(rows) < special.expit(-0.5 + took + 0.5 * baseline - 1.2 * never + always)) * 1.0
    else:
        noise = rng.lognormal(0, 0.8, rows) if outcome == "skewed" else rng.normal(size=rows)
        y = took + 0.5 * baseline + 0.8 * hidden + noise
    frame = pd.DataFrame({"arm": assigned, "received": took, "baseline": baseline, "y": y})
    return with_holes(frame, "y", holes, {"baseline": 0.8, "received": -0.5}, rng) if holes else frame


EFFECTS = np.array([0.5, 1.0, 1.5, 2.0])
LAST = "arm: treated vs control at week 4"


def course(rng, people):
    """Each person's arm, baseline, and scores had they been a control. Neighbouring visits correlate 0.7."""
    scores = [rng.normal(size=people)]
    for _ in EFFECTS:
        scores.append(0.7 * scores[-1] + np.sqrt(0.51) * rng.normal(size=people))
    return np.arange(people) % 2, scores[0], np.transpose(scores[1:])


def stacked(treated, baseline, scores):
    columns = {"patient": np.arange(len(treated)) + 1, "arm": np.where(treated, "treated", "control")}
    frame = pd.DataFrame(columns | {"baseline": baseline}).loc[np.repeat(np.arange(len(treated)), len(EFFECTS))]
    weeks = np.tile(np.arange(len(EFFECTS)) + 1, len(treated))
    return frame.assign(week=weeks, score=scores.ravel()).reset_index(drop=True)


def leaving(rng, people, missed=0.05):
    """Half leave after week 2, those who were doing badly more often, and some miss week 1 by chance."""
    treated, baseline, untreated = course(rng, people)
    scores = untreated + np.outer(treated, EFFECTS)
    scores[rng.random(people) < special.expit(-1.5 * untreated[:, 1]), 2:] = np.nan
    scores[rng.random(people) < missed, 0] = np.nan
    return stacked(treated, baseline, scores)


# The effect at week 4, where stayers have 2. A leaver has none, has what persists of week 2's, or has week 2's.
AFTER_LEAVING = {"jump": (2 + 0) / 2, "copy": (2 + 0.7**2 * 1.0) / 2, "increments": (2 + 1.0) / 2}


def one_follow_up(rng, people):
    """The effect is 2 in those who stay and nothing in the half who leave."""
    treated, baseline, untreated = course(rng, people)
    score = np.where(rng.random(people) < special.expit(-baseline), np.nan, untreated[:, 0] + 2 * treated)
    return pd.DataFrame({"arm": np.where(treated, "treated", "control"), "baseline": baseline, "score": score})


def unseen_dropout(rng, people):
    """People leave when the score that they would have had is low, as controls' more often are."""
    treated, baseline, untreated = course(rng, people)
    scores = untreated + np.outer(treated, EFFECTS)
    chance = special.expit(-1.2 + 0.5 * scores[:, :-1] - 2 * scores[:, 1:])
    scores[:, 1:][np.logical_or.accumulate(rng.random(chance.shape) < chance, axis=1)] = np.nan
    return stacked(treated, baseline, scores)


class Refusable(Scenario):
    """For a method that may find a table unidentified. Those runs are counted, and the rest are scored."""

    def simulate(self, runs):
        results = []
        for seed in range(1, runs + 1):
            with suppress(FitError):
                results.append(
                    advisor.impute(self.make(np.random.default_rng(seed), self.rows), yes=True, **self.arguments)
                )
        print(f"{runs - len(results)} of {runs} runs were refused")
        frames = [r.estimates.to_frame() for r in results], [r.complete_case.to_frame() for r in results]
        return {term: tuple(score(own, term, truth) for own in frames) for term, truth in self.truth.items()}


def _trial(make, truth, method, people=300, kind=Scenario, **more):
    return kind(make, truth, {"model": "score ~ arm + baseline", "method": method, "mechanism": "mnar"} | more, people)


def _matched(model="case ~ smoker + dose", truth=(), rows=600, **design):
    truth = {"smoker": 0.8, "dose": 0.5} | dict(truth)
    return Scenario(partial(matched, **design), truth, {"model": model, "m": 10, "iterations": 8}, rows)


def _compliance(**design):
    return Scenario(partial(compliance, **design), {COMPLIERS: 1.0}, {"model": "y ~ arm + baseline", "m": 10}, 600)


SCENARIOS = {
    "matched-pairs": _matched(size=2),
    "matched-triples": _matched(),
    "matched-uneven": _matched(size=6, uneven=True, rows=1200),
    "matched-interaction": _matched("case ~ smoker * dose", {"smoker:dose": 0.4}, interaction=0.4),
    "matched-curve": _matched("case ~ smoker + dose + I(dose**2)", {"I(dose ** 2)": 0.15}, curve=0.15),
    "complete": _compliance(holes=0),
    "one-sided": _compliance(),
    "two-sided": _compliance(two_sided=True),
    "skewed": _compliance(outcome="skewed"),
    "binary": _compliance(outcome="binary"),
    "binary-two-sided": _compliance(outcome="binary", two_sided=True),
    **{
        name: _trial(leaving, {LAST: effect}, "reference-based", m=10, options={"assumption": name})
        for name, effect in AFTER_LEAVING.items()
    },
    "one-follow-up": _trial(one_follow_up, {"arm[T.treated]": 1.0}, "reference-based", m=10),
    "dropout-model": _trial(unseen_dropout, {LAST: 2.0}, "dropout-model", 600, Refusable),
}

if __name__ == "__main__":
    main(SCENARIOS)
