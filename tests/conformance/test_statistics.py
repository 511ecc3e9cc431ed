"""Our answers against R's, with the tolerances that the reference material states."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.inference.pooling import pool
from advisor.models.formula import parse_formula
from advisor.models.regression import Regression
from advisor.numerics.em import fit_normal
from advisor.numerics.rubin import combine

TABLES = ["airquality", "airquality_4", "nhanes2", "boys", "brandsma", "bfi", "lung", "btheb_wide"]


def numeric_table(name, entry, data_file):
    frame = pd.read_csv(data_file(entry["data"]))
    if name == "btheb_wide":
        wide = frame.pivot(index="id", columns="month", values="bdi").add_prefix("bdi_")
        frame = wide.assign(bdi_pre=frame.groupby("id").bdi_pre.first()).rename_axis(columns=None)
    return frame[entry["columns"]]


@pytest.mark.parametrize("name", TABLES)
def test_littles_test(name, expected, data_file):
    entry = expected("little")["tables"][name]
    test = advisor.profile(numeric_table(name, entry, data_file)).mcar_test
    assert test.statistic == pytest.approx(entry["tight_ml"]["statistic"], rel=1e-6)
    assert test.statistic == pytest.approx(entry["naniar"]["statistic"], rel=1e-4)
    assert test.p_value == pytest.approx(entry["tight_ml"]["p_value"], rel=1e-3)
    assert (test.df, test.patterns, test.rows) == (entry["tight_ml"]["df"], entry["patterns"], entry["n_rows_used"])


@pytest.mark.parametrize("name", TABLES)
def test_em_estimates(name, expected, data_file):
    entry = expected("em")["tables"][name]
    fit = fit_normal(numeric_table(name, entry, data_file).to_numpy(float))
    spread = np.sqrt(np.diag(entry["covariance"]))
    assert np.abs((fit.mean - entry["mean"]) / spread).max() < 1e-6
    assert np.abs((fit.covariance - entry["covariance"]) / np.outer(spread, spread)).max() < 1e-6


def test_patterns_and_flux(expected, data_file):
    reference, profile = expected("patterns"), advisor.profile(data_file("boys.csv"))
    assert profile.columns.missing.to_dict() == reference["missing"]
    for row in reference["flux"]:
        assert profile.columns.influx[row["column"]] == pytest.approx(row["influx"], abs=1e-10)
        assert profile.columns.outflux[row["column"]] == pytest.approx(row["outflux"], abs=1e-10)
    ours = {pattern.missing: pattern.count for pattern in profile.patterns.commonest()}
    assert ours == {tuple(pattern["missing"]): pattern["count"] for pattern in reference["patterns"]}


@pytest.mark.parametrize(("model", "family", "tolerance"), [("lm", "linear", 1e-8), ("glm", "logistic", 1e-6)])
def test_rubins_rules(model, family, tolerance, expected, data_file):
    entry = expected("pooling")[model]
    fits = []
    for _, copy in pd.read_csv(data_file("nhanes2_imputed.csv")).groupby(".imp"):
        table = advisor.read(copy[["age", "bmi", "hyp", "chl"]])
        fits.append(Regression.of(table, parse_formula(entry["formula"], table), family).fit(table, {}))
    ours, theirs = pool(fits).to_frame(), pd.DataFrame(entry["pooled"]).rename(columns={"se": "std_error"})
    for figure in ("estimate", "std_error", "df", "ci_low", "ci_high", "p_value", "fmi"):
        np.testing.assert_allclose(ours[figure], theirs[figure], rtol=tolerance, err_msg=figure)
    parts = combine(
        np.array([f.estimate for f in fits]), np.array([f.std_error for f in fits]) ** 2, fits[0].complete_df
    )
    np.testing.assert_allclose(parts.within_variance, theirs.ubar, rtol=tolerance)
    np.testing.assert_allclose(parts.between_variance, theirs.b, rtol=tolerance)


MODELS = {"airquality": "Ozone ~ Solar.R + Wind + Temp", "nhanes2": "chl ~ age + bmi", "boys": "hc ~ age + hgt + wgt"}


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("theirs", "ours"), [("pmm", "matching"), ("norm", "normal")])
def test_mice_with_the_same_imputation_model(name, theirs, ours, expected, data_file):
    target = expected("stochastic")["targets"][name]
    entry = target["mice"][theirs]
    result = advisor.impute(
        data_file(target["data"]),
        columns=entry["columns"],
        model=MODELS[name],
        method="mice",
        options={"numbers": ours},
        m=entry["m"],
        iterations=10,
    )
    found, reference = result.estimates, pd.DataFrame(entry["terms"])
    allowed = 4 * np.hypot(reference.mc_error, found.mc_error) + 0.1 * reference.se
    assert (np.abs(found.estimate - reference.estimate) <= allowed).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.1)
    np.testing.assert_allclose(found.fmi, reference.fmi, atol=0.1)
    complete = pd.DataFrame(target["complete_case"]["terms"])
    np.testing.assert_allclose(result.complete_case.estimate, complete.estimate, rtol=1e-5)
    np.testing.assert_allclose(result.complete_case.std_error, complete.se, rtol=1e-5)
    assert result.complete_case.rows[0] == target["complete_case"]["n"]


@pytest.mark.parametrize(("name", "allowed"), [("airquality", 0.5), ("nhanes2", 1.25)])
def test_the_default_plan_on_the_whole_file(name, allowed, expected, data_file):
    reference = pd.DataFrame(expected("stochastic")["targets"][name]["mice"]["pmm"]["terms"])
    found = advisor.impute(data_file(f"{name}.csv"), model=MODELS[name]).estimates
    assert (np.abs(found.estimate - reference.estimate) <= allowed * reference.se).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.25)
