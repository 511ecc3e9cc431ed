"""A simulated population, and a stratified two-stage sample from it with both kinds of nonresponse."""

import numpy as np
import pandas as pd
from scipy.special import expit

AGES = np.array(["18-34", "35-49", "50-64", "65+"])
REGIONS, DISTRICTS, PEOPLE = 8, 150, 100  # districts in a region, and people in a district
QUESTIONS = ["diabetes", "spending", "smoker"]


def population(rng: np.random.Generator) -> pd.DataFrame:
    """`need` is how strongly the design favours a person. It goes with their health, and is not in the sample."""
    district = np.repeat(np.arange(REGIONS * DISTRICTS), PEOPLE)
    region, size = district // DISTRICTS, len(district)
    age, need, local = rng.integers(4, size=size), rng.normal(size=size), rng.normal(size=size)[district]
    risk = 0.5 * age + 0.5 * need + 0.25 * local + 0.1 * region
    return pd.DataFrame(
        {
            "stratum": region + 1,
            "psu": district % DISTRICTS + 1,
            "need": np.exp(0.5 * need),
            "age_group": AGES[age],
            "sex": rng.choice(["female", "male"], size),
            "diabetes": (rng.random(size) < expit(risk - 3)) * 1.0,
            "spending": (400 * np.exp(0.5 * risk) * rng.gamma(4, 0.25, size)).round(),
            "smoker": np.where(rng.random(size) < expit(-1 - 0.2 * age + 0.3 * need), "yes", "no"),
        }
    )


def sample(people: pd.DataFrame, rng: np.random.Generator, districts: int = 4, each: int = 50) -> pd.DataFrame:
    """Districts are drawn at random in each region, and about `each` people in a district with unequal chances."""
    drawn = [DISTRICTS * region + rng.choice(DISTRICTS, districts, replace=False) for region in range(REGIONS)]
    frame = people.iloc[(np.sort(drawn, axis=None)[:, None] * PEOPLE + np.arange(PEOPLE)).ravel()]
    chance = (frame["need"] * each / PEOPLE / people["need"].mean()).clip(upper=1)
    weighted: pd.DataFrame = frame.assign(need=(DISTRICTS / districts / chance).round(2))
    taken = np.flatnonzero(rng.random(len(frame)) < chance)
    return weighted.rename(columns={"need": "final_weight"}).take(taken).reset_index(drop=True)


def without_nonrespondents(frame: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """The young, and men, more often answer nothing."""
    age = AGES.searchsorted(frame["age_group"].to_numpy(dtype=str))
    absent = rng.random(len(frame)) < expit(0.3 - 0.9 * age + 0.5 * (frame["sex"] == "male"))
    return frame.assign(**{name: frame[name].mask(absent) for name in QUESTIONS})


def without_answers(frame: pd.DataFrame, rng: np.random.Generator, names: list[str], level: float) -> pd.DataFrame:
    """The old, and those whom the design favoured, skip more questions. `level` is the log odds for the youngest."""
    age, weight = AGES.searchsorted(frame["age_group"].to_numpy(dtype=str)), frame["final_weight"]
    chance = expit(level + 0.3 * age - 1.5 * np.log(weight / weight.median()))
    return frame.assign(**{name: frame[name].mask(rng.random(len(frame)) < chance) for name in names})


def health_survey(rng: np.random.Generator) -> pd.DataFrame:
    return without_answers(without_nonrespondents(sample(population(rng), rng), rng), rng, QUESTIONS[:2], -2.7)
