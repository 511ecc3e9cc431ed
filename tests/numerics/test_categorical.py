"""The sampler's own fits against statsmodels."""

import numpy as np
import pytest
from statsmodels.discrete.discrete_model import MNLogit
from statsmodels.miscmodels.ordinal_model import OrderedModel

from advisor.numerics.categorical import Multinomial, ProportionalOdds


def sample(categories, seed=0, rows=400):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(rows), rng.normal(size=(rows, 2))])
    latent = x @ [0, 1.0, -0.5] + rng.logistic(size=rows)
    return np.digitize(latent, np.linspace(-1.5, 1.5, categories + 1)[1:-1]), x


def fitted(model, y, x, weights=None):
    fit = model(y, x.shape[1], ridge=1e-9)
    fit.fit(x, np.ones(len(y)) if weights is None else weights, tolerance=1e-12)
    return fit


@pytest.mark.parametrize("categories", [2, 4])
def test_multinomial_matches_statsmodels(categories):
    y, x = sample(categories)
    theirs = MNLogit(y, x).fit(disp=False)
    np.testing.assert_allclose(fitted(Multinomial, y, x).probabilities(x).T, theirs.predict(x), atol=1e-6)


def test_proportional_odds_matches_statsmodels():
    y, x = sample(5)
    theirs = OrderedModel(y, x[:, 1:], distr="logit").fit(method="newton", disp=False)
    np.testing.assert_allclose(fitted(ProportionalOdds, y, x).probabilities(x).T, theirs.predict(), atol=1e-5)


@pytest.mark.parametrize("model", [Multinomial, ProportionalOdds])
def test_a_weight_counts_as_that_many_copies_of_a_row(model):
    y, x = sample(3)
    copies = np.random.default_rng(1).integers(1, 4, len(y))
    repeated = fitted(model, y.repeat(copies), x.repeat(copies, axis=0))
    np.testing.assert_allclose(fitted(model, y, x, copies * 1.0).theta, repeated.theta, atol=1e-6)


@pytest.mark.parametrize("model", [Multinomial, ProportionalOdds])
def test_the_information_is_the_slope_of_the_gradient(model):
    y, x = sample(4)
    weights = np.random.default_rng(2).exponential(size=len(y))
    fit = fitted(model, y, x)
    nudges = 1e-6 * np.eye(len(fit.theta))
    slopes = [
        fit._likelihood(fit.theta - h, x, weights)[1] - fit._likelihood(fit.theta + h, x, weights)[1] for h in nudges
    ]
    np.testing.assert_allclose(fit._information(x, weights), np.array(slopes) / 2e-6, atol=1e-4)


@pytest.mark.parametrize("model", [Multinomial, ProportionalOdds])
def test_separation_gives_a_finite_and_sharp_fit(model):
    _, x = sample(2)
    y = (x[:, 1] > 0) * 1
    fit = model(y, 3)
    fit.fit(x, np.ones(len(y)))
    assert np.abs(fit.theta).max() < 30
    assert fit.probabilities(x)[y, np.arange(len(y))].mean() > 0.93
