"""Long and wide tables of visits: finding them, counting who came, and giving them back."""

import numpy as np
import pandas as pd
import pytest

import advisor
from tests.dropout import LAST, MODEL, trial, widened

LONG = trial(np.random.default_rng(0), 80, missed=0.1)[0]
WIDE = widened(LONG)
QUICK = {"yes": True, "m": 2, "iterations": 2}


def doubts(frame):
    return [finding.doubt.id for finding in advisor.profile(frame).findings if finding.doubt]


def effect(frame, **options):
    return advisor.impute(frame, model=MODEL, method="mixed-model", yes=True, **options).estimates.to_frame().iloc[3]


@pytest.mark.parametrize("frame", [LONG, LONG.dropna(), WIDE], ids=["long", "rows absent", "wide"])
def test_the_profile_counts_missed_visits_and_dropout_by_arm(frame):
    scores = WIDE[WIDE.arm == "control"].filter(like="score")
    lacking, gone = scores.score_6m.isna(), scores.score_8m.isna()
    (found,) = advisor.profile(frame).to_dict()["visits"]
    cell = next(own for own in found["turnout"] if (own["visit"], own["arm"]) == ("month 6", "control"))
    assert (cell["seen"], cell["missed"]) == ((~lacking).sum(), (lacking & ~gone).sum())
    assert cell["dropped_out"] == (lacking & gone).sum() - (40 - cell["due"])
    assert found["leavers"]["mean"] > found["leavers"]["others"]
    assert "Dropped out" in repr(advisor.profile(frame))


@pytest.mark.parametrize("name", ["score_{}m", "score.wk{}", "scoreT{}", "m{}_score", "score_{}", "score {} months"])
def test_the_usual_names_of_visits_are_recognised(name):
    assert effect(widened(LONG, name).iloc[:, ::-1]).estimate == pytest.approx(effect(LONG).estimate)


def test_numbered_items_are_not_taken_for_visits():
    rng = np.random.default_rng(1)
    items = pd.DataFrame(
        rng.normal(size=(80, 1)) + rng.normal(size=(80, 4)), columns=[f"mood{j}" for j in (1, 2, 3, 4)]
    )
    assert "wide" not in doubts(items.mask(rng.random(items.shape) < 0.1))


def test_visits_can_be_stated_and_a_saved_plan_replays_them(tmp_path):
    frame = WIDE.drop(columns="patient").set_axis(["arm", "baseline", "early", "mid", "late", "end"], axis=1)
    result = advisor.impute(frame, model=MODEL, visits={"score": ["early", "mid", "late", "end"]}, yes=True)
    again = advisor.impute(frame, advisor.load_plan(result.plan.save(tmp_path / "plan.yaml"))).estimates
    assert again.terms[3] == "arm: treated vs control at visit 4"
    np.testing.assert_array_equal(again.estimate, result.estimates.estimate)
    with pytest.raises(advisor.AdvisorError, match="some hold labels and others numbers"):
        advisor.profile(frame.rename(columns={"arm": "kind"}), visits={"score": "early,kind"}, decide={"trial": "no"})


def test_completed_data_come_back_in_the_users_own_layout(tmp_path):
    frame = WIDE.assign(baseline=WIDE.baseline.mask(WIDE.patient % 10 == 0)).sample(frac=1, random_state=1)
    result = advisor.impute(frame, **QUICK)
    completed = result.completed(1)
    assert completed.notna().all(axis=None)
    pd.testing.assert_frame_equal(completed.where(frame.notna()), frame)
    means = (result.completed(0).score_8m.mean() + completed.score_8m.mean()) / 2
    assert result.estimates.to_frame().estimate["score_8m"] == pytest.approx(means)
    ours = result.fit(MODEL).to_frame().estimate[LAST]
    by_hand = [
        np.linalg.lstsq(np.c_[c.arm == "treated", c.baseline, np.ones(80)], c.score_8m)[0][0]
        for c in map(result.completed, (0, 1))
    ]
    assert ours == pytest.approx(np.mean(by_hand))
    result.save(tmp_path)
    written = pd.read_csv(tmp_path / "imputed.csv")
    np.testing.assert_allclose(written[written[".imp"] == 2].score_8m, completed.score_8m)


def test_labels_that_some_visits_lack_are_given_back_as_labels():
    frame = WIDE.copy()
    for name in frame.filter(like="score"):
        frame[name] = pd.cut(frame[name], [-99, 25, 33, 99], labels=["calm", "tense", "angry"]).astype(object)
    frame["score_8m"] = frame.score_8m.replace("angry", "tense")
    completed = advisor.impute(frame, **QUICK).completed(0)
    pd.testing.assert_frame_equal(completed.where(frame.notna()), frame)
    assert completed.filter(like="score").isin(["calm", "tense", "angry"]).all(axis=None)


def test_a_model_of_one_visits_column_keeps_the_table_wide():
    model = "score_8m ~ arm + baseline"
    assert "arm[T.treated]" in advisor.impute(WIDE, model=model, m=2, iterations=2).estimates.terms
    with pytest.warns(UserWarning, match="new ones were made"):
        assert "arm[T.treated]" in advisor.impute(WIDE, **QUICK).fit(model).terms


def test_naming_the_first_visit_in_the_model_makes_it_the_baseline():
    frame = WIDE.rename(columns={"baseline": "score_0m"})
    found = advisor.impute(frame, model="score ~ arm + score_0m", method="mixed-model", yes=True).estimates.to_frame()
    assert found.estimate[LAST] == pytest.approx(effect(LONG).estimate)


def test_visits_near_their_planned_times_are_grouped_and_keep_their_own_times():
    frame = LONG.assign(month=LONG.month + np.random.default_rng(2).uniform(-0.4, 0.4, len(LONG)).round(2)).dropna()
    assert {"panel", "windows", "absent-rows"} <= set(doubts(frame))
    assert effect(frame).estimate == pytest.approx(effect(LONG).estimate)
    np.testing.assert_array_equal(advisor.impute(frame, **QUICK).completed(0).month[: len(frame)], frame.month)


def test_times_with_no_plan_are_counted_off_with_a_warning():
    frame = LONG.assign(month=np.random.default_rng(3).exponential(2, (80, 4)).cumsum(axis=1).ravel())
    result = advisor.impute(frame, model=MODEL, id="patient", time="month", yes=True)
    assert result.estimates.terms[3] == "arm: treated vs control at visit 4"
    assert any(event.serious and "each person's second row" in event.message for event in result.events)


@pytest.mark.parametrize("options", [{"id": "patient", "time": "month"}, {}], ids=["stated", "found"])
@pytest.mark.parametrize("model", [MODEL, None])
def test_a_visit_entered_twice_stops_the_run_and_is_named(model, options):
    frame = pd.concat([LONG, LONG.iloc[[8]].assign(score=1.0)], ignore_index=True)
    with pytest.raises(advisor.AdvisorError, match=r"patient 3 has two rows for month 2 \(rows 9 and 321\)"):
        advisor.impute(frame, model=model, yes=True, **options)


@pytest.mark.parametrize("shuffled", [False, True])
def test_named_visits_are_put_in_order_of_time(shuffled):
    frame = trial(np.random.default_rng(0), 80)[0]
    expected, names = effect(frame), {2: "pre", 4: "mid", 6: "post", 8: "follow-up"}
    frame = frame.assign(month=frame.month.map(names)).sample(frac=1, random_state=0)
    found = effect(frame if shuffled else frame.sort_index(), id="patient", time="month")
    assert found.name == "arm: treated vs control at follow-up"
    assert found.estimate == pytest.approx(expected.estimate)


def test_a_formula_in_the_visits_keeps_the_table_wide_unless_asked():
    frame = WIDE.assign(change=WIDE.score_8m - WIDE.baseline)
    completed = advisor.impute(frame, **QUICK).completed(0)
    np.testing.assert_allclose(completed.change, completed.score_8m - completed.baseline)
    assert effect(frame, decide={"wide": "yes"}).estimate == pytest.approx(effect(LONG).estimate)
