"""Recognising a series and its calendar."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.missingness.findings.calendars import calendar
from advisor.specs.plan import Interview
from advisor.study.opening import open_study
from tests.series import autoregression

MONTHS = pd.date_range("2001-01-01", periods=96, freq="MS")
HOURS = pd.date_range("2001-01-01", periods=24 * 12, freq="h")


def prepared(frame, **options):
    return open_study(Interview(), options, frame).data.table


def with_series(**times):
    frame = pd.DataFrame(times)
    return frame.assign(y=autoregression(np.random.default_rng(0), len(frame), 0.9))


def test_co2_without_its_empty_weeks_is_weekly_with_59_absent():
    messages = " ".join(finding.message for finding in advisor.profile(advisor.example("co2"), time="week").findings)
    assert "The series is weekly" in messages and "lacks 59 rows" in messages


@pytest.mark.parametrize(
    ("times", "seasons"),
    [
        ({"date": MONTHS}, (12,)),
        ({"date": pd.date_range("2001-01-01", periods=96, freq="BMS")}, (12,)),
        ({"year": MONTHS.year, "month": MONTHS.month}, (12,)),
        ({"year": MONTHS.year, "month": MONTHS.month_name()}, (12,)),
        ({"time": (2001 + np.arange(96) / 12).round(3)}, (12,)),
        ({"quarter": pd.period_range("1990Q1", periods=96, freq="Q").astype(str)}, (4,)),
        ({"week": np.arange(1, 97)}, None),
        ({"date": pd.bdate_range("2001-01-01", periods=96)}, (5, 260.89)),
        ({"when": HOURS}, (24, 168, 8765.82)),
        ({"when": HOURS[(HOURS.hour >= 9) & (HOURS.hour < 17)]}, (8, 56, 2921.94)),
    ],
)
def test_absent_rows_and_seasons_are_found_however_time_is_written(times, seasons):
    whole = with_series(**times)
    frame = whole.drop([7, 20, 21]).sample(frac=1, random_state=0)
    table = prepared(frame)
    assert (table.structure, len(table)) == ("time-series", len(whole))
    grid = calendar(table, table.with_role("time"))
    assert grid.places[-3:].tolist() == [7, 20, 21]
    assert grid.seasons == (seasons and pytest.approx(seasons, abs=0.01))
    filled = advisor.impute(frame, method="interpolation", yes=True).filled()
    if "time" not in times:  # decimal years come back unrounded
        assert filled[list(times)].iloc[7].tolist() == whole[list(times)].iloc[7].tolist()


def test_the_weekday_of_an_added_row_follows_from_its_date():
    days = pd.date_range("2001-01-01", periods=70)
    whole = with_series(date=days, weekday=days.day_name())
    assert advisor.impute(whole.drop([9, 10]), method="locf", yes=True).filled().weekday.tolist() == list(whole.weekday)


def test_each_stacked_series_is_due_only_over_its_own_span():
    frame = pd.concat([with_series(date=MONTHS).assign(shop="a"), with_series(date=MONTHS[30:]).assign(shop="b")])
    table = prepared(frame.reset_index(drop=True).drop([5, 100]))
    assert (table.structure, table["shop"].role, len(table)) == ("time-series", "id", len(frame))


def test_look_alikes_are_not_series():
    rng = np.random.default_rng(0)
    enrolled = pd.DataFrame({"date": MONTHS, "y": np.where(rng.random(96) < 0.1, np.nan, rng.normal(size=96))})
    visits = with_series(patient=np.repeat(np.arange(8), 24), week=np.tile(np.arange(24), 8)).drop([3])
    assert prepared(enrolled).structure is None
    assert prepared(visits, id="patient", time="week").structure is None


@pytest.mark.parametrize("index", [MONTHS, MONTHS.to_period("M").rename("month"), MONTHS.tz_localize("Europe/Paris")])
@pytest.mark.parametrize("absent", [[], [30]])
def test_a_pandas_index_of_dates_is_the_time(index, absent):
    whole = with_series(y=index).set_axis(index)
    frame = whole.assign(y=whole.y.mask(index == index[9])).drop(index[absent])
    assert advisor.recommend(frame).method == "kalman"
    result = advisor.impute(frame, method="interpolation", yes=True)
    assert list(result.completed()) == ["y"] and result.completed().y.notna().all()
    assert result.filled().index.tolist() == index.tolist() and result.filled().index.name == index.name
