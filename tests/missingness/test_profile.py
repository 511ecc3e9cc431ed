import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import advisor
from advisor.missingness.amputation import with_holes
from advisor.missingness.predictors import holm
from tests.simulation import mixed_table


def normal_table(seed, rows=200):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(rows, 4)) + rng.normal(size=(rows, 1)), columns=list("abcd")), rng


def test_effects_and_tests_are_the_correlation_and_cramers_v():
    frame = mixed_table(0, 900)[["driver", "weight"]]
    frame["band"] = np.array(["x", "q", "k"])[np.digitize(frame.driver + np.sin(frame.driver * 99), [-0.5, 0.5])]
    found = {p.predictor: p for p in advisor.profile(frame).predictors["weight"]}
    holes = frame.weight.isna()
    assert found["driver"].effect == pytest.approx(abs(stats.pearsonr(holes, frame.driver)[0]))
    crossed = pd.crosstab(holes, frame.band)
    assert found["band"].effect == pytest.approx(stats.contingency.association(crossed))
    assert found["band"].p_value == pytest.approx(stats.chi2_contingency(crossed).pvalue)
    assert found["band"].group == "band is k" and found["band"].rate == pytest.approx(holes[frame.band == "k"].mean())


def test_holm_matches_statsmodels():
    p = np.random.default_rng(0).random(12) ** 3
    np.testing.assert_allclose(holm(np.append(p, np.nan))[:-1], multipletests(p, method="holm")[1])


def test_pure_chance_is_seldom_contradicted_and_a_real_link_nearly_always():
    def rejections(drivers):
        counts = np.zeros(2)
        for seed in range(100):
            frame, rng = normal_table(seed)
            profile = advisor.profile(with_holes(with_holes(frame, "b", 0.2, drivers, rng), "c", 0.2, {}, rng))
            counts += profile.mcar_test.p_value < 0.05, any(profile.predictors.values())
        return counts

    assert (rejections({}) <= 10).all() and (rejections({"a": 1.2}) >= 90).all()


def test_littles_statistic_does_not_depend_on_units():
    frame, rng = normal_table(0)
    frame = with_holes(with_holes(frame, "b", 0.2, {"a": 1}, rng), "c", 0.2, {}, rng)
    rescaled = frame.assign(b=frame.b * 1e10 + 1e11, d=frame.d / 1e4)
    assert advisor.profile(rescaled).mcar_test.statistic == pytest.approx(advisor.profile(frame).mcar_test.statistic)


def test_littles_test_says_when_it_is_weak_or_impossible():
    rng = np.random.default_rng(0)
    scattered = pd.DataFrame(rng.normal(size=(250, 14))).add_prefix("v").mask(rng.random((250, 14)) < 0.2)
    assert "weak here" in advisor.profile(scattered).mcar_verdict
    labels = advisor.profile(mixed_table(0)[["site", "smoker"]])
    assert labels.mcar_test is None and "needs two numeric columns" in labels.mcar_verdict


def test_monotone_patterns_and_holes_per_row():
    frame, _ = normal_table(0, 20)
    frame.loc[:5, "a"] = frame.loc[:2, "c"] = np.nan
    patterns = advisor.profile(frame).patterns
    assert patterns.monotone and patterns.rows_by_holes == {0: 14, 1: 3, 2: 3}
    frame.loc[10, "c"] = np.nan
    assert not advisor.profile(frame).patterns.monotone
