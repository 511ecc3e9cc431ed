import numpy as np
import pandas as pd
import pytest
from scipy import special

import advisor
from advisor.methods.not_at_random.shifts import Shift
from advisor.specs.errors import AdvisorError
from tests.simulation import mixed_table

FRAME = mixed_table(0)
SMALL = {"m": 3, "iterations": 2}


def test_no_shift_is_exactly_the_mar_result():
    mar = advisor.impute(FRAME, method="mice", **SMALL)
    zero = advisor.impute(FRAME, shifts={"weight": 0, "mood": 1, "region[city]": 1, "visits": 0}, **SMALL)
    assert zero.method == "delta-adjustment"
    pd.testing.assert_frame_equal(zero.completed(2), mar.completed(2), check_exact=True)


def test_a_shift_moves_the_mean_by_its_size_times_the_share_missing_and_so_does_the_sweep():
    mar = advisor.impute(FRAME, method="mice", **SMALL).estimates.to_frame().estimate
    result = advisor.impute(FRAME, shifts={"weight": 10}, **SMALL)
    share = FRAME.weight.isna().mean()
    assert result.estimates.to_frame().estimate.weight == pytest.approx(mar.weight + 10 * share)
    scenarios = result.to_dict()["sensitivity"]
    assert len(scenarios) == 7
    for scenario in scenarios:
        means = {row["term"]: row["estimate"] for row in scenario["estimates"]}
        assert means["weight"] == pytest.approx(mar.weight + scenario["shifts"]["weight"] * share)


@pytest.mark.parametrize(("key", "above"), [("smoker", 1), ("mood", 2), ("mood", 4), ("region[south]", 2)])
@pytest.mark.parametrize("ratio", [0.25, 3])
def test_categories_move_by_the_odds_ratio(key, above, ratio):
    shift, rng = Shift.parse(advisor.read(FRAME), key, ratio), np.random.default_rng(0)
    before = rng.choice(shift.column.points, 200_000)
    after = shift.apply(before, rng)
    moved = special.logit((after >= above).mean()) - special.logit((before >= above).mean())
    assert moved == pytest.approx(np.log(ratio), abs=0.03)


def test_the_true_shift_recovers_a_mean_that_mar_misses():
    rng = np.random.default_rng(1)
    x, silent = rng.normal(size=3000), rng.random(3000) < 0.4
    y = x + rng.normal(size=3000) + 1.5 * silent
    frame = pd.DataFrame({"x": x, "y": np.where(silent, np.nan, y)})
    assert advisor.impute(frame, m=10).estimates.limits[1][0] < y.mean() - 0.4
    assert advisor.impute(frame, shifts={"y": 1.5}, m=10).estimates.estimate[0] == pytest.approx(y.mean(), abs=0.06)


def test_the_sweep_names_a_conclusion_that_does_not_hold():
    rng = np.random.default_rng(2)
    arm = np.repeat(["control", "treated"], 200)
    y = 0.35 * (arm == "treated") + rng.normal(size=400)
    frame = pd.DataFrame({"arm": arm, "y": np.where((arm == "treated") & (rng.random(400) < 0.5), np.nan, y)})
    found = advisor.impute(frame, model="y ~ arm", mechanism="mnar", m=10).to_dict()
    assert any("conclusion changed for arm[T.treated]" in check["message"] for check in found["diagnostics"])
    assert any("No shift was given" in event["message"] and event["serious"] for event in found["events"])


@pytest.mark.parametrize(
    ("shifts", "message"),
    [
        ({"smoker": -1}, "odds ratio"),
        ({"region": 2}, r"Write the shift as region\[city\]"),
        ({"region[sout]": 2}, "Did you mean 'south'"),
        ({"driver": 2}, "driver"),
    ],
)
def test_a_faulty_shift_is_explained(shifts, message):
    with pytest.raises(AdvisorError, match=message):
        advisor.impute(FRAME, shifts=shifts, method="delta-adjustment", **SMALL)


def test_a_logged_column_is_swept_on_the_log_scale_and_a_failed_shift_is_reported():
    frame = FRAME[["driver"]].assign(cost=np.exp(FRAME.weight / 8))
    scenarios = advisor.impute(frame, model="log(cost) ~ driver", mechanism="unknown", m=3).to_dict()["sensitivity"]
    assert all(scenario["estimates"] for scenario in scenarios) and scenarios[0]["shifts"]["cost"] < 1
    with_zero = frame.assign(cost=frame.cost - frame.cost.min())
    checks = advisor.impute(with_zero, model="sqrt(cost) ~ driver", mechanism="unknown", m=3).to_dict()["diagnostics"]
    assert any("could not be fitted" in check["message"] and not check["fine"] for check in checks)
