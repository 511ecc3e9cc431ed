"""An analysis stops when part of it would rest on filled values alone."""

import numpy as np
import pandas as pd
import pytest

import advisor

QUICK = {"m": 2, "iterations": 5, "yes": True}
MISSING = {"method": "mice", "decide": {"skip:g": "missing"}, **QUICK}


def table(blank):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"g": rng.choice(list("abc"), 240), "sex": rng.choice(["f", "m"], 240)})
    frame = frame.assign(x=rng.normal(size=240), y=rng.normal(size=240))
    return frame.assign(y=frame.y.mask(frame.eval(blank)))


@pytest.mark.parametrize("cell", ["g == 'a' and sex == 'f'", "g == 'c' and sex == 'm'"])
@pytest.mark.parametrize("how", [{"analysis": "anova"}, {"method": "mice"}, {"method": "stochastic-regression"}])
def test_a_cell_with_no_outcome_stops_its_interaction(cell, how):
    with pytest.raises(advisor.AdvisorError, match=r"No row with g equal to . and sex equal to . has a value of y"):
        advisor.impute(table(cell), model="y ~ g * sex", yes=True, **how)


def test_main_effects_do_without_that_cell_and_their_fills_are_not_reused_for_the_interaction():
    result = advisor.impute(table("g == 'c' and sex == 'm'"), model="y ~ g + sex", method="mice", **QUICK)
    assert np.isfinite(result.estimates.std_error).all()
    with pytest.raises(advisor.AdvisorError, match="empty cell"):
        result.fit("y ~ g * sex")


@pytest.mark.parametrize("asked", [{"model": "y ~ g + x"}, {"analysis": "t-test", "of": ["y"], "by": "g"}])
def test_a_group_with_no_outcome_stops_its_comparison(asked):
    with pytest.raises(advisor.AdvisorError, match="No row with g equal to b has a value of y"):
        advisor.impute(table("g == 'b'"), **asked, **MISSING)


def test_a_group_with_one_value_of_a_covariate_has_a_level_but_no_slope():
    frame = table("x > 2")
    frame.loc[frame.index[(frame.g == "b") & frame.y.notna()][1:], "x"] = np.nan
    assert advisor.impute(frame, model="y ~ g + x", **MISSING).estimates.rows[0] == 240
    with pytest.raises(advisor.AdvisorError, match=r"other terms determine g\[T.b\]:x"):
        advisor.impute(frame, model="y ~ g * x", **MISSING)
