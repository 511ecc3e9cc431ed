"""Which model a numeric column gets unasked, and what its fills are like."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.missingness.amputation import with_holes

SHAPES = {
    "linear regression with drawn residuals": lambda z, e: (50 + 6 * z + 8 * e).round(),
    "linear regression on the log scale with drawn residuals": lambda z, e: np.exp(3 + 0.5 * z + 0.6 * e),
    "spline regression with drawn residuals": lambda z, e: z + z**2 + e,
    "predictive mean matching": lambda z, e: z + np.exp(0.6 * z) * e,
}


def imputed(shape, strength, rows=3000, **options):
    rng = np.random.default_rng(4)
    z, e = rng.normal(size=(2, rows))
    full = pd.DataFrame({"z": z, "x": shape(z, e)})
    holed = with_holes(full, "x", 0.4, {"z": strength}, rng)
    return full, holed, advisor.impute(holed, method="mice", m=5, yes=True, **options)


@pytest.mark.parametrize("model", SHAPES)
def test_the_model_follows_the_shape_and_recovers_the_mean(model):
    full, _, result = imputed(SHAPES[model], 1.0)
    assert result.models[0].model == model
    assert abs(result.estimates.estimate[0] - full.x.mean()) < 2 * result.estimates.std_error[0]


def test_fills_are_values_that_occur_unless_the_rows_lie_beyond_them():
    shape = SHAPES["linear regression with drawn residuals"]
    _, holed, result = imputed(shape, 0.0)
    assert result.completed(0).x.isin(holed.x.dropna()).all()
    _, holed, result = imputed(lambda z, e: 3 * z + e, 8.0)
    assert result.completed(0).x.max() > holed.x.max()
    assert any("may lie beyond the values observed" in event.message for event in result.events)


def test_a_percentage_stays_one():
    _, _, result = imputed(lambda z, e: (88 + 6 * z + 3 * e).clip(max=100 - 0.01 * np.abs(e)), 4.0)
    assert max(result.completed(index).x.max() for index in range(5)) <= 100


def test_a_skewed_covariate_is_drawn_to_agree_with_the_model():
    rng = np.random.default_rng(1)
    x = np.exp(3 + 0.8 * rng.normal(size=4000))
    holed = with_holes(pd.DataFrame({"x": x, "y": 0.02 * x + rng.normal(size=4000)}), "x", 0.4, {"y": 1.5}, rng)
    result = advisor.impute(holed, model="y ~ x", m=4)
    assert "compatible with the analysis model" in result.models[0].model
    assert abs(result.estimates.estimate[1] - 0.02) < 2.5 * result.estimates.std_error[1]
