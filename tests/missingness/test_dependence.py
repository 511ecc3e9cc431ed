"""What goes with being missing, when rows belong together."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.advice.rulebook import built_in
from advisor.missingness.dependence import units_of
from advisor.missingness.predictors import find_predictors
from advisor.study.data import Data


def visits(rng, effect=0.0):
    """Leaving depends on age by `effect`, and on nothing else."""
    person, visit, age = np.repeat(np.arange(80), 6), np.tile(np.arange(6), 80), rng.normal(size=80)
    last = np.where(effect * age + rng.normal(size=80) > 0.3, rng.integers(2, size=80), 6)
    own = {"age": age[person], "site": rng.choice(list("abc"), 80)[person], "person": person, "visit": visit}
    frame = pd.DataFrame(own | {"y": np.where(visit > last[person], np.nan, rng.normal(size=480))})
    return advisor.read(frame, id="person", time="visit")


def series(rng):
    gaps = np.repeat(rng.random(40) < 0.25, 10)
    frame = pd.DataFrame({"t": np.arange(400), "x": np.convolve(rng.normal(size=429), np.ones(30), "valid")})
    return Data(advisor.read(frame.assign(y=np.where(gaps, np.nan, rng.normal(size=400))), time="t"), built_in()).table


@pytest.mark.parametrize("make", [visits, series])
def test_chance_seldom_passes_for_a_link(make):
    tables = [make(np.random.default_rng(seed)) for seed in range(40)]
    naive = sum(bool(find_predictors(table.modelled, 0.05)["y"]) for table in tables)
    allowing = sum(bool(find_predictors(table.modelled, 0.05, units_of(table))["y"]) for table in tables)
    assert naive >= 15 and allowing <= 5  # 2 are expected, and more than 5 occur once in 70


def test_a_real_link_is_still_found_and_the_table_says_what_was_allowed_for():
    profile = advisor.profile(visits(np.random.default_rng(0), effect=1.5))
    assert [found.predictor for found in profile.predictors["y"]] == ["age"]
    assert "rows that belong together" in " ".join(repr(profile).split())
