import numpy as np
import pytest
import statsmodels.api as sm
from scipy import linalg, optimize, stats

from advisor.numerics.covariances import covariance_form
from advisor.numerics.mmrm import NoMaximum, fit_mmrm
from advisor.numerics.nesting import Nesting
from advisor.numerics.sandwich import cluster_moves


def sample(seed, people=40, visits=3, kept=0.8):
    rng = np.random.default_rng(seed)
    seen = rng.random((people, visits)) < kept
    person, visit = np.nonzero(seen)
    x = np.column_stack([np.eye(visits)[visit], person % 2, rng.normal(size=len(person))])
    y = x.sum(axis=1) + (rng.normal(size=(people, 1)) + rng.normal(size=seen.shape).cumsum(axis=1))[seen]
    return y, x, np.where(seen, seen.cumsum().reshape(seen.shape) - 1, -1), person


def test_a_random_intercept_agrees_with_statsmodels():
    y, x, rows, person = sample(1)
    ours, theirs = fit_mmrm(y, x, rows, "random-intercept"), sm.MixedLM(y, x, person).fit(gtol=1e-8)
    np.testing.assert_allclose(ours.coefficients, theirs.fe_params, atol=1e-5)
    assert ours.log_likelihood == pytest.approx(theirs.llf, abs=1e-6)


@pytest.mark.parametrize("form", ["unstructured", "toeplitz", "ar1"])
def test_each_form_reaches_the_maximum_of_the_likelihood_written_out(form):
    y, x, rows, _ = sample(2, people=25)
    shape = covariance_form(form, np.full(3, 3.0))

    def deviance(theta):
        sigma = shape.matrix(theta)
        if np.linalg.eigvalsh(sigma)[0] <= 0:
            return 1e6
        v = linalg.block_diag(*(sigma[np.ix_(own >= 0, own >= 0)] for own in rows))
        wx = np.linalg.solve(v, x)
        r = y - x @ np.linalg.solve(x.T @ wx, wx.T @ y)
        return np.linalg.slogdet(v)[1] + np.linalg.slogdet(x.T @ wx)[1] + r @ np.linalg.solve(v, r)

    best = optimize.minimize(deviance, shape.start, method="BFGS")
    assert fit_mmrm(y, x, rows, form).log_likelihood == pytest.approx(
        -(best.fun + (len(y) - x.shape[1]) * np.log(2 * np.pi)) / 2, abs=1e-5
    )


def test_with_no_holes_a_contrast_at_one_visit_is_the_t_test():
    y, x, rows, _ = sample(3, kept=1)
    fit = fit_mmrm(y, np.hstack([x[:, :3], x[:, :3] * x[:, 3:4]]), rows, "unstructured")
    test = stats.ttest_ind(y[rows[1::2, 2]], y[rows[::2, 2]])
    assert fit.coefficients[5] / np.sqrt(fit.covariance(kenward_roger=True)[5, 5]) == pytest.approx(test.statistic)
    assert fit.df(np.eye(6))[5] == pytest.approx(test.df, rel=1e-4)


def test_units_do_not_matter():
    y, x, rows, _ = sample(4)
    plain = fit_mmrm(y, x, rows, "unstructured")
    scaled = fit_mmrm(1e9 + 1e6 * y, x * [1, 1, 1, 1, 1e-7], rows, "unstructured")
    np.testing.assert_allclose(scaled.coefficients[3:] / [1e6, 1e13], plain.coefficients[3:], rtol=1e-6)
    np.testing.assert_allclose(scaled.df(np.eye(5)), plain.df(np.eye(5)), rtol=1e-4)


def test_visits_never_seen_together_have_no_unstructured_covariance():
    y, x, rows, _ = sample(5, kept=1)
    seen = np.ones(rows.shape, dtype=bool)
    seen[:20, 0] = seen[20:, 2] = False
    rows = np.where(seen, seen.cumsum().reshape(seen.shape) - 1, -1)
    with pytest.raises(NoMaximum):
        fit_mmrm(y[seen.ravel()], x[seen.ravel()], rows, "unstructured")


def test_an_influence_is_the_change_from_leaving_the_person_out():
    y, x, _, person = sample(6)
    weights = np.random.default_rng(0).uniform(1, 5, len(y))
    whole, without = (sm.WLS(y[kept], x[kept], weights[kept]).fit() for kept in (person >= 0, person != 3))
    moves = cluster_moves(x * np.sqrt(weights)[:, None], whole.wresid, Nesting.of(person))
    np.testing.assert_allclose(moves[3], whole.params - without.params, atol=1e-7)
