"""Survey designs under other names, and flat tables that only look like a survey or a series."""

import numpy as np
import pandas as pd
import pytest

import advisor
from tests.missingness.test_findings import doubts, prepared

ROWS = 300


def survey(units=2, unique=False, clustering=0.6):
    rng = np.random.default_rng(2)
    unit = np.repeat(np.arange(12 * units), 1440 // (12 * units))
    sex, race = rng.integers(1, 3, 1440), rng.integers(1, 5, 1440)
    y = clustering * rng.normal(size=unit.max() + 1)[unit] + 0.3 * sex + 0.3 * race + rng.normal(size=1440)
    columns = {"w": rng.lognormal(8, 0.6, 1440), "s": unit // units + 1, "u": (unit if unique else unit % units) + 1}
    others = {"q1": sex, "q2": race, "q3": rng.integers(18, 60, 1440), "y": np.where(np.arange(1440) % 9, y, np.nan)}
    return pd.DataFrame(columns | others).sample(frac=1, random_state=0)


def design(frame, **options):
    return [
        column.name if (column := table.with_role(role)) else None
        for table in [prepared(frame, **options)]
        for role in ("weight", "strata", "psu")
    ]


@pytest.mark.parametrize("shape", [{}, {"units": 12}])
@pytest.mark.parametrize(
    "names",
    [
        ["weight", "stratum", "cluster"],
        ["wgt", "strat", "clust"],
        ["pweight", "region", "ea"],
        ["v005", "v022", "v021"],
        ["PERWT", "VARSTR", "VARPSU"],
        ["pweight", "s", "psu"],
        ["pweight", "stratum", "u"],
    ],
    ids="-".join,
)
def test_units_numbered_afresh_in_each_stratum_are_found(names, shape):
    assert design(survey(**shape).rename(columns=dict(zip("wsu", names, strict=True)))) == names


def test_a_design_is_found_from_the_weight_alone():
    assert design(survey(), weight="w") == ["w", "s", "u"]


def test_groups_inside_the_strata_are_asked_about_though_nothing_differs_between_them():
    frame = survey(unique=True, clustering=0)
    assert design(frame, weight="w", strata="s") == ["w", "s", "u"]
    assert design(frame, weight="w", strata="s", decide={"sampling-units": "no"}) == ["w", "s", None]


def test_sex_race_and_age_are_no_part_of_a_design():
    frame = survey(unique=True)
    assert not doubts(frame.drop(columns="u"), weight="w", strata="s")
    assert not doubts(frame.drop(columns=["u", "s"]), weight="w")
    assert not doubts(frame, weight="w", psu="u")


def test_a_handful_of_sampling_units_is_a_serious_matter():
    frame = survey().drop(columns=["s", "q3"])
    events = advisor.impute(frame, weight="w", psu="u", method="complete-case", yes=True).events
    assert any(event.serious and "u has only 2 values" in event.message for event in events)


def test_a_negative_weight_stops_the_run_though_it_looks_like_a_code():
    frame = survey().rename(columns={"w": "pweight"})
    frame.iloc[:4, 0] = -1
    with pytest.raises(advisor.AdvisorError, match=r"pweight is negative in 4 rows"):
        advisor.impute(frame, yes=True)


def test_a_stratum_numbered_99_is_a_stratum():
    frame = survey().rename(columns={"w": "pweight", "s": "stratum", "u": "psu"}).replace({"stratum": {12: 99}})
    assert prepared(frame)["stratum"].known.all()


def flat(rng):
    x = rng.normal(size=ROWS)
    return pd.DataFrame({"x": x, "y": np.where(rng.random(ROWS) < 0.2, np.nan, x + rng.normal(size=ROWS))})


@pytest.mark.parametrize("digits", [1, 2])
def test_a_mass_that_averages_one_is_not_a_sampling_weight(digits):
    for rng in map(np.random.default_rng, range(8)):
        assert prepared(flat(rng).assign(weight=rng.normal(1, 0.25, ROWS).round(digits)))["weight"].role == "use"


def test_a_scaled_weight_is_still_one_when_rounded():
    rng = np.random.default_rng(0)
    weight = rng.lognormal(0, 0.5, ROWS)
    assert prepared(flat(rng).assign(weight=(weight / weight.mean()).round(2)))["weight"].role == "weight"


def enrolled(rng):
    days = pd.to_timedelta(np.sort(rng.choice(340, ROWS, replace=False)), unit="D")
    return flat(rng).assign(date=pd.Timestamp("2020-01-01") + days, spent=rng.random(ROWS).cumsum())


def test_a_running_total_does_not_make_a_series_of_patients():
    frame = enrolled(np.random.default_rng(0))
    assert not doubts(frame)
    assert not doubts(frame.assign(y=frame.y.fillna(0.5)))
    holed = frame.assign(spent=frame.spent.mask(frame.index % 20 == 3))
    assert doubts(holed)["series"].suggested == "no"
    assert len(prepared(holed)) == ROWS


def test_a_series_that_only_rises_is_still_a_series():
    frame = enrolled(np.random.default_rng(0))
    assert doubts(frame[["date", "spent"]])["series"].suggested == "yes"
