from itertools import product

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from advisor.study.analyses import analysis_of
from tests.simulations.not_at_random import SCENARIOS

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "group": np.tile(["a", "b", "c"], 20),
        "age": RNG.normal(50, 10, 60),
        "score": RNG.uniform(1, 9, 60),
        "later": RNG.uniform(1, 9, 60),
        "cured": RNG.choice(["no", "yes"], 60),
        "colour": RNG.choice(["red", "green", "blue"], 60),
    }
)
FRAME.loc[[0, 1, 5], ["score", "cured", "colour"]] = np.nan
FRAME.loc[[1, 7], "later"] = np.nan
LIMITS = {"score": "0:10", "later": "0:10"}


def bounded(frame=FRAME, **options):
    return advisor.impute(frame, method="extreme-bounds", yes=True, **({"bounds": LIMITS} | options))


@pytest.mark.parametrize(
    "asked",
    [
        {"of": ["colour"]},
        {"of": ["score"], "by": "group"},
        {"analysis": "t-test", "of": ["score"], "by": "group"},
        {"analysis": "t-test", "of": ["cured"], "by": "group"},
        {"analysis": "t-test", "of": ["score", "later"]},
        {"model": "score ~ group + age"},
        {"model": "cured ~ group"},
    ],
)
def test_the_bounds_are_the_extremes_over_every_way_of_filling_the_holes(asked):
    result = bounded(**asked)
    study = result._imputed.study
    table, analysis = study.data.table, analysis_of(study)
    ways = {
        name: product(table[name].points if table[name].coded else (0.0, 10.0), repeat=len(table[name].missing_rows))
        for name in study.measured.targets
    }
    fills = (dict(zip(ways, map(np.array, way), strict=True)) for way in product(*ways.values()))
    every = np.array([analysis.fit(table, own).estimate for own in fills])
    found = pd.DataFrame(result.to_dict()["bounds"])
    assert found.lowest.tolist() == pytest.approx(every.min(axis=0))
    assert found.highest.tolist() == pytest.approx(every.max(axis=0))


def test_they_hold_a_truth_that_imputation_under_mar_misses():
    scenario = SCENARIOS["extreme-bounds"]
    large = scenario.make(0, 4000)
    (found,) = (
        b for b in bounded(large, bounds={}, **scenario.analysis).to_dict()["bounds"] if b["term"] == scenario.term
    )
    assert found["ci_low"] < scenario.truth < found["ci_high"]
    assert advisor.impute(large, m=5, **scenario.analysis).estimates.limits[1][-1] < scenario.truth


def test_an_empty_row_and_an_unused_point_of_a_scale_widen_them_and_a_known_range_narrows_them():
    items = pd.DataFrame({"item": [2, 3, 4, 3, 2, 4, 3, 3] * 2 + [np.nan] * 4})
    assert bounded(items, bounds={"item": "1:5"}).estimates.estimate == pytest.approx([(48 + 4) / 20, (48 + 20) / 20])
    values = RNG.uniform(1, 9, 36).round(2)
    assays = pd.DataFrame({"lead": [*map(str, values), "<0.5", "<0.5", "<0.5", None], "age": FRAME.age[:40]})
    expected = [values.sum() / 40, (values.sum() + 11.5) / 40]
    assert bounded(assays, bounds={"lead": "0:10"}).estimates.estimate == pytest.approx(expected)


def test_nothing_between_the_bounds_is_shown_as_an_estimate(tmp_path):
    result = bounded(bounds={"score": "0:10"})
    assert all(term.endswith((", lowest", ", highest")) for term in result.estimates.terms)
    assert any("no limits are known: later" in event.message and event.serious for event in result.events)
    text = result.report(tmp_path / "report.md").read_text()
    assert "Lowest to highest" in text and "The limits used were 0 to 10 for score" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bounds": {}, "of": ["score"]}, "--bounds score=0:100"),
        ({"model": "later ~ score"}, "needs score to be complete"),
        ({"model": "cured ~ age"}, "is for means, shares and differences"),
    ],
)
def test_what_it_cannot_bound_is_explained(options, message):
    with pytest.raises(AdvisorError, match=message):
        bounded(**options)
