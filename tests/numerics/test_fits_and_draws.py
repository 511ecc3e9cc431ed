import numpy as np
import pytest
from scipy import stats

from advisor.numerics.choice import ChoiceModel
from advisor.numerics.convergence import drifting
from advisor.numerics.counts import NegativeBinomial
from advisor.numerics.density import KNOTS, SplineDensity
from advisor.numerics.matching import draw_within
from advisor.numerics.multivariate import MultivariateFit
from advisor.numerics.splines import curved_columns


def test_the_negative_binomial_fit_agrees_with_statsmodels():
    from statsmodels.discrete.discrete_model import NegativeBinomial as Reference

    rng = np.random.default_rng(0)
    x = np.column_stack([np.ones(500), rng.normal(size=(500, 2))])
    y = rng.negative_binomial(2, 2 / (2 + np.exp(x @ [1, 0.5, -0.3]))) * 1.0
    fit = NegativeBinomial(y, 3, ridge=1e-9)
    fit.fit(x, np.ones(500), tolerance=1e-10)
    np.testing.assert_allclose([*fit.theta, 1 / fit.size], Reference(y, x).fit(disp=False).params, rtol=2e-3)


def test_the_conditional_logit_with_every_category_a_candidate_is_the_multinomial_logit():
    from statsmodels.discrete.discrete_model import MNLogit

    rng = np.random.default_rng(0)
    x = np.column_stack([np.ones(300), rng.normal(size=300)])
    picked = (np.outer(x[:, 1], [0, 1, -1]) + rng.gumbel(size=(300, 3))).argmax(axis=1)
    traits = np.tile(np.eye(3)[1:, :, None], 300)
    fit = ChoiceModel(np.zeros((3, 300)), traits, picked, np.array([[0, 0, 1, 1], [0, 1, 0, 1]]), ridge=1e-9)
    fit.fit(x, np.ones(300), tolerance=1e-12)
    reference = MNLogit(picked, x).fit(disp=False)
    np.testing.assert_allclose(fit.theta, reference.params.T.ravel(), rtol=1e-5)
    np.testing.assert_allclose(np.linalg.inv(fit._information(x, np.ones(300))), reference.cov_params(), rtol=1e-4)


def test_multivariate_draws_have_the_moments_of_the_posterior():
    rng = np.random.default_rng(0)
    x = np.column_stack([np.ones(20), rng.normal(1, size=20)])
    y = rng.normal(size=(20, 2)) @ [[1, 0.8], [0, 0.6]]
    coefficients = np.linalg.lstsq(x, y)[0]
    covariance = stats.invwishart(18, (y - x @ coefficients).T @ (y - x @ coefficients)).mean()
    fit = MultivariateFit.of(x, y)
    drawn, precisions = map(np.array, zip(*(fit.draw(rng) for _ in range(6000)), strict=True))
    np.testing.assert_allclose(np.linalg.inv(precisions).mean(axis=0), covariance, rtol=0.03)
    np.testing.assert_allclose(drawn.mean(axis=0), coefficients, atol=0.02)
    np.testing.assert_allclose(np.cov(drawn.reshape(-1, 4).T), np.kron(np.linalg.inv(x.T @ x), covariance), rtol=0.15)


@pytest.mark.parametrize("shape", [stats.norm(), stats.logistic(scale=0.55), stats.gumbel_r(-0.45, 0.78)])
def test_the_spline_density_is_close_to_the_true_one(shape):
    density = SplineDensity(shape.rvs(20_000, random_state=0), np.ones(20_000), KNOTS)
    points = np.linspace(density.low, density.high, 5000)
    fitted = np.exp(density.log_ratio(points)).cumsum() / len(points)
    np.testing.assert_allclose(fitted, shape.cdf(points), atol=0.01)


def test_splines_are_straight_beyond_the_knots_and_absent_for_dummies():
    sample = np.random.default_rng(0).normal(size=200)
    assert np.abs(np.diff(curved_columns(np.arange(3.0, 9), sample), 2, axis=0)).max() < 1e-9
    assert np.abs(np.diff(curved_columns(np.linspace(-1, 1, 6), sample), 2, axis=0)).max() > 0.01
    assert curved_columns(sample, (sample > 0) * 1.0).shape == (200, 0)


def test_donors_come_from_the_recipients_class_in_proportion_to_their_weights():
    donors, recipients = np.array([7, 2, 7, 4]), np.repeat([7, 2], 4000)
    chosen = draw_within(donors, recipients, np.array([1.0, 5, 3, 9]), np.random.default_rng(0))
    assert (donors[chosen] == recipients).all() and (chosen[:4000] == 2).mean() == pytest.approx(0.75, abs=0.03)


def test_chains_that_creep_together_are_drifting():
    settled = np.random.default_rng(0).normal(size=(20, 20, 3))
    assert not drifting(settled) and drifting(settled + 0.25 * np.arange(20)[:, None])
