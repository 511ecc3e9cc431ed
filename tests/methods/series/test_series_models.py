import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import advisor
from tests.series import SCENARIOS, autoregression, monthly, related, stretches

PLAIN = {"model": "swings", "season": "none", "scale": "raw"}


def run(frame, **options):
    return advisor.impute(frame, yes=True, **options)


def holed(frame, *names, seed=0, **sizes):
    rng = np.random.default_rng(seed)
    return frame.assign(**{name: frame[name].mask(stretches(rng, len(frame), **sizes)) for name in names})


@pytest.fixture(scope="module")
def growing():
    whole, frame = SCENARIOS["growing"].draw(3)
    return whole, frame, run(frame)


def test_a_growing_seasonal_series_is_filled_on_the_log_scale_and_beats_interpolation(growing):
    whole, _, result = growing
    assert result.method == "kalman"
    assert "season of 12 steps" in result.models[0].model and "log scale" in result.models[0].model
    assert (result.completed().y / whole.y - 1).abs().max() < 0.25
    errors = {row["method"]: row["error"] for row in reversed(result.to_dict()["series"]["comparison"])}
    assert len(errors) == 6 and errors["kalman"] < errors["interpolation"] / 2


def test_a_simple_method_is_told_when_a_model_does_better(growing):
    (check,) = run(growing[1], method="interpolation").to_dict()["series"]["checks"]
    assert not check["fine"] and "honest standard errors" in check["message"]


def test_neither_the_order_of_the_rows_nor_the_seed_changes_the_fills(growing):
    _, frame, result = growing
    again = run(frame.sample(frac=1, random_state=0), seed=7)
    assert again.completed().sort_index().y.to_numpy() == pytest.approx(result.completed().y, rel=0.005)
    assert again.models == result.models


def test_the_saved_file_holds_fills_flags_and_errors_and_the_plan_replays(growing, tmp_path):
    source = tmp_path / "sales.csv"
    growing[1].dropna().to_csv(source, index=False)
    result = run(source, options=PLAIN)
    result.save(tmp_path / "first")
    advisor.impute(advisor.load_plan(tmp_path / "first" / "plan.yaml")).save(tmp_path / "again")
    assert all(p.read_bytes() == (tmp_path / "again" / p.name).read_bytes() for p in (tmp_path / "first").iterdir())
    saved = pd.read_csv(tmp_path / "first" / "completed.csv")
    assert saved.date.is_monotonic_increasing and saved.y.to_numpy() == pytest.approx(result.filled().y)
    filled = saved.y_flag == "imputed"
    assert filled.sum() >= 18 and (saved.y_se.notna() == filled).all()
    assert saved.y.between(saved.y_low, saved.y_high)[filled].all()
    blocks = json.loads(result.report(tmp_path / "report.json").read_text())["blocks"]
    assert next(block for block in blocks if block["type"] == "curves")["panels"][0]["x"][0].startswith("2000-")


def test_gap_intervals_cover_and_the_copies_spread_as_they_say():
    held, ratios = [], []
    for seed in range(16):
        whole, frame = SCENARIOS["swings"].draw(seed)
        result = run(frame, options=PLAIN, m=10, seed=seed)
        filled, gaps = result.filled(), frame.y.isna()
        held += whole.y.between(filled.y_low, filled.y_high)[gaps].tolist()
        ratios += (np.var([result.completed(i).y for i in range(10)], axis=0, ddof=1) / filled.y_se**2)[gaps].tolist()
    assert 0.91 < np.mean(held) < 0.985
    assert np.mean(ratios) == pytest.approx(1, abs=0.12)


@pytest.mark.parametrize("together", [False, True])
def test_a_regression_between_series_keeps_its_slope(together):
    whole = pd.concat([related(np.random.default_rng(seed)).iloc[:, 1:] for seed in range(4)], ignore_index=True)
    frame = holed(whole, "x", "y", share=0.3)
    frame = frame.assign(y=whole.y.mask(frame.x.isna())) if together else frame
    options = {"data_type": "time-series", "m": 10, "decide": {"empty-rows": "impute"}}
    slope = np.polyfit(whole.x, whole.y, 1)[0]
    assert run(frame, model="y ~ x", options=PLAIN, **options).estimates.estimate[1] == pytest.approx(slope, abs=0.05)
    apart = run(frame, options=PLAIN | {"most_predictors": 0}, **options).completed(0)
    assert np.polyfit(apart.x, apart.y, 1)[0] < slope - 0.1


def test_the_error_of_a_mean_allows_for_serial_correlation():
    frame = holed(monthly(y=autoregression(np.random.default_rng(0), 1200, 0.8)), "y", share=0.02)
    estimates = run(frame, options=PLAIN).estimates
    assert estimates.std_error[0] == pytest.approx(3 / np.sqrt(1200), rel=0.3)  # sqrt((1 + 0.8) / (1 - 0.8))
    assert estimates.fmi[0] < 0.05


def test_stacked_series_are_filled_from_each_other():
    rng = np.random.default_rng(0)
    shared = autoregression(rng, 90, 0.6)
    parts = [monthly(y=10 * i + shared + 0.1 * rng.normal(size=90)).assign(station=s) for i, s in enumerate("AB")]
    whole = pd.concat(parts, ignore_index=True)
    frame = whole.drop(range(20, 30))
    result = run(frame, options=PLAIN)
    assert result.filled().station.tolist() == whole.station.tolist()
    assert (result.filled().y.to_numpy() - whole.y).abs().max() < 0.5


def test_a_lasting_state_lasts_through_a_gap_and_switches_inside_one():
    state = np.repeat(["off", "on", "off", "on"], 40).astype(object)
    frame = monthly(y=autoregression(np.random.default_rng(0), 160, 0.7), state=state)
    frame.loc[[*range(10, 18), *range(76, 84)], "state"] = None
    result = run(frame, time="date", m=20)
    copies = np.array([result.completed(index).state == "on" for index in range(20)])
    assert copies[:, 10:18].mean() < 0.1
    assert copies[:, 76].mean() > 0.6 > 0.4 > copies[:, 83].mean()


def test_a_heap_of_zeros_keeps_its_share():
    whole = monthly(y=(10 * autoregression(np.random.default_rng(0), 600, 0.4) - 3).clip(0))
    frame = holed(whole, "y", size=2)
    result = run(frame, time="date", options={"model": "swings", "season": "none"}, m=10)
    drawn = np.array([result.completed(index).y[frame.y.isna()] for index in range(10)])
    assert drawn.min() == 0 and np.mean(drawn == 0) == pytest.approx(np.mean(whole.y == 0), abs=0.07)


def test_errors_grow_with_the_distance_beyond_the_last_value():
    frame = monthly(y=np.random.default_rng(0).normal(size=100).cumsum())
    frame.loc[90:, "y"] = np.nan
    errors = run(frame, options={"model": "level"}).filled().y_se[90:]
    assert errors.is_monotonic_increasing and errors.iloc[-1] > 2 * errors.iloc[0]


def test_a_stated_shift_moves_the_copies_and_the_filled_series():
    frame = SCENARIOS["swings"].draw(0)[1]
    plain, shifted = run(frame, m=5), run(frame, m=5, mechanism="mnar", shifts={"y": 2})
    assert shifted.method == "delta-adjustment"
    for index in (None, 3):
        assert (shifted.completed(index).y - plain.completed(index).y).to_numpy() == pytest.approx(2 * frame.y.isna())


def test_a_total_still_adds_up_in_the_filled_series():
    frame = related(np.random.default_rng(0))
    filled = run(holed(frame.assign(total=frame.x + frame.y), "x", "y", "total"), options=PLAIN).filled()
    assert filled.total.to_numpy() == pytest.approx(filled.x + filled.y)


def test_duplicate_and_uneven_times_get_a_stated_treatment():
    frame = SCENARIOS["swings"].draw(0)[1]
    twin = frame.dropna().iloc[[9]]
    result = run(pd.concat([frame, twin.assign(y=np.nan)], ignore_index=True), options=PLAIN)
    assert result.completed().y.iloc[-1] == pytest.approx(twin.y.iloc[0])
    assert any("share their time" in event.message for event in result.events)
    uneven = frame.assign(date=frame.date + pd.to_timedelta(np.random.default_rng(0).integers(25, size=120), "D"))
    result = run(uneven, time="date", options=PLAIN)
    assert len(result.completed().dropna()) == 120 and any("uneven" in event.message for event in result.events)
    with pytest.raises(advisor.AdvisorError, match="--id"):
        run(pd.concat([frame, frame], ignore_index=True), time="date", data_type="time-series")


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("kalman", {"model": "levle"}, "level"),
        ("arima", {"order": "1,3,1"}, "not an ARIMA order"),
        ("kalman", {"season": "1"}, "2 or more"),
        ("kalman", {"scale": "log"}, "negative values"),
        ("kalman", {"predictors": "nope"}, "nope"),
    ],
)
def test_a_faulty_option_is_named(method, options, message):
    with pytest.raises(advisor.AdvisorError, match=message):
        run(holed(related(np.random.default_rng(0)), "y"), method=method, options=options)


def test_a_joint_test_on_a_series_keeps_its_size():
    rng, rejected = np.random.default_rng(0), []
    frame = monthly(y=autoregression(rng, 120, 0.5), **{name: autoregression(rng, 120, 0.5) for name in "abcd"})
    imputed = run(holed(frame, "y"), time="date", model="y ~ a + b + c + d", method="complete-case")._imputed
    for _ in range(150):
        table = imputed.table
        table = table.with_columns(replace(table[n], values=autoregression(rng, len(table), 0.5)) for n in "yabcd")
        rejected.append(imputed.task.analysis.fit(table, {}).test_at("all", [1, 2, 3, 4], None).p_value < 0.05)
    assert np.mean(rejected) < 0.1
