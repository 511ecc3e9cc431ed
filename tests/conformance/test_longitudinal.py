"""Beat the Blues against R's mmrm, lme4 and mice, with the tolerances of the reference's README."""

import numpy as np
import pandas as pd
import pytest

import advisor

WRITTEN = "bdi ~ bdi_pre + drug + length + treatment * C(month)"
PICKED = "bdi ~ bdi_pre + drug + length + treatment"
OPTIONS = {"yes": True, "levels": {"treatment": ["TAU", "BtheB"]}}
EFFECTS = [f"treatment: BtheB vs TAU at month {month}" for month in (2, 4, 6, 8)]


@pytest.fixture(scope="module")
def btheb(data_file):
    return pd.read_csv(data_file("btheb.csv"))


def fitted(frame, **options):
    result = advisor.impute(frame, model=WRITTEN, method="mixed-model", options=options, **OPTIONS)
    analysis, table = result._imputed.task.analysis, result._imputed.table
    return result.estimates.to_frame(), analysis.fit_mixed(table, analysis.prepared(table, {}))


def agree(ours, theirs, error="se"):
    theirs = pd.DataFrame(theirs)
    assert (np.abs(ours.estimate.to_numpy() - theirs.estimate) < 0.001 * theirs.se).all()
    np.testing.assert_allclose(ours.std_error, theirs[error], rtol=0.002)
    if "df" in theirs:
        np.testing.assert_allclose(ours.df, theirs.df, rtol=0.01)


def test_the_unstructured_model_agrees_with_mmrm(btheb, expected):
    (ours, fit), theirs = fitted(btheb), expected("longitudinal")["mmrm"]
    agree(ours.drop(EFFECTS), theirs["terms"])
    agree(ours.loc[EFFECTS], theirs["treatment_effect_by_month"])
    agree(
        fitted(btheb, df="kenward-roger")[0].loc[EFFECTS],
        theirs["treatment_effect_by_month"],
        "se_kenward_roger_linear",
    )
    np.testing.assert_allclose(fit.sigma, theirs["covariance"], rtol=0.002)
    assert fit.log_likelihood == pytest.approx(theirs["loglik"], abs=1e-3)


@pytest.mark.parametrize("likelihood", ["reml", "ml"])
def test_the_random_intercept_agrees_with_lme4(btheb, expected, likelihood):
    ours, fit = fitted(btheb, covariance="random-intercept", likelihood=likelihood)
    theirs = expected("longitudinal")["random_intercept"][likelihood]
    agree(ours.drop(EFFECTS), theirs["terms"])
    between, total = fit.sigma[0, 1], fit.sigma[0, 0]
    assert {"id": between, "residual": total - between} == pytest.approx(theirs["variances"], rel=0.002)
    assert fit.log_likelihood == pytest.approx(theirs["loglik"], abs=1e-3)


def test_the_pooled_effects_at_the_last_visit_agree_with_r_mice(btheb, expected):
    result = advisor.impute(btheb, model=PICKED, method="mice", m=100, iterations=4, **OPTIONS)
    target = expected("stochastic")["targets"]["btheb"]
    terms = [*(f"{name} at month 8" for name in ("bdi_pre", "drug[T.Yes]", "length[T.>6m]")), EFFECTS[-1]]
    ours, complete = result.estimates.to_frame().loc[terms], result.complete_case.to_frame().loc[terms]
    np.testing.assert_allclose(complete.estimate, [t["estimate"] for t in target["complete_case"]["terms"][1:]], 1e-5)
    theirs = pd.DataFrame(target["mice"]["norm"]["terms"][1:])
    assert (np.abs(ours.estimate.to_numpy() - theirs.estimate) < 1.25 * theirs.se).all()
    np.testing.assert_allclose(ours.std_error, theirs.se, rtol=0.25)


@pytest.mark.parametrize("how", [{"method": "mixed-model"}, {"method": "weighted-gee"}, {"method": "mice", "m": 3}])
def test_blank_rows_deleted_and_a_column_per_visit_give_the_same_answer(btheb, how):
    fixed = ["id", "treatment", "drug", "length", "bdi_pre"]
    wide = btheb.pivot(index=fixed, columns="month", values="bdi").rename(columns="bdi_{}m".format).reset_index()
    # Three patients have no score at all, and deleting their rows leaves no trace of them.
    seen = btheb[btheb.groupby("id").bdi.transform("count") > 0]
    for long, other in ((btheb, wide), (seen, btheb.dropna())):
        first, second = (advisor.impute(frame, model=PICKED, **how, **OPTIONS).estimates for frame in (long, other))
        pd.testing.assert_frame_equal(first.to_frame(), second.to_frame(), rtol=1e-6)


def test_littles_test_takes_one_row_per_person(btheb, expected):
    theirs = expected("little")["tables"]["btheb_wide"]
    ours = advisor.profile(btheb, columns=["bdi_pre", "bdi"], id="id", time="month").mcar_test
    assert ours.df == theirs["tight_ml"]["df"]
    assert ours.statistic == pytest.approx(theirs["tight_ml"]["statistic"], rel=1e-6)
