"""The built-in matched study and trial. Each is simulated, so its truth is known."""

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes


def matched(rng: np.random.Generator) -> pd.DataFrame:
    sets, size = 150, 3
    age, deprivation = rng.integers(45, 80, (sets, 1)), rng.normal(size=(sets, 1))
    smoker = rng.random((sets, size)) < special.expit(deprivation - 0.6)
    fibre = (22 + 0.1 * (age - 60) - 3 * deprivation + rng.normal(0, 4, (sets, size))).round(1)
    # The largest of these falls to each member with the chance that conditional logistic regression gives it.
    risk = np.log(2.5) * smoker + np.log(0.9) * fibre + rng.gumbel(size=(sets, size))
    frame = pd.DataFrame(
        {
            "set": np.repeat(np.arange(1, sets + 1), size),
            "case": (risk == risk.max(axis=1, keepdims=True)).ravel() * 1,
            "age": np.repeat(age, size),
            "sex": np.repeat(rng.choice(["female", "male"], sets), size),
            "smoker": np.where(smoker, "yes", "no").ravel(),
            "fibre": fibre.ravel(),
        }
    )
    return with_holes(with_holes(frame, "smoker", 0.15, {"case": 0.5}, rng), "fibre", 0.25, {"age": 0.8}, rng)


def compliance(rng: np.random.Generator) -> pd.DataFrame:
    rows = 600
    assigned, frailty = rng.permutation(rows) % 2 == 1, rng.normal(size=rows)
    before = (55 + 4 * frailty + rng.normal(0, 8, rows)).round()
    took = assigned & (rng.random(rows) < special.expit(0.8 - 1.5 * frailty))
    frame = pd.DataFrame(
        {
            "arm": np.where(assigned, "exercise", "usual care"),
            "took_treatment": np.where(took, "yes", "no"),
            "age": rng.integers(35, 80, rows),
            "pain_baseline": before,
            "pain": (20 + 0.6 * before + 6 * frailty - 8 * took + rng.normal(0, 6, rows)).round(),
        }
    )
    return with_holes(frame, "pain", 0.15, {"pain_baseline": 0.8}, rng)
