"""Every table whose holes are not at random, or whose cause is unknown, gets a plan that runs and a sweep."""

import numpy as np
import pytest

import advisor
from advisor.advice.base_method import base_method, makes_copies
from advisor.advice.engine import advise
from advisor.advice.rulebook import built_in
from tests.simulation import mixed_table
from tests.simulations.not_at_random import trial

BOOK, MIXED = built_in(), mixed_table(0, 90)
DATA_TYPES, END_USES = (list(BOOK.facts[name].values) for name in ("data_type", "end_use"))


def visits():
    frame = trial(0, 120).assign(id=np.arange(40).repeat(3), week=[1, 2, 3] * 40)
    return frame.assign(arm=np.where(frame.id % 2, "treated", "control")).drop(columns="baseline")


def series():
    rng = np.random.default_rng(0)
    frame = trial(0, 60)[["y"]].assign(year=np.arange(1950, 2010))
    return frame.assign(y=frame.y + rng.normal(size=60).cumsum())


TABLES = {
    "continuous": (lambda: MIXED[["driver", "weight"]], "weight ~ driver", {}),
    "ordinal": (lambda: MIXED[["driver", "mood"]], "driver ~ mood", {}),
    "nominal": (lambda: MIXED[["driver", "region"]], "driver ~ region", {}),
    "mixed": (lambda: MIXED[["driver", "weight", "smoker"]], "weight ~ smoker", {}),
    "time-series": (series, "y ~ year", {"time": "year"}),
    "repeated-measures": (visits, "y ~ arm", {"id": "id", "time": "week"}),
    "clustered": (lambda: trial(0, 90).assign(site=np.arange(90) // 6), "y ~ baseline", {"cluster": "site"}),
    "case-control": (lambda: advisor.example("matched")[:150], "case ~ fibre", {}),
}


@pytest.mark.parametrize("data_type", DATA_TYPES)
def test_every_mnar_rule_leads_to_a_method_that_is_built(data_type):
    for end_use in END_USES:
        for extent in (0.5, 3, 10, 35, 60):
            for size, model in (("small", "yes"), ("small", "no"), ("large", "yes"), ("large", "no")):
                facts = {"data_type": data_type, "end_use": end_use, "extent": extent, "size": size, "has_model": model}
                advice = advise(BOOK, BOOK.complete(facts | {"mechanism": "mnar"}))
                assert advice.is_built(advice.method) and advice.is_built(base_method(advice, {})), facts


@pytest.mark.parametrize("data_type", DATA_TYPES)
@pytest.mark.parametrize(("mechanism", "end_use"), [*(("mnar", use) for use in END_USES), ("unknown", "analysis")])
def test_it_runs_and_sweeps_on_every_type_of_data(data_type, mechanism, end_use):
    make, model, design = TABLES[data_type]
    asked = design | {"mechanism": mechanism, "end_use": end_use}
    asked |= {"model": model} if end_use in ("analysis", "prediction") else {}
    advice = advisor.recommend(frame := make(), **asked)
    found = advisor.impute(frame, yes=True, m=2 if makes_copies(advice._study.card) else None, **asked).to_dict()
    assert advice.facts.data_type == data_type and (found["method"] == "delta-adjustment") == (mechanism == "mnar")
    assert len({str(scenario["estimates"]) for scenario in found["sensitivity"]}) > 2
    assert ("tipping" in found) == (end_use == "analysis")


def test_a_surveys_sweep_reaches_the_nonrespondents_that_its_weights_stand_in_for():
    survey, asked = advisor.example("survey"), {"of": ["diabetes"], "yes": True}
    scenarios = advisor.impute(survey, mechanism="unknown", m=2, **asked).to_dict()["sensitivity"]
    assert scenarios == advisor.impute(survey, mechanism="mnar", m=2, **asked).to_dict()["sensitivity"]
    (bounds,) = advisor.impute(survey, method="extreme-bounds", **asked).to_dict()["bounds"]
    filled = (np.average(survey.diabetes.fillna(end), weights=survey.final_weight) for end in (0, 1))
    assert [bounds["lowest"], bounds["highest"]] == pytest.approx(list(filled))
