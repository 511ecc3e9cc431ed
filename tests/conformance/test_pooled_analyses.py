"""Pooled tests, R squared and Cox models against R's mice and survival, and Howell's unbalanced ANOVA."""

import re

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.numerics import joint_tests
from advisor.numerics.cox import nelson_aalen

COX = "Surv(time, status) ~ age + sex + ph.ecog + meal.cal + wt.loss"


@pytest.mark.parametrize(("model", "terms", "tolerance"), [("lm", ["age"], 1e-8), ("glm", ["bmi", "chl"], 1e-6)])
def test_pooling_a_file_made_in_r(model, terms, tolerance, expected, data_file):
    entry = expected("pooling")[model]
    found = advisor.pool(data_file("nhanes2_imputed.csv"), model=entry["formula"]).estimates
    theirs = pd.DataFrame(entry["pooled"]).rename(columns={"se": "std_error"})
    for figure in ("estimate", "std_error", "df", "ci_low", "ci_high", "p_value", "fmi"):
        np.testing.assert_allclose(found.to_frame()[figure], theirs[figure], rtol=tolerance, err_msg=figure)
    np.testing.assert_allclose(found.mc_error, np.sqrt(theirs.b / 5), rtol=tolerance)
    for method, key in (("D1", "D1"), ("D2", "D2"), ("D3", "D3_meng_rubin")):
        test = found.test(*terms, method=method)
        ours = {"F": test.statistic, "df1": test.df1, "df2": test.df2, "p_value": test.p_value, "riv": test.increase}
        assert ours == pytest.approx(entry[key], rel=tolerance), method
    places = [1, 2]
    estimates = np.array([copy["estimate"] for copy in entry["per_imputation"]])[:, places]
    covariances = np.array([copy["vcov"] for copy in entry["per_imputation"]])[:, places][:, :, places]
    large = entry["D1_large_sample"]
    assert joint_tests.d1(estimates, covariances, np.inf) == pytest.approx((large["F"], large["df2"], large["riv"]))


@pytest.mark.parametrize(("term", "key"), [("R squared", "r_squared"), ("Adjusted R squared", "adjusted_r_squared")])
def test_r_squared(term, key, expected, data_file):
    entry = expected("pooling")["lm"]
    found = advisor.pool(data_file("nhanes2_imputed.csv"), model=entry["formula"], analysis="r-squared").estimates
    place, theirs = found.terms.index(term), entry[key]
    assert found.estimate[place] == pytest.approx(theirs["estimate"], rel=1e-8)
    assert found.fmi[place] == pytest.approx(theirs["fmi"], rel=1e-8)
    # mice takes 1.96 for the t quantile, however few the copies, so its limits are rebuilt from the same two figures.
    z, error = (part[place] for part in found.normal)
    limits = np.tanh(z + np.array([-1.96, 1.96]) * error) ** 2
    assert limits == pytest.approx([theirs["ci_low"], theirs["ci_high"]], rel=1e-8)


def test_cox_on_complete_cases(expected, data_file):
    theirs = expected("cox")["complete_case"]
    found = advisor.impute(data_file("lung.csv"), model=COX, method="complete-case").estimates
    assert found.rows[0] == theirs["n"]
    np.testing.assert_allclose(found.estimate, [term["estimate"] for term in theirs["terms"]], rtol=1e-6)
    np.testing.assert_allclose(found.std_error, [term["se"] for term in theirs["terms"]], rtol=1e-6)


def test_the_cumulative_hazard(expected, data_file):
    lung = pd.read_csv(data_file("lung.csv"))
    hazard = dict(zip(*nelson_aalen(lung.time.to_numpy(float), lung.status.to_numpy() == 1), strict=True))
    for row in expected("cox")["cumulative_hazard"]["rows"]:
        assert hazard[row["time"]] == pytest.approx(row["textbook"], rel=1e-10)


@pytest.mark.parametrize(("theirs", "ours"), [("pmm", "matching"), ("norm", "normal")])
def test_cox_after_imputation(theirs, ours, expected, data_file):
    entry = expected("cox")["mice"][theirs]
    columns, kinds = entry["columns"][:-1], {"ph.ecog": "continuous"}
    options = {"numbers": ours, "predictors": "all"}
    result = advisor.impute(
        data_file("lung.csv"), model=COX, columns=columns, kinds=kinds, method="mice", options=options, m=100
    )
    for model in result.models:
        assert {"status", "the Nelson-Aalen hazard at time"} <= set(model.predictors) and "time" not in model.predictors
    found, target = result.estimates, pd.DataFrame(entry["terms"])
    assert (found.complete_df == entry["dfcom"]).all()
    allowed = 4 * np.hypot(found.mc_error, target.mc_error) + 0.1 * target.se
    assert (abs(found.estimate - target.estimate) <= allowed).all()
    np.testing.assert_allclose(found.std_error, target.se, rtol=0.1)
    np.testing.assert_allclose(found.fmi, target.fmi, atol=0.1)


def test_howells_table_11_1(shared):
    """Michigan's drivers make more errors, but only because more of them had been drinking."""
    lines = (shared / "sources" / "howell.txt").read_text().splitlines()
    start = next(number for number, line in enumerate(lines) if line.startswith("Michigan\t"))
    rows = []
    for state, first in (("Michigan", start), ("Arizona", start + 3)):
        for place, drinking in ((1, "no"), (2, "yes")):
            cell = " ".join(line.split("\t")[place] for line in lines[first : first + 2])
            errors = [float(number) for number in re.findall(r"\d+", cell)]
            rows += [(state, drinking, value) for value in errors + [np.nan] * (11 - len(errors))]
    frame = pd.DataFrame(rows, columns=["state", "drinking", "errors"])
    assert frame.groupby("state").errors.mean().round(1).to_dict() == {"Arizona": 15.9, "Michigan": 18.0}
    result = advisor.impute(frame, analysis="anova", model="errors ~ state * drinking", method="complete-case")
    squares = {test.name: test.sum_of_squares for test in result.tests}
    # The contrast of the four cell means is 12, and its variance is the residual variance times the sum of 1/n.
    drinking = 12**2 / (1 / 5 + 1 / 10 + 1 / 11 + 1 / 5)
    assert squares == pytest.approx({"state": 0, "drinking": drinking, "state:drinking": 0}, abs=1e-9)
    assert re.search(r"state +0\.00 +0\.00 +1, 27 +1\.000", repr(result))
