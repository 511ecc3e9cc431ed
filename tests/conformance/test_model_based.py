"""The likelihood and joint-model methods against lavaan, R's mice and Howell's tables."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.numerics.contingency import Categories, Saturated

SCORE = "I((N1 + N2 + N3 + N4 + N5) / 5) ~ gender + age + education"


def test_fiml_agrees_with_lavaan(expected, data_file):
    rows = pd.DataFrame(expected("fiml")["fit"]["parameters"]).query("lhs == 'Ozone' and op != '~~'")
    theirs = rows.set_index(rows.rhs.replace("", "Intercept"))
    columns = ["Ozone", "Solar.R", "Wind", "Temp"]
    model = "Ozone ~ Solar.R + Wind + Temp"
    ours = advisor.impute(data_file("airquality.csv"), columns=columns, model=model, method="fiml").estimates
    np.testing.assert_allclose(ours.estimate, theirs.estimate[list(ours.terms)], rtol=1e-4)
    np.testing.assert_allclose(ours.std_error, theirs.se[list(ours.terms)], rtol=1e-3)
    assert ours.rows[0] == 153


def bfi(expected, data_file, **options):
    entry = expected("stochastic")["targets"]["bfi"]["mice"]["pmm"]
    frame = pd.read_csv(data_file("bfi.csv"))[entry["columns"]]
    return advisor.impute(frame, model=SCORE, yes=True, **options).estimates, pd.DataFrame(entry["terms"])


def test_bfi_with_the_same_imputation_model(expected, data_file):
    matching = dict.fromkeys(["N1", "N2", "N3", "N4", "N5", "education"], "matching")
    found, reference = bfi(expected, data_file, method="mice", column_models=matching, m=100, iterations=5)
    allowed = 4 * np.hypot(reference.mc_error, found.mc_error) + 0.1 * reference.se
    assert (np.abs(found.estimate - reference.estimate) <= allowed).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.1)
    np.testing.assert_allclose(found.fmi, reference.fmi, atol=0.1)


@pytest.mark.parametrize("method", [None, "linear-by-linear", "categorical-da", "normal-da", "bootstrap-em"])
def test_bfi_with_another_sensible_model(method, expected, data_file):
    chains = {"iterations": 5} if method != "bootstrap-em" else {}
    found, reference = bfi(expected, data_file, method=method, m=10, **chains)
    assert (np.abs(found.estimate - reference.estimate) <= 0.5 * reference.se).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.25)


# Howell (2007), tables 11.3 and 11.4. The last row and column of the first hold the girls with one answer missing.
WITH_HOLES = np.array([[24, 47, 28, 30], [31, 352, 152, 60], [10, 20, 30, 0]])
REALLOCATED = np.array([[36.49, 63.01, 42.30], [39.96, 407.38, 194.85]])
GIRLS = np.repeat(np.indices(WITH_HOLES.shape).reshape(2, -1).T, WITH_HOLES.ravel(), axis=0)


def test_em_gives_howells_table():
    missing = np.equal(GIRLS, [2, 3])
    counts = Saturated(Categories(GIRLS * ~missing, missing, (2, 3), (2, 3)), prior=0).expected_counts()
    np.testing.assert_allclose(counts.reshape(2, 3), REALLOCATED, atol=0.01)


def test_the_imputations_of_categorical_da_average_to_howells_table():
    labels = {"ethnic": ["African-American", "White", None], "goal": ["gain", "lose", "maintain", None]}
    frame = pd.DataFrame({name: np.array(labels[name])[GIRLS[:, j]] for j, name in enumerate(labels)})
    result = advisor.impute(frame, method="categorical-da", m=60, yes=True)
    tables = np.array([result.completed(i).value_counts().sort_index().unstack() for i in range(result.m)])
    assert (np.abs(tables.mean(axis=0) - REALLOCATED) < 3 * tables.std(axis=0) / np.sqrt(result.m)).all()
