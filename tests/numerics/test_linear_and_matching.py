import numpy as np
import pytest
from statsmodels.regression.linear_model import OLS

from advisor.numerics.linear import LinearFit, cholesky, independent
from advisor.numerics.matching import match


def test_least_squares_and_its_posterior_match_statsmodels():
    rng = np.random.default_rng(0)
    x = np.column_stack([np.ones(30), rng.normal(size=(30, 2)) @ [[1, 0.8], [0, 0.6]]])
    y = x @ [1, 2, -1] + rng.normal(size=30)
    theirs, ours = OLS(y, x).fit(), LinearFit.of(cholesky(x.T @ x), x.T @ y, y @ y, 30)
    np.testing.assert_allclose(ours.coefficients, theirs.params)
    assert ours.sigma**2 == pytest.approx(theirs.scale)
    # The posterior is a t distribution, whose variance is df / (df - 2) times its scale.
    draws = np.array([ours.draw(rng)[0] for _ in range(20_000)])
    np.testing.assert_allclose(np.cov(draws.T), theirs.cov_params() * 27 / 25, atol=0.04 * theirs.bse.max() ** 2)


def test_the_later_of_two_redundant_columns_is_dropped():
    x = np.random.default_rng(0).normal(size=(20, 3))
    x = np.column_stack([x[:, :2], x[:, 0] - x[:, 1], np.zeros(20), x[:, 2]])
    assert cholesky(x.T @ x) is None
    assert independent(x.T @ x).tolist() == [0, 1, 4]


@pytest.mark.parametrize("seed", range(20))
def test_each_donor_is_one_of_the_nearest(seed):
    rng = np.random.default_rng(seed)
    donors, recipients, pool = rng.normal(size=rng.integers(1, 40)), 3 * rng.normal(size=25), rng.integers(1, 8)
    distances = np.abs(recipients[:, None] - donors)
    chosen = distances[np.arange(25), match(donors, recipients, pool, rng, proper=True)]
    assert (chosen <= np.sort(distances)[:, min(pool, len(donors)) - 1]).all()


def test_the_nearest_donors_are_equally_likely():
    chosen = match(np.arange(20.0), np.full(10_000, 7.2), 5, np.random.default_rng(0), proper=True)
    np.testing.assert_allclose(np.bincount(chosen, minlength=20) / 1e4, [0] * 5 + [0.2] * 5 + [0] * 10, atol=0.015)


def test_ties_are_broken_afresh_for_every_recipient():
    donors = np.repeat([0.0, 1.0], 50) + 1e-15 * np.random.default_rng(0).normal(size=100)
    chosen = match(donors, np.full(5000, 0.9), 5, np.random.default_rng(1), proper=False)
    assert set(chosen) == set(range(50, 100))
