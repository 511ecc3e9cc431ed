"""Diggle and Kenward's model: its likelihood against SciPy's integration, and its fit against a known truth."""

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

import advisor
from advisor.numerics.dropout import DropoutLikelihood
from advisor.specs.errors import AdvisorError
from tests.simulations.trial_coverage import LAST, unseen_dropout

MODEL = "score ~ arm + baseline"


def table(people, seed=4):
    return unseen_dropout(np.random.default_rng(seed), people)


def run(frame, method="dropout-model", **options):
    return advisor.impute(frame, yes=True, model=MODEL, method=method, **options)


def test_the_likelihood_and_its_gradient():
    """One person stays, one leaves at the second visit, and one misses that and leaves at the third."""
    y = np.array([[0.3, -0.2, 0.9], [1.1, np.nan, np.nan], [-0.4, np.nan, np.nan]])
    left = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 1]], dtype=bool)
    means, sigma = np.array([0.1, 0.2, 0.4]), np.array([[1, 0.5, 0.3], [0.5, 1.2, 0.6], [0.3, 0.6, 1.5]])
    likelihood = DropoutLikelihood(np.tile(np.eye(3), (3, 1, 1)), y, left, np.empty((3, 0)))
    theta = likelihood.start(means, sigma)
    theta[-4:] = -1, -0.5, 0.4, -1.2

    def leaves(visit, previous, current):
        return special.expit([-1, -0.5][visit - 1] + 0.4 * previous - 1.2 * current)

    expected = stats.multivariate_normal(means, sigma).logpdf(y[0])
    expected += sum(np.log(1 - leaves(j, y[0, j - 1], y[0, j])) for j in (1, 2))
    for j in (1, 2):
        both = stats.multivariate_normal(means[[0, j]], sigma[np.ix_([0, j], [0, j])])
        expected += np.log(
            integrate.quad(lambda v, j=j, f=both: f.pdf([y[j, 0], v]) * leaves(j, y[j, 0], v), -12, 12)[0]
        )
    value, gradient = likelihood(theta)
    assert value - 5 * np.log(2 * np.pi) / 2 == pytest.approx(expected, abs=1e-6)
    np.testing.assert_allclose(gradient, optimize.approx_fprime(theta, lambda at: likelihood(at)[0]), atol=1e-5)


def test_it_recovers_the_effect_and_the_dependence_where_missing_at_random_does_not(tmp_path):
    frame = table(3000)
    result = run(frame)
    ours, theirs = (r.estimates.to_frame().loc[LAST] for r in (result, run(frame, "mice", m=3, iterations=3)))
    assert abs(ours.estimate - 2) < 2.5 * ours.std_error
    assert abs(theirs.estimate - 2) > 4 * theirs.std_error
    found = result.to_dict()["dropout"]
    assert found["ci_low"] < np.exp(-2 * found["per"]) < found["ci_high"]
    assert any(event.serious and "sensitivity analysis" in event.message for event in result.events)
    report = result.report(tmp_path / "report.md").read_text()
    assert "How leaving depends on the unseen value" in report and "refitted with it held at" in report


def test_held_at_random_it_is_the_mixed_model_and_units_do_not_matter():
    frame = table(300)
    result, mixed = run(frame), run(frame, "mixed-model", options={"likelihood": "ml"}).estimates
    at_random = next(held for held in result.to_dict()["dropout"]["held"] if held["odds_ratio"] == 1)
    assert (np.abs(list(at_random["estimate"].values()) - mixed.estimate) < 0.01 * mixed.std_error).all()
    rescaled = run(frame.assign(score=5e4 - 1e3 * frame.score)).estimates.to_frame().loc[LAST]
    original = result.estimates.to_frame().loc[LAST]
    assert (rescaled.estimate, rescaled.std_error) == pytest.approx(
        (-1e3 * original.estimate, 1e3 * original.std_error), 1e-3
    )


def test_a_skewed_outcome_is_called_out():
    frame = table(400).assign(score=lambda f: -np.exp(-f.score / 3))
    assert any("do not rely on it" in event.message for event in run(frame).events)


def test_a_dependence_that_the_data_do_not_determine_is_reported():
    frame = unseen_dropout(rng := np.random.default_rng(3), 40)
    score = rng.normal(size=160) + np.repeat(rng.normal(size=40), 4) * 3
    with pytest.raises(AdvisorError, match="either way fits about as well"):
        run(frame.assign(score=np.where((frame.week == 4) & (frame.patient <= 12), np.nan, score)))


def test_an_estimate_that_runs_away_is_reported():
    with pytest.raises(AdvisorError, match="grows without limit"):
        run(table(200).assign(score=lambda f: np.exp(f.score / 2)))


def test_too_few_leavers_and_incomplete_covariates_are_refused():
    frame = table(200)
    with pytest.raises(AdvisorError, match="complete covariates"):
        run(frame.assign(baseline=frame.baseline.mask(frame.patient < 5)))
    with pytest.raises(AdvisorError, match="too few to model leaving"):
        run(frame.assign(score=frame.score.fillna(frame.baseline + np.sin(frame.index)).mask(frame.index == 3)))
