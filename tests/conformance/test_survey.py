"""NHANES against R's survey package."""

import re

import numpy as np
import pandas as pd
import pytest

import advisor

MODEL = "HI_CHOL ~ agecat + race + RIAGENDR"


@pytest.fixture
def run(data_file):
    return lambda **options: advisor.impute(advisor.read(data_file("nhanes_survey.csv")), yes=True, **options)


def figures(estimates, term):
    return estimates.to_frame().loc[term, ["estimate", "std_error"]].tolist()


def in_order(estimates, terms):
    """R writes racewhite and (Intercept)."""
    frame = estimates.to_frame().rename(index=lambda term: re.sub(r"\[T\.(.*)\]$", r"\1", term))
    return frame.rename(index={"Intercept": "(Intercept)"}).loc[[term["term"] for term in terms]]


def test_means_totals_and_domains(run, expected):
    want = expected("survey")
    result = run(method="complete-case", analysis="totals", of=["HI_CHOL"], by="race")
    rows = {"HI_CHOL": want["mean"], "total HI_CHOL": want["total"]}
    rows |= {f"HI_CHOL | race={row['race']}": row for row in want["mean_by_race"]}
    for term, row in rows.items():
        assert figures(result.estimates, term) == pytest.approx([row["estimate"], row["se"]], rel=1e-6)
    assert result.estimates.df[0] == result.to_dict()["survey"]["df"] == want["design_df"]
    assert any(event.serious and "totals are too low" in event.message for event in result.events)


@pytest.mark.parametrize("family", ["linear", "logistic"])
def test_regressions(run, expected, family):
    want = expected("survey")[family]
    found = in_order(run(method="complete-case", model=MODEL, family=family).estimates, want["terms"])
    assert found.estimate.tolist() == pytest.approx([term["estimate"] for term in want["terms"]], rel=1e-6)
    assert found.std_error.tolist() == pytest.approx([term["se"] for term in want["terms"]], rel=1e-6)
    assert (found.df == want["df"]).all()


@pytest.mark.parametrize(
    ("adjustment", "key", "tolerance"),
    [
        ("post-stratification", "post_stratified", 1e-6),
        ("raking", "raked", 0.02),
        ("raking", "raked_by_calibrate", 0.02),
    ],
)
def test_calibration(run, expected, tmp_path, adjustment, key, tolerance):
    want = expected("survey")
    rows = [row for margin in want["margins"].values() for row in margin] if adjustment == "raking" else want["cells"]
    pd.DataFrame(rows).to_csv(path := tmp_path / "population.csv", index=False)
    options = {"adjustment": adjustment, "table": path}
    result = run(method="weighting", analysis="totals", of=["HI_CHOL"], options=options)
    for term, name in (("HI_CHOL", "mean"), ("total HI_CHOL", "total")):
        estimate, std_error = figures(result.estimates, term)
        assert estimate == pytest.approx(want[key][name]["estimate"], rel=1e-6)
        assert std_error == pytest.approx(want[key][name]["se"], rel=tolerance)
    weights = result.completed()["adjusted_weight"]
    assert [weights[weights > 0].min(), weights.max()] == pytest.approx(want[key]["weight_range"], rel=1e-6)


def test_imputed_regression_and_mean(run, expected):
    """Our imputation model differs from R's by the log of the weight and its products, so the wider limits apply."""
    want = expected("stochastic")["targets"]["nhanes_survey"]
    result, imputed = run(model=MODEL, m=20), want["mice"]["logreg"]
    assert result.method == "mice"
    assert {"WTMEC2YR", "SDMVPSU within SDMVSTRA"} <= set(result.models[0].predictors)
    complete = in_order(result.complete_case, want["complete_case"]["terms"])
    theirs = pd.DataFrame(want["complete_case"]["terms"])[["estimate", "se"]]
    np.testing.assert_allclose(complete[["estimate", "std_error"]], theirs, rtol=1e-5)
    for estimates, terms in ((result.estimates, imputed["terms"]), (run(m=20).estimates, imputed["svymean"])):
        found, theirs = in_order(estimates, terms), pd.DataFrame(terms).set_index("term")
        assert ((found.estimate - theirs.estimate).abs() < 0.5 * theirs.se).all()
        np.testing.assert_allclose(found.std_error, theirs.se, rtol=0.25)
