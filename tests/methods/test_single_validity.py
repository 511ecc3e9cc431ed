"""Intervals after single imputation, and the warnings when an assumption fails."""

import numpy as np
import pytest

import advisor
from advisor.missingness.amputation import with_holes
from tests.methods.worked import fills, run, said
from tests.simulations.single_coverage import LINEAR, NUMBERS, population, simulate


@pytest.mark.parametrize("method", ["class-mean", "random-hot-deck", "stochastic-regression"])
def test_bootstrap_intervals_cover_a_mean_under_mar(method):
    # With 60 runs, true coverage of 95% falls below 87% less than once in a hundred, and the bias has error 0.13.
    ours, complete = simulate("linear", method, runs=60, rows=200, resamples=8)
    assert ours.coverage >= 0.87 and abs(ours.bias) < 0.4
    assert complete.coverage < 0.7


def table(outcome, rows=2000):
    rng = np.random.default_rng(1)
    return with_holes(population(outcome, rng, rows), "y", 0.3, {"x": 1.0}, rng)


@pytest.mark.parametrize("method", LINEAR)
def test_a_curved_relation_brings_a_warning_and_a_straight_one_none(method):
    assert "straight line" in said(run(method, table("curved")))
    assert "straight line" not in said(run(method, table("linear")))


@pytest.mark.parametrize("method", NUMBERS)
def test_classes_that_leave_bias_bring_a_warning(method):
    frame = table("linear")
    assert "probably biased" not in said(run(method, frame))
    assert "probably biased" in said(run(method, frame, {"classes": "group"}))
    assert "probably biased" in said(run(method, frame.assign(y=frame.y.mask(frame.x > 0.5))))


@pytest.mark.parametrize("method", ["regression", "em"])
def test_a_column_that_is_never_negative_gets_no_negative_prediction(method):
    assert fills(method, {"x": [1, 2, 3, 4, -5], "y": [2, 4, 5, 9, np.nan]}) == [0]


@pytest.mark.parametrize("data_type", ["continuous", "ordinal", "nominal", "mixed"])
@pytest.mark.parametrize("extent", [0.5, 3, 10, 30])
def test_a_model_is_never_fitted_to_fills_that_suit_only_totals(data_type, extent):
    advice = advisor.recommend(data_type=data_type, extent=extent, end_use="totals", model="y ~ x")
    assert advice.method not in {*NUMBERS, "regression", "em", "mean"}
