import numpy as np
import pytest
from scipy import optimize, special, stats

from advisor.numerics.conditional import Conditionals
from advisor.numerics.contingency import Categories, Location, Saturated
from advisor.numerics.convergence import slowest_autocorrelation
from advisor.numerics.em import NormalEM, fit_normal
from advisor.numerics.information import delta_errors, observed_information, regression_from
from advisor.numerics.loglinear import TwoWay, design_of


def incomplete(rng, rows=80):
    values = rng.normal(size=(rows, 3)) @ [[1, 0.5, 0.3], [0, 1, 0.4], [0, 0, 1]]
    values[:, 1:][rng.random((rows, 2)) < 0.3] = np.nan
    return values


def second_derivatives(function, point, step=1e-4):
    def slope(at):
        return optimize.approx_fprime(at, function, step)

    return optimize.approx_fprime(point - step, slope, step)


def test_weighting_rows_in_em_is_the_same_as_repeating_them():
    rng = np.random.default_rng(0)
    values, times = incomplete(rng, 400), np.bincount(rng.integers(400, size=400), minlength=400)
    weighted = NormalEM(values, 0.0).fit(1e-10, 500, lambda: None, times * 1.0)
    repeated = fit_normal(values.repeat(times, axis=0))
    np.testing.assert_allclose(weighted.mean, repeated.mean, atol=1e-7)
    np.testing.assert_allclose(weighted.covariance, repeated.covariance, atol=1e-7)


def test_conditional_draws_follow_the_textbook_formula():
    covariance = np.array([[1, 0.5, 0.3], [0.5, 2, -0.4], [0.3, -0.4, 1]])
    centred, missing = np.tile([1.5, 0, 0], (40_000, 1)), np.tile([False, True, True], (40_000, 1))
    drawn = Conditionals(missing).draw(centred, np.linalg.inv(covariance), np.random.default_rng(0))[:, 1:]
    np.testing.assert_allclose(drawn.mean(axis=0), 1.5 * covariance[0, 1:], atol=0.02)
    np.testing.assert_allclose(np.cov(drawn.T), covariance[1:, 1:] - np.outer(*[covariance[0, 1:]] * 2), atol=0.03)


def test_the_observed_information_is_the_curvature_of_the_likelihood():
    values = incomplete(np.random.default_rng(0), 25)
    fit, upper = fit_normal(values), np.triu_indices(3)

    def loss(theta):
        covariance = np.zeros((3, 3))
        covariance[upper] = covariance.T[upper] = theta[3:]
        total = 0.0
        for seen in np.unique(~np.isnan(values), axis=0):
            rows = values[(np.isnan(values) != seen).all(axis=1)][:, seen]
            total -= stats.multivariate_normal(theta[:3][seen], covariance[np.ix_(seen, seen)]).logpdf(rows).sum()
        return total

    numerical = second_derivatives(loss, np.r_[fit.mean, fit.covariance[upper]])
    np.testing.assert_allclose(observed_information(values, fit, lambda: None), numerical, rtol=0.01, atol=0.05)


def test_columns_never_seen_together_leave_only_their_joint_regression_undetermined():
    values = np.random.default_rng(0).normal(size=(200, 3))
    values[:100, 1] = values[100:, 2] = np.nan
    fit = fit_normal(values)
    information = observed_information(values, fit, lambda: None)
    one, both = (delta_errors(information, regression_from(fit, count, np.zeros(3))[1], 200) for count in (1, 2))
    assert one == pytest.approx([0.1, 0.1], rel=0.2) and np.isinf(both[-1])


LEVELS = (3, 4, 2)
FEATURES = [np.eye(3)[:, 1:], np.array([[-1.5], [-0.5], [0.5], [1.5]]), np.eye(2)[:, 1:]]
CELLS = np.indices(LEVELS).reshape(3, -1).T


def two_way(codes, missing=None):
    missing = np.zeros(codes.shape, dtype=bool) if missing is None else missing
    return TwoWay(Categories(codes, missing, LEVELS, LEVELS), FEATURES)


def whole_table(theta):
    """Each cell's log probability up to a constant, written out term by term."""
    mains = np.r_[0, theta[:2]], np.r_[0, theta[2:5]], np.r_[0, theta[5]]
    a, b, c, d = design_of(FEATURES, CELLS).T
    return sum(main[CELLS[:, j]] for j, main in enumerate(mains)) + theta[6:] @ [a * c, a * d, b * c, b * d, c * d]


def test_the_pseudo_likelihood_recovers_the_parameters_of_the_whole_table():
    rng = np.random.default_rng(0)
    theta = rng.normal(scale=0.5, size=11)
    codes = rng.choice(CELLS, 100_000, p=special.softmax(whole_table(theta)))
    model = two_way(codes)
    model.refit(codes, np.ones(len(codes)), 1e-6)
    np.testing.assert_allclose(model.theta, theta, atol=0.07)


def test_the_pseudo_likelihoods_derivatives():
    rng = np.random.default_rng(0)
    codes, weights = rng.choice(CELLS, 60), rng.exponential(size=60)
    model, x = two_way(codes), design_of(FEATURES, codes)
    model.theta = rng.normal(scale=0.5, size=11)

    def value(theta):
        return model._likelihood(theta, x, weights)[0]

    gradient = model._likelihood(model.theta, x, weights)[1]
    np.testing.assert_allclose(gradient, optimize.approx_fprime(model.theta, value), atol=1e-4)
    np.testing.assert_allclose(model._information(x, weights), -second_derivatives(value, model.theta), atol=0.01)


@pytest.mark.parametrize("form", ["two-way", "saturated"])
def test_holes_are_drawn_from_the_whole_tables_conditional_distribution(form):
    rng = np.random.default_rng(0)
    theta, slopes, precision = (
        rng.normal(scale=0.5, size=11),
        rng.normal(size=(5, 2)) / 2,
        np.array([[1, 0.4], [0.4, 2]]),
    )
    codes = np.vstack([CELLS, np.tile([0, 0, 1], (30_000, 1))])
    missing = (np.arange(len(codes)) >= len(CELLS))[:, None] & [True, True, False]
    means, numbers = slopes[0] + design_of(FEATURES, CELLS) @ slopes[1:], np.tile([0.7, -0.2], (len(codes), 1))
    if form == "saturated":
        model = Saturated(Categories(codes, missing, LEVELS, LEVELS), 0.0)
        codes = model.impute(whole_table(theta), rng, Location(numbers, means, precision))
    else:
        model = two_way(codes, missing)
        model.theta = theta
        for _ in range(10):
            codes = model.impute(codes, rng, Location(numbers, slopes, precision))
    density = stats.multivariate_normal(numbers[0], np.linalg.inv(precision)).pdf(means)
    exact = np.exp(whole_table(theta)) * density * (CELLS[:, 2] == 1)
    drawn = np.bincount(np.ravel_multi_index(codes[len(CELLS) :].T, LEVELS), minlength=len(CELLS))
    np.testing.assert_allclose(drawn / drawn.sum(), exact / exact.sum(), atol=0.008)


def test_cell_probabilities_are_dirichlet():
    rng, counts = np.random.default_rng(0), np.array([0.0, 2, 7])
    model = Saturated(Categories(np.arange(3)[:, None], np.zeros((3, 1), dtype=bool), (3,), (3,)), prior=0.5)
    drawn = special.softmax([model.draw_parameters(counts, rng) for _ in range(10_000)], axis=1)
    np.testing.assert_allclose(drawn.mean(axis=0), stats.dirichlet(counts + 0.5).mean(), rtol=0.04)
    np.testing.assert_allclose(drawn.var(axis=0), stats.dirichlet(counts + 0.5).var(), rtol=0.08)


def test_the_slowest_statistic_sets_the_autocorrelation():
    series = np.random.default_rng(0).normal(size=(5000, 3))
    for step in range(1, len(series)):
        series[step] += [0.2, 0.8, 0] * series[step - 1]
    assert slowest_autocorrelation(series) == pytest.approx(0.8, abs=0.03)
