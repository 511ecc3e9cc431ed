"""Matched sets: the conditional fit against statsmodels, and the imputation against a known truth."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.discrete.conditional_models import ConditionalLogit

import advisor
from advisor.specs.errors import AdvisorError
from tests.simulations.trial_coverage import SCENARIOS, matched

MODEL = "case ~ smoker + dose"


def table(rows=300, **design):
    return matched(np.random.default_rng(3), rows, **design)


def run(frame, model=MODEL, **options):
    return advisor.impute(frame, yes=True, model=model, **({"m": 2, "iterations": 3} | options))


@pytest.mark.parametrize("merge", [1, 3], ids=["one case a set", "three cases a set"])
def test_complete_cases_agree_with_statsmodels(merge):
    frame = table(size=4, uneven=True)
    frame["set"] = (frame.set - 1) // merge
    found = run(frame, cluster="set", data_type="case-control").complete_case
    rows = frame.dropna()
    rows = rows[rows.groupby("set").case.transform("nunique") == 2]
    fit = ConditionalLogit(rows.case, rows[["smoker", "dose"]], groups=rows.set).fit(method="newton")
    np.testing.assert_allclose(found.estimate, fit.params, rtol=1e-6)
    np.testing.assert_allclose(found.covariance, fit.cov_params(), rtol=1e-4)


def test_pairs_give_the_ratio_of_discordant_pairs_and_the_others_are_counted():
    pairs = [(1, 0)] * 18 + [(0, 1)] * 6 + [(1, 1)] * 7 + [(0, 0)] * 9 + [(np.nan, 1)] * 2
    frame = pd.DataFrame({"pair": np.arange(84) // 2, "status": ["case", "control"] * 42, "exposed": np.ravel(pairs)})
    result = run(frame, "status ~ exposed")
    assert np.exp(result.complete_case.estimate[0]) == pytest.approx(18 / 6)
    assert result.complete_case.std_error[0] == pytest.approx(np.sqrt(1 / 18 + 1 / 6))
    assert result.to_dict()["matched_sets"]["complete_cases"] == {"used": 40, "alike": 16, "one_sided": 2}


@pytest.mark.parametrize("codes", [("control", "case"), (2, 1), (1, 2), ("no", "yes"), ("non-case", "case")])
def test_the_odds_are_those_of_being_a_case_however_it_is_written(codes):
    frame = table()
    recoded = frame.assign(case=np.array(codes)[frame.case])
    np.testing.assert_allclose(run(recoded).complete_case.estimate, run(frame).complete_case.estimate)


@pytest.mark.parametrize("name", ["matched-pairs", "matched-uneven"])
def test_it_recovers_the_truth(name):
    assert (SCENARIOS[name].estimate(9000, m=4)[0].abs() < 2.5).all()


def test_matching_that_no_column_records_is_kept_only_by_using_the_sets():
    frame = table(9000, size=2)
    with_sets, without = (run(frame, m=3, options={"sets": sets}).estimates for sets in ("yes", "no"))
    assert abs(with_sets.estimate[1] - 0.5) < 2.5 * with_sets.std_error[1]
    assert without.estimate[1] < 0.5 - 3 * without.std_error[1]


def test_two_holes_in_one_set_resemble_each_other():
    rng = np.random.default_rng(1)
    dose = (2 * rng.normal(size=(800, 1)) + rng.normal(size=(800, 2))).ravel()
    frame = pd.DataFrame({"set": np.arange(1600) // 2, "case": [1, 0] * 800, "dose": dose, "z": rng.normal(size=1600)})
    frame.loc[:499, "dose"] = np.nan
    filled = run(frame, "case ~ dose", iterations=10).completed().dose[:500].to_numpy().reshape(-1, 2)
    assert np.corrcoef(filled.T)[0, 1] == pytest.approx(0.8, abs=0.08)


def test_a_matching_column_gets_no_odds_ratio_but_may_modify_one_and_keeps_one_value_per_set():
    frame = table()
    frame.loc[[0, 3, 4, 5], "age"] = np.nan
    result = run(frame, "case ~ smoker * age + dose")
    assert result.estimates.terms == ("smoker", "dose", "smoker:age")
    assert "no odds ratio for age" in result.to_dict()["analysis"]
    assert (result.completed().groupby("set").age.nunique(dropna=False) == 1).all()


def test_naming_the_sets_as_clusters_still_gives_the_matched_analysis():
    result = advisor.impute(table(), cluster="set", model=MODEL, m=2)
    assert result.method == "case-control-mi"
    assert result.estimates.terms == ("smoker", "dose")


@pytest.mark.parametrize("name", ["set", "pair_id"])
def test_sets_are_recognised_though_many_have_lost_a_member(name):
    frame = table(size=2)
    frame = frame[(frame.set > 40) | (frame.case == frame.set % 2)].rename(columns={"set": name})
    assert advisor.recommend(frame, model=MODEL).method == "case-control-mi"


def test_an_unmatched_study_gets_ordinary_logistic_regression_and_is_told_so():
    result = run(table().drop(columns="set"), data_type="case-control")
    assert result.estimates.terms == ("Intercept", "smoker", "dose")
    assert any(event.serious and "unmatched" in event.message for event in result.events)


@pytest.mark.parametrize(
    ("change", "model", "message"),
    [
        (lambda f: f.assign(age=f.age.mask(f.index == 0)), "case ~ age", "nothing that differs within a set"),
        (lambda f: f.assign(case=f.case.mask(f.index == 1)), MODEL, "never imputed"),
        (lambda f: f.assign(dose=f.dose + 30 * f.case), MODEL, "separation"),
    ],
)
def test_what_cannot_be_estimated_is_refused(change, model, message):
    with pytest.raises(AdvisorError, match=message):
        _ = run(change(table()), model, cluster="set", data_type="case-control").estimates
