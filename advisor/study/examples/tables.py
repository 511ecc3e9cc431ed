"""Makes the tables of the built-in examples. Each is the same every time."""

import numpy as np
import pandas as pd

from advisor.missingness.amputation import with_holes
from advisor.specs.errors import unknown
from advisor.study.examples import structured
from advisor.study.examples.survey import health_survey


def example_frame(name: str) -> pd.DataFrame:
    if name not in _MAKERS:
        raise unknown("example", name, _MAKERS)
    return _MAKERS[name](np.random.default_rng(1996))


def _election(rng: np.random.Generator) -> pd.DataFrame:
    from statsmodels.datasets import anes96

    names = {"age": "age", "educ": "education", "income": "income", "selfLR": "left_right", "TVnews": "tv_news_days"}
    source = anes96.load_pandas().data
    frame = source[list(names)].rename(columns=names).assign(vote=np.where(source["vote"] == 1, "Dole", "Clinton"))
    frame = with_holes(frame, "income", 0.25, {"age": 0.7, "education": -0.5}, rng)
    return with_holes(frame, "left_right", 0.12, {"education": -0.8}, rng)


def _insurance(rng: np.random.Generator) -> pd.DataFrame:
    from statsmodels.datasets import randhie

    names = {"mdvis": "visits", "disea": "disease_score", "lncoins": "log_coinsurance", "idp": "deductible_plan"}
    # A person's years are on adjacent rows, so every tenth row gives different people.
    frame = randhie.load_pandas().data.iloc[::10][list(names)].rename(columns=names).reset_index(drop=True)
    return with_holes(frame, "disease_score", 0.3, {"visits": -1.0}, rng)


def _co2(rng: np.random.Generator) -> pd.DataFrame:
    from statsmodels.datasets import co2

    frame: pd.DataFrame = co2.load_pandas().data
    return frame.dropna().rename_axis("week").reset_index()


def _clinic(rng: np.random.Generator) -> pd.DataFrame:
    rows = 400
    age = rng.uniform(25, 80, rows).round()
    bmi = (22 + 0.08 * age + rng.normal(0, 3.5, rows)).round(1)
    smoker = rng.random(rows) < 0.55 - 0.005 * age
    pressure = (75 + 0.5 * age + 0.8 * bmi + 5 * smoker + rng.normal(0, 9, rows)).round()
    frame = pd.DataFrame(
        {
            "age": age,
            "sex": rng.choice(["female", "male"], rows),
            "bmi": bmi,
            "smoker": np.where(smoker, "yes", "no"),
            "pressure": pressure,
        }
    )
    frame = with_holes(frame, "pressure", 0.25, {"age": -1.0}, rng)
    return with_holes(with_holes(frame, "bmi", 0.15, {"age": 0.8}, rng), "smoker", 0.06, {}, rng)


def _questionnaire(rng: np.random.Generator) -> pd.DataFrame:
    rows = 300
    scale = np.array(["strongly disagree", "disagree", "neutral", "agree", "strongly agree"])
    years = rng.gamma(3, 3, rows).round(1)
    morale = 0.1 * (years - 9) + rng.normal(size=rows)
    frame = pd.DataFrame({"years_employed": years, "team": rng.choice(["office", "sales", "workshop"], rows)})
    for item in ("fair_pay", "good_manager", "useful_work", "would_recommend"):
        frame[item] = scale[np.digitize(morale + rng.normal(0, 0.8, rows), [-1.6, -0.6, 0.3, 1.4])]
        frame = with_holes(frame, item, 0.12, {"years_employed": -0.9}, rng)
    return frame


_MAKERS = {
    "dropout": structured.dropout,
    "election": _election,
    "insurance": _insurance,
    "clinic": _clinic,
    "co2": _co2,
    "questionnaire": _questionnaire,
    "schools": structured.schools,
    "matched": structured.matched,
    "compliance": structured.compliance,
    "survey": health_survey,
}
