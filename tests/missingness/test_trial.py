"""Finding a trial's arm, its control group and the treatment received."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from advisor.specs.plan import Interview
from advisor.study.opening import open_study


def frame(name="treatment", labels=("placebo", "drug"), rows=200):
    rng = np.random.default_rng(1)
    active = np.arange(rows) % 2
    score = np.where(rng.random(rows) < 0.2, np.nan, active + rng.normal(size=rows))
    return pd.DataFrame({name: np.array(labels)[active], "age": rng.normal(50, 9, rows), "score": score})


def study(data, **options):
    return open_study(Interview(), options, data)


@pytest.mark.parametrize(
    ("name", "labels", "control"),
    [
        ("treatment", ("TAU", "BtheB"), "TAU"),
        ("group", ("control", "intervention"), "control"),
        ("arm", (0, 1), "0"),
        ("g", ("Placebo", "Aspirin"), "Placebo"),
        ("group", ("control", "asthma"), None),
        ("group", ("control", "case"), None),
        ("treatment", ("no", "yes"), None),
        ("arm_length", ("short", "long"), None),
    ],
)
def test_a_trial_is_recognised_by_its_words_and_nothing_is_stopped(name, labels, control):
    found = study(frame(name, labels))
    trial = found.data.table.trial
    assert (trial and trial.labels(found.data.table)[0]) == control
    assert not found.open_doubts


def test_groups_that_differ_in_age_were_not_randomised():
    data = frame(labels=("control", "treated"))
    data["age"] += 15 * (data.treatment == "treated")
    assert study(data).data.table.trial is None


def test_a_control_that_nobody_named_is_marked_as_such():
    assert not study(frame("arm", ("A", "B"))).data.table.trial.control_known
    table = study(advisor.read(frame("g", ("A", "B")), arm="g", control="B")).data.table
    assert table.trial.control_known
    assert table.trial.labels(table) == ["B", "A"]


def test_those_not_randomised_get_no_arm_and_the_result_says_so():
    data = frame("trt", (1.0, 2.0))
    data.loc[150:, "trt"] = np.nan
    with pytest.raises(AdvisorError, match="trial=yes"):
        advisor.impute(data)
    result = advisor.impute(data, yes=True, model="score ~ trt + age", method="mice", m=2)
    assert result.completed().trt.isna().sum() == 50
    assert any(event.serious and "50 of 200 rows" in event.message for event in result.events)
    assert advisor.impute(data, decide={"trial": "no"}, m=2).completed().trt.notna().all()


@pytest.mark.parametrize(
    ("name", "words", "controls"),
    [("received", ("placebo", "drug"), "placebo"), ("took", ("no", "yes"), None), ("complied", ("no", "yes"), "yes")],
)
def test_each_way_of_writing_the_treatment_received_reads_alike(name, words, controls):
    data = frame()
    took = (data.treatment == "drug") & (np.arange(200) % 8 != 1)
    data[name] = pd.Series(np.array(words)[took * 1]).where(data.treatment == "drug", controls)
    found = study(data)
    assert [finding.doubt.id for finding in found.open_doubts] == ["received"]
    assert (found.data.table.trial.taken(found.data.table) == took).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arm": "age"}, "two or more categories"),
        ({"arm": "treatment", "control": "plasebo"}, "placebo"),
        ({"arm": "treatment", "received": "age"}, "two arms and two treatments"),
        ({"arm": "treatment", "received": "adhered"}, "not who followed their assignment"),
        ({"received": "adhered", "decide": {"trial": "no"}}, "--arm"),
    ],
)
def test_a_statement_that_cannot_hold_is_refused(options, message):
    with pytest.raises(AdvisorError, match=message):
        study(frame().assign(adhered=np.where(np.arange(200) % 7, "yes", "no")), **options)
