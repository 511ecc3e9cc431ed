"""Worked examples of the fills that need no model."""

import numpy as np
import pandas as pd
import pytest
from numpy import nan

import advisor
from tests.series import monthly


def fill(frame, method, **options):
    return advisor.impute(frame, method=method, yes=True, **options).completed().sort_index().y.tolist()


@pytest.fixture
def firms():
    sales = [10, 20, 30, 30, 40, 90, 8, nan, nan, nan, 6, 12]
    frame = pd.DataFrame({"firm": np.repeat(list("abcd"), 3), "wave": [0, 1, 6] * 4, "y": np.array(sales) * 1.0})
    return frame.sample(frac=1, random_state=1)


def test_each_persons_last_value_is_carried_in_time_order(firms):
    assert fill(firms, "locf", id="firm", time="wave")[6:] == pytest.approx([8, 8, 8, nan, 6, 12], nan_ok=True)


def test_a_unit_moves_as_the_others_did_forwards_and_backwards(firms):
    first, second = 60 / 40, 132 / 66
    expected = [8, 8 * first, 8 * first * second, 6 / first, 6, 12]
    assert fill(firms, "period-ratio", id="firm", time="wave")[6:] == pytest.approx(expected)


def test_people_are_resampled_but_a_series_never_is(firms):
    assert advisor.impute(firms, method="locf", id="firm", time="wave", yes=True).estimates.std_error[0] > 0
    result = advisor.impute(monthly(y=[1.5, 2, nan, 4, 7, 3]), method="locf", time="date")
    assert np.isnan(result.estimates.std_error[0])
    assert any("No valid standard error" in event.message for event in result.events)


@pytest.mark.parametrize("method", ["year-on-year", "period-ratio"])
def test_a_steady_growth_with_a_season_is_recovered_exactly(method):
    whole = monthly(y=np.tile(np.arange(1.0, 13) ** 2 % 7 + 1, 4) * 1.01 ** np.arange(48))
    holed = whole.assign(y=whole.y.mask(whole.index.isin([0, 20, 21, 32, 47])))
    assert fill(holed, method, time="date") == pytest.approx(whole.y)


def test_interpolation_goes_by_the_times_and_holds_the_ends():
    frame = pd.DataFrame({"t": [0, 0.3, 1.3, 4.3, 6.9, 11], "y": [nan, 2.5, nan, 10.5, 7, nan]})
    assert fill(frame, "interpolation", time="t") == pytest.approx([2.5, 2.5, 4.5, 10.5, 7, 7])


def test_a_curve_follows_a_bend_better_than_a_line():
    frame = monthly(y=[0.5, 1, 4, nan, 16, 25, 36])
    curve = fill(frame, "interpolation", time="date", options={"shape": "curve"})[3]
    assert abs(curve - 9) < 0.3 < abs(fill(frame, "interpolation", time="date")[3] - 9)


def test_ratios_of_negative_values_and_an_unknown_year_are_refused(firms):
    result = advisor.impute(monthly(y=[-1.5, 2, nan, 4, 7]), method="period-ratio", time="date")
    assert result.completed().y.isna().sum() == 1
    assert any("a ratio means nothing" in event.message for event in result.events)
    with pytest.raises(advisor.AdvisorError, match="--option year="):
        fill(firms, "year-on-year", id="firm", time="wave")
