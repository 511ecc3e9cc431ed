"""The built-in matched study, trials and schools. Each is simulated, so its truth is known."""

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


def schools(rng: np.random.Generator) -> pd.DataFrame:
    count = 45
    school = np.repeat(np.arange(count), rng.integers(12, 29, count))
    rows, budget = len(school), rng.normal(6000, 800, count).round(-1)
    entry = (50 + rng.normal(0, 3, count)[school] + rng.normal(0, 9, rows)).round()
    tutored = rng.random(rows) < special.expit(rng.normal(-0.7, 0.9, count)[school])
    level = 8 + 0.003 * budget + rng.normal(0, 4, count)
    frame = pd.DataFrame(
        {
            "school": [f"S{number + 1:02}" for number in school],
            "budget": np.where(rng.random(count) < 0.15, np.nan, budget)[school],
            "entry_test": entry,
            "tutored": np.where(tutored, "yes", "no"),
            "score": (level[school] + 0.6 * entry + 3 * tutored + rng.normal(0, 6, rows)).round(),
        }
    )
    return with_holes(with_holes(frame, "tutored", 0.12, {}, rng), "score", 0.2, {"entry_test": -0.9}, rng)


def dropout(rng: np.random.Generator) -> pd.DataFrame:
    people, months = 240, [2, 4, 6, 8]
    treated = rng.permutation(people) % 2
    level, gone = rng.normal(0, 7, people), np.zeros(people, dtype=bool)
    baseline, scores = (32 + level).round(), []
    for month in months:
        level = 0.8 * level + rng.normal(0, 4.2, people)
        score = (31 - month / 2 * (1 + treated) + level).round()
        scores.append(np.where(gone, np.nan, score))
        gone |= rng.logistic(size=people) < (score - 27) / 5 - 1.2 - treated
    own = {"patient": np.arange(1, people + 1), "arm": np.where(treated, "therapy", "usual care"), "baseline": baseline}
    frame = pd.DataFrame({name: np.repeat(values, len(months)) for name, values in own.items()})
    return frame.assign(month=np.tile(months, people), score=np.transpose(scores).ravel())
