"""A trial's table as people really keep it must give the effect that the tidy table gives."""

import numpy as np
import pandas as pd
import pytest

import advisor
from tests.dropout import LAST, MODEL, trial
from tests.missingness.test_findings import doubts, prepared

LONG = trial(np.random.default_rng(0), 80)[0]
SEEN = LONG.dropna()
ENROLLED = pd.Timestamp("2021-03-01") + pd.to_timedelta(5 * LONG.patient, unit="D")
DATED = LONG.assign(month=ENROLLED + pd.to_timedelta(30 * LONG.month + LONG.index % 7, unit="D"))
DATED = DATED.rename(columns={"month": "seen_on"})
IN_ARM = LONG.assign(patient=(LONG.patient + 1) // 2)
STAGES = {2: "pre", 4: "mid", 6: "post", 8: "follow-up"}
COLOURS = {2: "red", 4: "blue", 6: "white", 8: "green"}


def last_effect(frame, **options):
    found = advisor.impute(frame, model=MODEL, method="mixed-model", yes=True, **options).estimates.to_frame()
    return found[found.index.str.startswith("arm: ")].iloc[-1]


def with_cell(frame, row, name, value):
    frame = frame.astype({name: object})
    frame.loc[row, name] = value
    return frame.infer_objects()


@pytest.fixture(scope="module")
def tidy():
    return last_effect(LONG)


MESSY = {
    "the other arm in one row": (with_cell(LONG, 1, "arm", "treated"), "slips:arm"),
    "a misspelt arm": (with_cell(LONG, 0, "arm", "contrl"), "slips:arm"),
    "a mistyped baseline": (with_cell(LONG, 5, "baseline", 99.5), "slips:baseline"),
    "own dates": (DATED.dropna(), "windows"),
    "no date for a missed visit": (DATED.assign(seen_on=DATED.seen_on.where(LONG.score.notna())), "blank-times"),
    "unplanned visits": (pd.concat([SEEN, SEEN.iloc[:60:10].assign(month=[1, 3, 5, 7, 9, 10])]), "absent-rows"),
    "no plan": (
        LONG.assign(month=np.random.default_rng(3).exponential(2, (80, 4)).cumsum(axis=1).ravel()).dropna(),
        "absent-rows",
    ),
    "no month for a missed visit": (LONG.assign(month=LONG.month.where(LONG.score.notna())), "blank-times"),
    "one blank month": (with_cell(LONG, 4, "month", np.nan), "blank-times"),
    "ids by arm": (IN_ARM, "restarts"),
    "ids by arm, with dates": (DATED.assign(patient=IN_ARM.patient).dropna(), "restarts"),
    "ids by site": (SEEN.assign(site=SEEN.patient % 16, patient=(SEEN.patient - 1) // 16 + 1), "restarts"),
    "ids by arm and site": (IN_ARM.assign(site=IN_ARM.patient % 2, patient=(IN_ARM.patient + 1) // 2), "restarts"),
    "newest first": (SEEN.assign(month=SEEN.month.map(STAGES))[::-1], "visit-order"),
    "fuller over time": (LONG.assign(month=LONG.month.map(COLOURS))[::-1], "visit-order"),
    "a blank line": (SEEN.reindex([*SEEN.index, -1]), "absent-rows"),
}


@pytest.mark.parametrize("name", MESSY)
def test_the_effect_is_that_of_the_tidy_table(name, tidy):
    frame, doubt = MESSY[name]
    assert doubt in doubts(frame)
    found = last_effect(frame)
    assert (found.estimate, found.std_error) == pytest.approx((tidy.estimate, tidy.std_error), rel=1e-4)


@pytest.mark.parametrize("name", MESSY)
def test_imputation_fills_the_scores_and_keeps_what_was_recorded(name):
    frame = MESSY[name][0].reset_index(drop=True)
    completed = advisor.impute(frame, yes=True, m=2, iterations=1).completed(0)
    assert completed.score[completed.patient.notna()].notna().all()
    kept = frame.drop(columns=MESSY[name][1].removeprefix("slips:"), errors="ignore")
    assert ((completed.loc[kept.index, kept.columns] == kept) | kept.isna()).all(axis=None)


def test_the_tidy_table_raises_none_of_these_doubts():
    assert set(doubts(LONG)) == set(doubts(LONG.assign(month=LONG.month.map(STAGES)))) == {"panel", "trial"}


def test_a_blank_line_does_not_change_the_advice():
    tidy, lined = (advisor.recommend(frame, model=MODEL) for frame in (LONG, LONG.reindex(range(len(LONG) + 2))))
    assert lined.method == tidy.method == "mixed-model"


def test_a_slip_is_named_and_can_be_kept():
    frame = MESSY["a mistyped baseline"][0]
    with pytest.raises(advisor.AdvisorError, match=r"baseline is fixed for all but patient 2\. Row 6 has 99\.5"):
        advisor.impute(frame, id="patient", time="month")
    assert prepared(frame, decide={"slips:baseline": "no"})["baseline"].values[5] == 99.5


def test_a_real_change_in_a_few_people_is_not_undone():
    smokes = (LONG.patient % 3 == 0) & ~(LONG.patient.isin([3, 6]) & (LONG.month > 4))
    frame = LONG.assign(smokes=smokes * 1, fell=(LONG.index == 9) * 1)
    assert doubts(frame)["slips:smokes"].suggested == "no"
    table = prepared(frame)
    assert (table["smokes"].values == frame.smokes).all() and table["fell"].values.sum() == 1


def test_dates_count_from_enrolment_where_that_is_recorded():
    frame = DATED.assign(enrolled=ENROLLED).dropna().drop(index=[0, 8, 16])
    assert last_effect(frame).estimate == pytest.approx(last_effect(SEEN.drop(index=[0, 8, 16])).estimate)


def test_a_blank_time_that_only_the_order_of_rows_places_is_asked_about(tidy):
    leaver = SEEN[SEEN.groupby("patient").month.transform("max") == 4].index[1]
    frame = with_cell(SEEN, leaver, "month", np.nan)
    assert not doubts(frame)["blank-times"].answered
    assert last_effect(frame).estimate == pytest.approx(tidy.estimate)
    with pytest.raises(advisor.AdvisorError, match="month is blank in 1 row"):
        last_effect(frame, decide={"blank-times": "no"})


def test_a_row_that_fits_no_visit_stops_the_run():
    with pytest.raises(advisor.AdvisorError, match=r"month is blank in 1 row \(321\)"):
        last_effect(pd.concat([LONG, LONG[:1].assign(month=np.nan)]))


def test_a_model_of_time_runs_on_visits_with_no_plan():
    frame, model = MESSY["no plan"][0], "score ~ arm + month"
    found = advisor.impute(frame, model=model, yes=True).estimates.to_frame()
    assert np.isfinite(found.std_error).all() and "month" in found.index


def test_visits_of_any_number_are_not_called_complete_without_a_word():
    rng = np.random.default_rng(1)
    patient = np.repeat(np.arange(60), rng.poisson(6, 60) + 1)
    frame = pd.DataFrame({"patient": patient, "day": rng.exponential(9, len(patient)).cumsum()})
    with pytest.raises(advisor.AdvisorError, match="so some may have dropped out"):
        advisor.impute(frame.assign(y=rng.normal(size=len(frame))), id="patient", time="day", yes=True)


@pytest.mark.parametrize("fixed", [True, False])
def test_a_crossover_is_not_split_into_strangers(fixed):
    again = LONG.assign(arm=LONG.arm.map({"control": "treated", "treated": "control"}), score=LONG.score + 20)
    frame = pd.concat([LONG.assign(half="a"), again.assign(half="b")], ignore_index=True).drop(
        columns=[] if fixed else "baseline"
    )
    assert len(prepared(frame)["patient"].tally[0]) == 80
    assert ("restarts" in doubts(frame)) != fixed


@pytest.mark.parametrize(
    "names", [("Day 7", "Week 4", "Month 3", "1 year"), ("screening", "baseline", "wk 2", "wk 12"), STAGES.values()]
)
def test_words_order_visits_that_were_sorted_by_name(names):
    frame = trial(np.random.default_rng(0), 80, leaving=0.01)[0]
    frame = frame.assign(month=frame.month.map(dict(zip(STAGES, names, strict=True))))
    frame = frame.sort_values(["patient", "month"])
    assert prepared(frame)["month"].levels == tuple(names)
    assert "visit-order" not in doubts(frame)


def test_many_numbered_visits_are_ordered_by_their_numbers():
    weeks = [f"Week {number}" for number in range(1, 13)]
    frame = pd.DataFrame({"patient": np.repeat(np.arange(20), 12), "visit": weeks * 20})
    frame["y"] = np.where(frame.index % 17, np.random.default_rng(0).normal(size=240), np.nan)
    assert prepared(frame)["visit"].levels == tuple(weeks)


def test_the_suggested_order_can_be_turned_round():
    frame = MESSY["fuller over time"][0]
    assert last_effect(frame, decide={"visit-order": "reverse"}).name == LAST.replace("month 8", "red")
