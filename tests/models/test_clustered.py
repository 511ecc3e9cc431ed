"""Choosing and fitting mixed models and GEE."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

import advisor
from advisor import AdvisorError
from tests.clustered import measurements, pupils


def run(model, frame=None, **options):
    frame = pupils(1)[0] if frame is None else frame
    frame = frame.assign(x=frame.x.mask(frame.index == 0), count=np.floor(np.exp(frame.y / 3)))
    return advisor.impute(frame, model=model, **{"cluster": "school", "method": "complete-case", "yes": True} | options)


@pytest.mark.parametrize(
    ("model", "options", "described"),
    [
        ("y ~ x", {}, "linear mixed model"),
        ("b ~ x", {}, "logistic regression of the odds that b is 1 and not 0, by estimating equations"),
        ("count ~ x", {"family": "poisson"}, "Poisson regression of count, by estimating equations"),
        ("b ~ x + (1 | school)", {}, "logistic mixed model"),
        ("y ~ x", {"analysis": "gee"}, "linear regression of y, by estimating equations"),
        ("w ~ x", {}, "linear regression of w"),
    ],
)
def test_the_analysis_that_is_run(model, options, described):
    assert run(model, **options).to_dict()["analysis"].startswith(described)


def test_random_slopes_in_the_columns_own_units_agree_with_statsmodels():
    frame = pupils(2, slope_spread=0.5)[0].assign(x=lambda frame: 50 + 10 * frame.x)
    ours = run("y ~ x + w + (1 + x | school)", frame).estimates
    centred = frame[1:].assign(z=lambda frame: (frame.x - frame.x.mean()) / 10)
    theirs = smf.mixedlm("y ~ x + w", centred, groups="school", re_formula="z").fit()
    np.testing.assert_allclose(ours.estimate, theirs.fe_params, rtol=1e-3)
    found = [value for name, value in ours.components.items() if "slope" in name or "between" in name]
    np.testing.assert_allclose(found, theirs.cov_re.to_numpy()[[0, 1, 1], [0, 1, 0]] / [1, 100, 10], rtol=0.01)
    assert (ours.df < 45).all()


def test_slopes_that_vary_move_the_default_to_gee_and_earn_a_mixed_model_a_warning():
    frame = pupils(2, slope_spread=0.6)[0]
    unasked, asked = run("y ~ x + w", frame), run("y ~ x + w", frame, analysis="mixed")
    assert "GEE" in unasked.to_dict()["analysis"]
    assert unasked.estimates.std_error[1] > 1.5 * asked.estimates.std_error[1]
    assert any(event.serious and "too small for x" in event.message for event in asked.events)


def test_variance_components_are_averaged_over_the_copies():
    result = advisor.impute(measurements(1), cluster="school", model="y ~ x + w + (1 | school)", m=2, iterations=5)
    fits = [smf.mixedlm("y ~ x + w", result.completed(index), groups="school").fit() for index in range(2)]
    components = result.to_dict()["components"]
    assert components["Variance within school"] == pytest.approx(np.mean([fit.scale for fit in fits]), rel=1e-4)
    shares = [fit.cov_re.iloc[0, 0] / (fit.cov_re.iloc[0, 0] + fit.scale) for fit in fits]
    assert components["Intraclass correlation"] == pytest.approx(np.mean(shares), rel=1e-3)


def test_resampling_counts_a_cluster_drawn_twice_as_two():
    model, resampled = run("y ~ x + w"), run("y ~ x + w", method="mean")
    np.testing.assert_allclose(resampled.estimates.std_error[0], model.estimates.std_error[0], rtol=0.12)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("y ~ x + (b | school)", {}, "b has a random slope, so it must also be a term"),
        ("y ~ x + w + (w | school)", {}, "w never varies within one school"),
        ("y ~ x + (1 | b)", {}, "grouped by school, so the random part cannot be for b"),
        ("y ~ x + (0 + x | school)", {}, "one random part, with an intercept"),
        ("y ~ x | school", {}, "one random part"),
        ("y | b ~ x", {}, "only one outcome"),
        ("y ~ x + (1 | school)", {"analysis": "gee"}, "only the analysis mixed"),
        ("b ~ x + (x | school)", {}, "linear regression only"),
        ("count ~ x", {"analysis": "mixed", "family": "poisson"}, "Use the analysis gee"),
        ("y ~ x", {"analysis": "mixed", "method": "missing-indicator"}, "a regression of its own"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(model, options, message):
    with pytest.raises(AdvisorError, match=message):
        run(model, **options).to_dict()


def test_more_cluster_level_terms_than_clusters_are_refused():
    with pytest.raises(AdvisorError, match="only 2 clusters to learn them from"):
        run("y ~ x + w", pupils(1, clusters=2, size=40)[0]).to_dict()


def test_a_term_that_rests_on_one_cluster_has_no_robust_error_and_does_not_move_the_default():
    frame = pupils(1)[0].assign(b=lambda frame: frame.index.isin([1, 2, 3]) * 1.0)
    assert "mixed" in run("y ~ x + b", frame).to_dict()["analysis"]
    with pytest.raises(AdvisorError, match="rests on a single school"):
        run("y ~ x + b", frame, analysis="gee").to_dict()


def test_the_direct_method_fits_the_rows_as_they_are_and_says_which_it_loses():
    frame = pupils(1)[0].assign(y=lambda frame: frame.y.mask(frame.index % 4 == 1))
    result = run("y ~ x + w", frame, method="mixed-model")
    theirs = smf.mixedlm("y ~ x + w", frame[1:].dropna(), groups="school").fit()
    np.testing.assert_allclose(result.estimates.estimate, theirs.fe_params, rtol=1e-4)
    assert any(event.serious and "left out 1 row with an outcome" in event.message for event in result.events)
    assert run("b ~ x", frame, method="mixed-model").to_dict()["analysis"].startswith("logistic mixed model")
