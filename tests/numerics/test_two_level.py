"""The two-level fits against statsmodels and exact results, and the samplers against those fits."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special, stats

from advisor.numerics import exchangeable, sandwich
from advisor.numerics.logit_effects import LogitEffects
from advisor.numerics.nesting import Nesting
from advisor.numerics.quadrature import fit_logistic_mixed
from advisor.numerics.random_effects import Design, LinearEffects
from advisor.numerics.reml import fit_mixed
from tests.clustered import pupils

FRAME = pupils(1, clusters=50, slope_spread=0.5)[0].sample(frac=1, random_state=1)
X, Y, B = np.column_stack([np.ones(len(FRAME)), FRAME.x, FRAME.w]), FRAME.y.to_numpy(), FRAME.b.to_numpy()
SCHOOLS = Nesting.of(FRAME.school.to_numpy())


@pytest.mark.parametrize("width", [1, 2])
def test_reml_agrees_with_statsmodels(width):
    ours, theirs = fit_mixed(Y, X, X[:, :width], SCHOOLS), sm.MixedLM(Y, X, SCHOOLS.of_row, X[:, :width]).fit()
    np.testing.assert_allclose(ours.coefficients, theirs.fe_params, rtol=1e-4)
    np.testing.assert_allclose(ours.effects, theirs.cov_re, atol=1e-3)
    assert ours.residual == pytest.approx(theirs.scale, rel=1e-4)
    # statsmodels' own errors come from the joint Hessian. lme4 and SAS, like us, take the variances as given.
    z, same = X[:, :width], SCHOOLS.of_row[:, None] == SCHOOLS.of_row
    variance = same * (z @ theirs.cov_re @ z.T) + theirs.scale * np.eye(len(Y))
    np.testing.assert_allclose(ours.covariance, np.linalg.inv(X.T @ np.linalg.solve(variance, X)), atol=1e-5)


@pytest.mark.parametrize("spread", [1, 300])
def test_a_balanced_design_has_the_degrees_of_freedom_and_test_of_the_cluster_means(spread):
    rng, school = np.random.default_rng(3), np.arange(8).repeat(6)
    x = np.column_stack([np.ones(48), school % 2, np.tile(np.arange(6) - 2.5, 8)])
    y = rng.normal(0, spread, 8)[school] + rng.normal(size=48)
    fit, means = fit_mixed(y, x, x[:, :1], Nesting(school)), y.reshape(8, 6).mean(axis=1)
    np.testing.assert_allclose(fit.df(np.eye(3)), [6, 6, 39], rtol=1e-4)
    t = fit.coefficients[1] / np.sqrt(fit.covariance[1, 1])
    assert t == pytest.approx(stats.ttest_ind(means[1::2], means[::2]).statistic, rel=1e-4)


def test_clusters_that_do_not_differ_give_least_squares():
    y = Y - SCHOOLS.means(Y[:, None])[SCHOOLS.of_row, 0]
    fit = fit_mixed(y, X[:, [0, 2]], X[:, :1], SCHOOLS)
    assert fit.effects[0, 0] < 1e-8
    np.testing.assert_allclose(np.sqrt(fit.covariance.diagonal()), sm.OLS(y, X[:, [0, 2]]).fit().bse, rtol=1e-6)


@pytest.mark.parametrize(
    ("family", "theirs", "y"),
    [("linear", "Gaussian", Y), ("logistic", "Binomial", B), ("poisson", "Poisson", np.floor(np.exp(Y / 3)))],
)
def test_gee_agrees_with_statsmodels(family, theirs, y, monkeypatch):
    monkeypatch.setattr(sandwich, "BATCH_CELLS", 100)
    model = sm.GEE(y, X, SCHOOLS.of_row, family=getattr(sm.families, theirs)(), cov_struct=sm.cov_struct.Exchangeable())
    reference = model.fit(cov_type="bias_reduced", ctol=1e-9)
    ours = exchangeable.fit_exchangeable(y, X, SCHOOLS, family, np.zeros(3))
    np.testing.assert_allclose(ours.coefficients, reference.params, rtol=1e-6)
    np.testing.assert_allclose(np.sqrt(ours.covariance.diagonal()), reference.bse, rtol=1e-6)
    assert ours.correlation == pytest.approx(model.cov_struct.dep_params, rel=1e-6)


def test_the_logistic_mixed_fit_is_the_peak_of_a_likelihood_integrated_on_a_fine_grid():
    grid = np.linspace(-7, 7, 141)

    def log_likelihood(theta):
        rows = special.log_expit((2 * B - 1)[:, None] * ((X @ theta[:-1])[:, None] + theta[-1] * grid))
        return special.logsumexp(SCHOOLS.sums(rows) - grid**2 / 2, axis=1).sum()

    fit = fit_logistic_mixed(B, X, SCHOOLS, np.zeros(3))
    theta = np.r_[fit.coefficients, np.sqrt(fit.variance)]
    np.testing.assert_allclose(sm.tools.numdiff.approx_fprime(theta, log_likelihood, centered=True), 0, atol=1e-3)
    covariance = np.linalg.inv(-sm.tools.numdiff.approx_hess(theta, log_likelihood))[:3, :3]
    np.testing.assert_allclose(fit.covariance, covariance, atol=1e-5)


@pytest.mark.parametrize("width", [1, 2])
def test_the_linear_sampler_centres_on_the_fit_with_its_spread(width):
    rng, fit, sampler = (
        np.random.default_rng(1),
        fit_mixed(Y, X, X[:, :width], SCHOOLS),
        LinearEffects(50, width - 1, 1),
    )
    level = X[SCHOOLS.first_rows][:, [0, 2]]
    design, draws, variances = Design.of(X, X[:, :width], SCHOOLS, level), [], []
    for _ in range(420):
        sampler.step(design, Y[:, None], rng)
        draws.append(sampler.coefficients[:, 0])
        variances.append((sampler.root**2).sum(axis=1))
    errors = np.sqrt(fit.covariance.diagonal())
    assert (np.abs(np.mean(draws[20:], axis=0) - fit.coefficients) < 0.25 * errors).all()
    np.testing.assert_allclose(np.std(draws[20:], axis=0), errors, rtol=0.15)
    np.testing.assert_allclose(np.median(variances[20:], axis=0), fit.effects.diagonal(), rtol=0.1)


def test_the_logistic_sampler_centres_on_the_fit_with_its_spread():
    rng, fit, sampler = np.random.default_rng(1), fit_logistic_mixed(B, X, SCHOOLS, np.zeros(3)), LogitEffects()
    sampler.effects, draws = np.zeros(50), []
    for _ in range(320):
        sampler.step(B.astype(int), X, np.array([0, 2]), SCHOOLS, rng, 1)
        draws.append([*sampler.linear(np.eye(3)[1:]), sampler.spread**2])
    draws, errors = np.array(draws[20:]), np.sqrt(fit.covariance.diagonal())[1:]
    assert (np.abs(draws[:, :2].mean(axis=0) - fit.coefficients[1:]) < 0.3 * errors).all()
    np.testing.assert_allclose(draws[:, :2].std(axis=0), errors, rtol=0.2)
    assert np.median(draws[:, 2]) == pytest.approx(fit.variance, rel=0.2)
