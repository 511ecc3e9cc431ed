"""The banded smoother against statsmodels' Kalman filter, and the long-run variance against known truth."""

import numpy as np
import pytest
from scipy import special
from statsmodels.tsa.statespace.sarimax import SARIMAX
from statsmodels.tsa.statespace.structural import UnobservedComponents

from advisor.numerics.long_run import long_run
from advisor.numerics.processes import Arima, Structural, starting_values
from advisor.numerics.smoothing import Smoother
from tests.series import autoregression

GAPS = [0, 1, 17, 30, 31, 32, 33, 58, 59]


@pytest.fixture
def y():
    values = np.random.default_rng(0).normal(size=60).cumsum()
    values[GAPS] = np.nan
    return values


def fitted(form, theta, y):
    return Smoother(form.process(np.array(theta)), ~np.isnan(y)).regress(y, starting_values(form, len(y)))


def assert_same(fit, theirs, noise=0.0):
    design = theirs.model["design"][0]
    variances = np.einsum("i,ijt,j->t", design, theirs.smoothed_state_cov, design) + noise
    assert fit.mean == pytest.approx((design @ theirs.smoothed_state)[GAPS], abs=1e-4)
    assert fit.variance * (fit.df - 2) / fit.squares == pytest.approx(variances[GAPS], rel=1e-4)


def test_a_trend_with_swings_and_noise(y):
    y = np.concatenate([np.full(2, np.nan), y[2:]])
    fit = fitted(Structural(swings=True, slope=True), [np.log(0.5), np.arctanh(0.6), np.log(0.02)], y)
    model = UnobservedComponents(y, "strend", autoregressive=1, use_exact_diffuse=True)
    theirs = model.smooth([0.5, 0.03, 1.0, 0.6])
    assert_same(fit, theirs, 0.5)


def test_a_seasonal_arima(y):
    fit = fitted(Arima(1, 1, 1, 4), np.arctanh([0.5, 0.3, 0.7]), y)
    theirs = SARIMAX(y, order=(1, 1, 1), seasonal_order=(0, 1, 1, 4), initial_variance=1e7).smooth([0.5, -0.3, -0.7, 1])
    assert_same(fit, theirs)


def test_the_likelihood_of_an_arma_model(y):
    fit = fitted(Arima(2, 0, 1), np.arctanh([0.8, -0.3, -0.4]), y)
    model = SARIMAX(y, np.ones(60), order=(2, 0, 1), concentrate_scale=True)
    assert fit.log_likelihood(0) == pytest.approx(model.loglike([fit.coefficients[0], 1.04, -0.3, 0.4]), abs=1e-4)


def test_draws_have_the_stated_means_and_variances(y):
    fit, rng = fitted(Structural(level=True), [0.0], y), np.random.default_rng(1)
    draws = np.array([fit.draw(rng) for _ in range(3000)])
    assert (np.abs(draws.mean(axis=0) - fit.mean) < 4 * np.sqrt(fit.variance / 3000)).all()
    assert draws.var(axis=0) == pytest.approx(fit.variance, rel=0.1)
    assert np.corrcoef(draws[:, 4], draws[:, 5])[0, 1] > 0.3  # a gap is drawn whole


@pytest.mark.parametrize("memory", [0, 0.8])
def test_intervals_for_the_mean_of_a_series_cover(memory):
    rng, held = np.random.default_rng(2), []
    for _ in range(500):
        values = autoregression(rng, 150, memory)
        parts, df = long_run((values - values.mean())[None] / 150)
        held.append(abs(values.mean()) < special.stdtrit(df, 0.975) * np.linalg.norm(parts))
    assert 0.92 < np.mean(held) < 0.98
