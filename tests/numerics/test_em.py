import numpy as np
import pytest

from advisor.numerics.convergence import r_hat, r_hat_by_chance
from advisor.numerics.em import NormalFit, fit_normal
from advisor.numerics.rubin import combine, imputations_needed

COVARIANCE = np.array([[1, 0.6, 0.3], [0.6, 2, -0.5], [0.3, -0.5, 1.5]])


def test_em_gives_andersons_closed_form_for_a_monotone_pair():
    rng = np.random.default_rng(0)
    x, y = rng.multivariate_normal([0, 5], COVARIANCE[:2, :2], 600).T
    seen = x < 0.3
    slope, intercept = np.polyfit(x[seen], y[seen], 1)
    residual = np.var(y[seen] - intercept - slope * x[seen])
    fit = fit_normal(np.column_stack([x, np.where(seen, y, np.nan)]))
    np.testing.assert_allclose(fit.mean, [x.mean(), intercept + slope * x.mean()], atol=1e-7)
    np.testing.assert_allclose(fit.covariance[1], [slope * x.var(), residual + slope**2 * x.var()], atol=1e-7)


def test_expected_values_and_draws_follow_the_textbook_conditional():
    fit = NormalFit(np.array([1.0, 2, 3]), COVARIANCE, 0, True)
    rows = np.tile([2.0, np.nan, np.nan], (20_000, 1))
    np.testing.assert_allclose(fit.complete(rows[:1])[0], [2, 2.6, 3.3])
    draws = fit.complete(rows, np.random.default_rng(0))[:, 1:]
    np.testing.assert_allclose(np.cov(draws.T), COVARIANCE[1:, 1:] - np.outer([0.6, 0.3], [0.6, 0.3]), atol=0.05)


def test_a_column_that_copies_another_is_singular():
    x = np.random.default_rng(0).normal(size=50)
    with pytest.raises(np.linalg.LinAlgError):
        fit_normal(np.column_stack([x, np.where(x > 1, np.nan, 2 * x)]))


def test_rubins_rules_on_a_worked_example():
    combined = combine(np.array([[1.0], [2], [3]]), np.array([[2.0], [3], [1]]), np.array([20.0]))
    # T = 2 + (4/3) * 1; lambda = 0.4; old df = 12.5; observed df = (21/23) * 20 * 0.6
    assert combined.total_variance[0] == pytest.approx(10 / 3)
    assert combined.df[0] == pytest.approx(1 / (1 / 12.5 + 23 / 252))


def test_the_pilot_rule():
    # At a pilot fraction of 0.5 the upper limit is expit(0.6198) = 0.6502, and 1 + 0.5 (0.6502 / 0.05)^2 = 85.5.
    assert imputations_needed(0.5, 20, 0.05) == 86
    assert imputations_needed(1.0, 20, 0.05) == 201


def test_r_hat_tells_chains_that_mix_from_chains_that_stick():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(20, 20))
    assert r_hat(noise) < 1.05
    assert r_hat(noise + 2 * rng.normal(size=(20, 1))) > 1.5
    assert r_hat(noise[:2]) is None


def test_settled_chains_pass_the_chance_level_of_r_hat_as_rarely_as_stated():
    ratios = np.array([r_hat(traces) for traces in np.random.default_rng(0).normal(size=(10_000, 5, 10))])
    assert 8 <= (ratios > r_hat_by_chance(5, 10, 1)).sum() <= 35  # 20 are expected
    assert r_hat_by_chance(20, 10, 10) < 1.2 < r_hat_by_chance(5, 10, 300)
