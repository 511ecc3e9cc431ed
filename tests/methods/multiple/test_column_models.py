import numpy as np
import pandas as pd
import pytest
from scipy import special

import advisor
from advisor.specs.errors import AdvisorError
from tests.simulation import mixed_table

ROWS = 3000


def filled_and_true(y, model, **predictors):
    """The fills of y and the values they replace. Holes are likelier where the first predictor is high."""
    frame = pd.DataFrame(predictors | {"y": y})
    holes = np.random.default_rng(1).random(ROWS) < special.expit(frame.iloc[:, 0] - 0.5)
    result = advisor.impute(frame.assign(y=frame.y.mask(holes)), method="mice", column_models={"y": model}, m=2)
    return result.completed(0)[holes], frame[holes]


def test_the_count_model_keeps_the_mean_and_the_extra_spread():
    rng = np.random.default_rng(0)
    x = rng.normal(size=ROWS)
    filled, true = filled_and_true(rng.negative_binomial(2, 2 / (2 + np.exp(1 + 0.5 * x))) * 1.0, "count", x=x)
    assert (filled.y % 1 == 0).all()
    means = np.exp(1 + 0.5 * true.x)
    residuals = (filled.y - means) / np.sqrt(means + means**2 / 2)
    assert (residuals.mean(), residuals.std()) == pytest.approx((0, 1), abs=0.15)


def test_the_two_part_model_keeps_opposite_effects_on_the_chance_and_the_amount():
    rng = np.random.default_rng(0)
    x, z = rng.normal(size=(2, ROWS))
    y = (rng.random(ROWS) < special.expit(-2 * z)) * (10 + 2 * z + x + rng.normal(size=ROWS))
    filled, true = filled_and_true(y, "two-part", x=x, z=z)
    for figure in (lambda t: t.z.corr(t.y == 0), lambda t: t[t.y > 0].corr().z.y, lambda t: (t.y == 0).mean()):
        assert figure(filled) == pytest.approx(figure(true), abs=0.07)


@pytest.mark.parametrize(("model", "least", "most"), [("spline", 0.85, 1), ("tree", 0.85, 1), ("normal", -0.5, 0.5)])
def test_splines_and_trees_follow_a_curve_that_a_line_misses(model, least, most):
    rng = np.random.default_rng(0)
    x, z = rng.uniform(-2, 2, size=(2, ROWS))
    filled, true = filled_and_true(z**2 + 0.3 * rng.normal(size=ROWS), model, x=x, z=z)
    assert least < filled.y.corr(true.y) < most


def test_a_tree_finds_an_interaction_behind_labels():
    rng = np.random.default_rng(0)
    x, z = rng.normal(size=(2, ROWS))
    filled, true = filled_and_true(np.where(x * (z - 0.5) > 0, "same", "other"), "tree", x=x, z=z)
    assert (filled.y == true.y).mean() > 0.9


@pytest.mark.parametrize(("column", "model"), [("weight", "count"), ("weight", "two-part"), ("region", "spline")])
def test_a_model_that_does_not_suit_the_column_is_refused(column, model):
    with pytest.raises(AdvisorError, match=f"does not suit {column}"):
        advisor.impute(mixed_table(0), method="mice", column_models={column: model}, m=2, yes=True)


def test_a_model_for_a_complete_column_is_said_to_be_unused():
    result = advisor.impute(mixed_table(0), method="mice", column_models={"driver": "tree"}, m=2, yes=True)
    assert any("driver was not used: there was nothing" in event.message for event in result.events)
