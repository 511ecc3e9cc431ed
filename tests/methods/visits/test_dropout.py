"""Trials with dropout, from the table to the effect at each visit."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import advisor
from tests.dropout import LAST, MODEL, trial
from tests.simulations.visits_coverage import SCENARIOS, SKEWED

LAYOUT = {"id": "patient", "time": "month", "yes": True}


def small(seed=0, people=120, **how):
    return trial(np.random.default_rng(seed), people, **how)[0]


def said(result):
    return " ".join(event.message for event in result.events)


@pytest.mark.parametrize("name", ["mixed-model", "weighted-gee", "weighted-gee-missed", "weighted-gee-binary"])
def test_the_effect_is_recovered_where_complete_cases_miss_it(name):
    ours, complete = SCENARIOS[name].estimate(20_000)
    assert abs(ours[LAST]) < 2.5
    assert abs(complete[LAST]) > 3


def test_arms_whose_scores_run_differently_are_imputed_apart():
    frame = small(people=2000, slopes=(1.1, 0.6))
    result = advisor.impute(frame, model=MODEL, m=5, iterations=3, **LAYOUT)
    assert result.method == "mice"
    assert result.estimates.to_frame().estimate[LAST] == pytest.approx(-4, abs=1.5)
    assert "Each group of arm was imputed on its own" in said(result)


@pytest.mark.parametrize(("how", "method"), [({}, None), (SKEWED, None), ({"pull": 0.8}, "bayesian-bootstrap")])
def test_without_a_model_the_completed_data_hold_the_effect(how, method):
    errors = []
    for seed in range(4):
        frame, truth = trial(np.random.default_rng(seed), 1500, **how)
        result = advisor.impute(frame, method=method, m=2, iterations=None if method else 3, **LAYOUT)
        for scores in (result.completed(0).score, frame.score):
            last = scores.to_numpy()[3::4]
            errors.append(np.nanmean(last[1::2]) - np.nanmean(last[::2]) - truth[1::2, 3].mean() + truth[::2, 3].mean())
    ours, observed = np.reshape(errors, (-1, 2)).mean(axis=0)
    assert abs(ours) < 0.4 * observed
    assert how is not SKEWED or result.completed(1).score.min() >= 0


def test_with_nobody_leaving_the_weighted_fit_is_statsmodels_bias_reduced_gee():
    frame = small(leaving=1e-12)
    frame.loc[0, "score"] = np.nan
    model = "score ~ baseline + arm * C(month)"
    ours = advisor.impute(frame, model=model, method="weighted-gee", options={"cap": 1}, **LAYOUT).estimates.to_frame()
    theirs = smf.gee(model, "patient", frame.dropna()).fit(cov_type="bias_reduced")
    np.testing.assert_allclose(ours.estimate[theirs.params.index], theirs.params, rtol=1e-6)
    np.testing.assert_allclose(ours.std_error[theirs.params.index], theirs.bse, rtol=1e-5)


def test_the_weights_are_shown_and_large_ones_bring_a_warning():
    result = advisor.impute(small(3, 400, pull=2.5), model=MODEL, method="weighted-gee", **LAYOUT)
    weights = pd.DataFrame(result.to_dict()["visit_weights"])
    assert weights.total[0] == weights.due[0] == 400 and weights.effective[3] < weights.seen[3]
    assert "are large" in said(result) and "Effective number" in repr(result)


@pytest.mark.parametrize("model", [MODEL, f"{MODEL} + month"])
def test_picked_columns_give_the_regression_at_each_visit(model):
    frame = small(leaving=1e-12)
    frame.loc[3, "score"] = np.nan
    ours = advisor.impute(frame, model=model, **LAYOUT).estimates.to_frame()
    theirs = smf.ols(MODEL, frame[frame.month == 6]).fit()
    assert ours.estimate["arm: treated vs control at month 6"] == pytest.approx(theirs.params["arm[T.treated]"])
    assert ours.estimate["baseline at month 6"] == pytest.approx(theirs.params["baseline"])
    if "month" in model:
        assert ours.estimate["month"] == pytest.approx(smf.ols(model, frame).fit().params["month"], abs=0.02)


def test_a_straight_line_that_was_typed_is_kept_and_said():
    result = advisor.impute(small(), model="score ~ arm * month + baseline", **LAYOUT)
    found = result.estimates.to_frame().estimate
    assert found[LAST] == pytest.approx(found["arm[T.treated]"] + 8 * found["arm[T.treated]:month"])
    assert any(event.serious and "straight line in month" in event.message for event in result.events)


def test_imputation_pools_the_same_contrasts_and_can_sweep_them():
    direct = advisor.impute(small(), model=MODEL, **LAYOUT)
    pooled = advisor.impute(small(), model=MODEL, mechanism="unknown", m=20, iterations=3, **LAYOUT)
    assert (direct.method, pooled.method) == ("mixed-model", "mice")
    assert pooled.estimates.terms == direct.estimates.terms
    assert (np.abs(pooled.estimates.estimate - direct.estimates.estimate) < 0.6 * direct.estimates.std_error).all()
    assert pooled._results.departures.tipping.term == LAST


@pytest.mark.parametrize(
    ("change", "model"),
    [
        (lambda f: f.assign(baseline=f.baseline.mask(f.patient % 9 == 0)), MODEL),
        (lambda f: f.assign(score=(f.score > 28).astype(float).where(f.score.notna())), MODEL),
        (lambda f: f.assign(score=pd.cut(f.score, [-99, 24, 32, 99], labels=["low", "medium", "high"])), MODEL),
        (lambda f: f, "score ~ arm"),
    ],
    ids=["missing covariate", "binary", "ordinal", "baseline left out"],
)
def test_where_the_mixed_model_is_unsound_the_rules_impute(change, model):
    result = advisor.impute(change(small(people=300)), model=model, m=3, iterations=2, **LAYOUT)
    assert result.method == "mice" and result.estimates.rows[0] == 1200
    assert result.estimates.to_frame().estimate[LAST] < 0


def test_a_visit_that_repeats_the_baseline_is_left_out():
    frame = small()
    first = frame[frame.month == 2].assign(month=0, score=lambda f: f.baseline)
    result = advisor.impute(pd.concat([first, frame], ignore_index=True), model=MODEL, **LAYOUT)
    assert "leaves out month 0" in said(result)
    np.testing.assert_allclose(
        result.estimates.estimate, advisor.impute(frame, model=MODEL, **LAYOUT).estimates.estimate
    )


def test_a_covariance_that_cannot_be_fitted_gives_way_to_a_simpler_one_and_says_so():
    frame = small(leaving=1e-12)
    frame.loc[frame.month == np.where(frame.patient > 60, 2, 4), "score"] = np.nan
    result = advisor.impute(frame, model=MODEL, method="mixed-model", **LAYOUT)
    assert "could not be fitted with an unstructured covariance" in said(result)
    assert "Toeplitz" in result.to_dict()["analysis"]


def test_an_effect_that_depends_on_a_covariate_is_given_at_its_mean():
    frame = small(leaving=1e-12)
    frame.loc[3, "score"] = np.nan
    ours = advisor.impute(frame, model="score ~ arm * baseline", method="mixed-model", **LAYOUT).estimates.to_frame()
    theirs = smf.ols("score ~ arm * center(baseline)", frame[frame.month == 6]).fit().params["arm[T.treated]"]
    assert ours.estimate["arm: treated vs control at month 6"] == pytest.approx(theirs)


def test_another_analysis_that_leaves_the_visit_out_says_so():
    assert "leaves out month" in said(advisor.impute(small(), model=MODEL, analysis="gee", m=2, iterations=2, **LAYOUT))


def test_pooling_the_saved_copies_gives_the_same_effects(tmp_path):
    result = advisor.impute(small(), model=MODEL, method="mice", m=2, iterations=2, **LAYOUT)
    result.save(tmp_path)
    pooled = advisor.pool(tmp_path / "imputed.csv", model=MODEL, id="patient", time="month").estimates
    assert pooled.to_frame().estimate[LAST] == pytest.approx(result.estimates.to_frame().estimate[LAST])


def test_weighting_gives_no_error_that_leaves_out_a_group_of_one():
    frame = small()
    last = frame.index[(frame.month == 8) & (frame.arm == "control") & frame.score.notna()]
    frame.loc[last[1:], "score"] = np.nan
    with pytest.raises(advisor.AdvisorError, match="rests on one person"):
        advisor.impute(frame, model=MODEL, method="weighted-gee", **LAYOUT)
