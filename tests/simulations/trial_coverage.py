"""Matched sets and trials with a known truth: python -m tests.simulations.trial_coverage [RUNS [NAME ...]].

m is 10 unless a scenario says otherwise.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes
from advisor.models.compliance import COMPLIERS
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
}

if __name__ == "__main__":
    main(SCENARIOS)
