"""infert with holes, against R's clogit and mice."""

import numpy as np
import pandas as pd

import advisor

MODEL = "case ~ spontaneous + induced"


def test_the_same_imputation_model(expected, data_file):
    target = expected("stochastic")["targets"]["infert_mar"]
    reference, complete = pd.DataFrame(target["mice"]["pmm"]["terms"]), pd.DataFrame(target["complete_case"]["terms"])
    result = advisor.impute(
        data_file(target["data"]),
        yes=True,
        model=MODEL,
        options={"sets": "no"},
        column_models={"spontaneous": "matching", "induced": "matching"},
        m=100,
        iterations=10,
    )
    found = result.estimates
    allowed = 4 * np.hypot(reference.mc_error, found.mc_error) + 0.1 * reference.se
    assert (np.abs(found.estimate - reference.estimate) <= allowed).all()
    np.testing.assert_allclose(found.std_error, reference.se, rtol=0.1)
    np.testing.assert_allclose(found.fmi, reference.fmi, atol=0.1)
    np.testing.assert_allclose(result.complete_case.estimate, complete.estimate, rtol=1e-5)
    np.testing.assert_allclose(result.complete_case.std_error, complete.se, rtol=1e-5)
    assert result.complete_case.rows[0] == target["complete_case"]["n"]


def test_the_default_plan(expected, data_file):
    reference = pd.DataFrame(expected("stochastic")["targets"]["infert_mar"]["mice"]["pmm"]["terms"])
    result = advisor.impute(data_file("infert_mar.csv"), yes=True, model=MODEL)
    assert result.method == "case-control-mi"
    assert (np.abs(result.estimates.estimate - reference.estimate) <= 0.5 * reference.se).all()
    np.testing.assert_allclose(result.estimates.std_error, reference.se, rtol=0.25)
