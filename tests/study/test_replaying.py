"""Plans that were saved before the product could raise some doubt about their table."""

import numpy as np
import pandas as pd
import pytest

import advisor
from tests.dropout import widened

QUICK = {"m": 2, "iterations": 2, "method": "mice"}


def from_before(plan, doubt, folder):
    """The plan as a release that did not know the doubt would have written it."""
    decisions = {name: reply for name, reply in plan.setup.decisions.items() if name != doubt}
    return advisor.load_plan(plan.but(setup=plan.setup.but(decisions=decisions)).save(folder / "plan.yaml"))


def with_blank_arms():
    frame = advisor.example("compliance").head(150).drop(columns="took_treatment")
    return frame.assign(arm=frame.arm.mask(frame.index < 9))


@pytest.mark.parametrize(
    ("doubt", "make", "model"),
    [
        ("wide", lambda: widened(advisor.example("dropout").head(240)), None),
        ("received", lambda: advisor.example("compliance").head(150), "pain ~ arm"),
        ("trial", with_blank_arms, "pain ~ age"),
    ],
)
def test_it_gives_the_same_numbers_without_asking(doubt, make, model, tmp_path):
    make().to_csv(file := tmp_path / "study.csv", index=False)
    first = advisor.impute(file, model=model, decide={doubt: "no"}, **QUICK)
    plan = from_before(first.plan, doubt, tmp_path)
    np.testing.assert_array_equal(advisor.impute(plan).estimates.estimate, first.estimates.estimate)
    make()[:-1].to_csv(other := tmp_path / "other.csv", index=False)
    with pytest.raises(advisor.AdvisorError, match=f"--decide {doubt}=no"):
        advisor.impute(other, plan)


def test_it_stops_where_people_might_have_been_given_an_arm_and_compared(tmp_path):
    with_blank_arms().to_csv(file := tmp_path / "study.csv", index=False)
    plan = advisor.recommend(file, model="pain ~ arm", decide={"trial": "no"}).plan
    with pytest.raises(advisor.AdvisorError, match="--decide trial=no"):
        advisor.impute(from_before(plan, "trial", tmp_path))


def test_a_doubt_that_a_new_plan_left_open_is_still_asked(tmp_path):
    widened(advisor.example("dropout")).to_csv(file := tmp_path / "study.csv", index=False)
    with pytest.raises(advisor.AdvisorError, match="--decide wide=no"):
        advisor.impute(advisor.load_plan(advisor.recommend(file).plan.save(tmp_path / "plan.yaml")))


def test_rows_that_were_said_to_be_a_panel_are_not_asked_about_as_series():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"patient": np.repeat(np.arange(12), 45), "week": np.tile(np.arange(45), 12)})
    frame["y"] = np.where(rng.random(540) < 0.1, np.nan, rng.normal(size=(12, 45)).cumsum(axis=1).ravel())

    def asked(**options):
        return [found.doubt.id for found in advisor.profile(frame, **options).findings if found.doubt]

    assert (asked(), asked(decide={"panel": "yes"})) == (["several-series"], ["panel"])
