import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.missingness.amputation import with_holes
from advisor.specs.errors import AdvisorError
from tests.simulation import mixed_table


def fiml(frame, model, **options):
    return advisor.impute(frame, method="fiml", model=model, yes=True, **options)


def test_with_only_the_outcome_missing_it_is_least_squares_with_divisor_n():
    frame = mixed_table(0)[["driver", "site", "weight"]]
    result = fiml(frame.assign(driver=1e6 + 1e3 * frame.driver), "log(weight) ~ driver * site")
    rows = frame.weight.notna().sum()
    np.testing.assert_allclose(result.estimates.estimate, result.complete_case.estimate, rtol=1e-5)
    shrunk = result.complete_case.std_error * np.sqrt((rows - 4) / rows)
    np.testing.assert_allclose(result.estimates.std_error, shrunk, rtol=1e-4)


def test_a_column_outside_the_model_that_explains_the_holes_is_used():
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 4000))
    frame = pd.DataFrame({"x": x, "y": x + noise, "echo": noise + 0.5 * rng.normal(size=4000)})
    frame = with_holes(frame, "y", 0.4, {"echo": 2}, rng)
    assert fiml(frame, "y ~ x").estimates.estimate == pytest.approx([0, 1], abs=0.06)
    assert fiml(frame, "y ~ x", options={"auxiliaries": "none"}).estimates.estimate[0] < -0.3


def test_rows_to_which_a_column_does_not_apply_are_left_out():
    frame = mixed_table(0)[["driver", "height", "weight"]]
    marked = frame.assign(height=frame.height.mask(np.arange(150) < 30, -7))
    found = fiml(marked, "weight ~ height", not_applicable_codes={"height": [-7]}).estimates
    np.testing.assert_allclose(found.estimate, fiml(frame[30:], "weight ~ height").estimates.estimate, rtol=1e-6)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (None, "needs a linear regression"),
        ("smoker ~ weight", "needs a linear regression"),
        ("weight ~ region", "which region is not"),
        ("weight ~ height * driver", "Use the method mice"),
        ("I(weight + height) ~ driver", "recorded parts"),
        ("weight ~ log(driver)", "cannot be computed"),
        ("weight ~ driver + I(2 * driver)", "other terms determine"),
    ],
)
def test_what_it_cannot_estimate_is_refused(model, message):
    with pytest.raises(AdvisorError, match=message):
        fiml(mixed_table(0), model, options={"auxiliaries": "none"})
