"""Pupils in 216 schools, against lme4 and R's two-level mice."""

import numpy as np
import pandas as pd
import pytest

import advisor

MODEL = {"model": "lpo ~ iqv + ses", "cluster": "sch"}
FEW = {"columns": ["sch", "lpo", "iqv", "ses"]}


@pytest.fixture(scope="module")
def target(expected):
    return expected("stochastic")["targets"]["brandsma"]


def variances(estimates):
    return [estimates.components[f"Variance {where} sch"] for where in ("between", "within")]


def test_complete_cases_agree_with_lmer(target, data_file):
    found = advisor.impute(data_file("brandsma.csv"), method="complete-case", **MODEL, **FEW).estimates
    reference = pd.DataFrame(target["complete_case"]["terms"])
    assert found.rows[0] == target["complete_case"]["n"]
    np.testing.assert_allclose(found.estimate, reference.estimate, rtol=1e-5)
    np.testing.assert_allclose(found.std_error, reference.se, rtol=1e-5)
    np.testing.assert_allclose(variances(found), list(target["complete_case_variances"].values()), rtol=1e-5)


@pytest.mark.parametrize(
    "choices", [{"method": "mice", "options": {"numbers": "normal"}}, {"method": "multilevel-da"}], ids=["mice", "pan"]
)
def test_the_same_imputation_model(choices, target, data_file):
    found = advisor.impute(data_file("brandsma.csv"), m=100, iterations=5, **choices, **MODEL, **FEW).estimates
    entry = target["mice"]["two_level"]
    reference = pd.DataFrame(entry["terms"])
    allowed = 4 * np.hypot(reference.mc_error, found.mc_error) + 0.1 * reference.se
    assert (np.abs(found.estimate - reference.estimate) <= allowed).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.1)
    np.testing.assert_allclose(found.fmi, reference.fmi, atol=0.1)
    # Ignoring the schools puts the first of these 8% lower.
    np.testing.assert_allclose(variances(found), list(entry["mean_variances"].values()), rtol=0.02)


def test_pan_is_offered_only_where_it_can_fill_the_holes(data_file):
    table = advisor.read(data_file("brandsma.csv"), cluster="sch")
    assert "multilevel-da" in advisor.recommend(table, model=MODEL["model"]).alternatives
    for model in ("lpo ~ iqv + ssi", "lpo ~ iqv + sex"):
        assert "multilevel-da" not in advisor.recommend(table, model=model).alternatives


def test_the_whole_table_with_every_default(target, data_file):
    with pytest.raises(advisor.AdvisorError, match="--decide cluster=yes"):
        advisor.impute(data_file("brandsma.csv"))
    result = advisor.impute(data_file("brandsma.csv"), model=MODEL["model"], m=5, iterations=5, yes=True)
    reference = pd.DataFrame(target["mice"]["two_level"]["terms"])
    assert (np.abs(result.estimates.estimate - reference.estimate) <= 0.5 * reference.se).all()
    np.testing.assert_allclose(result.estimates.std_error, reference.se, rtol=0.25)
    completed = result.completed(0)
    assert completed.notna().all(axis=None)
    assert (completed.groupby("sch")[["den", "ssi"]].nunique() == 1).all(axis=None)
