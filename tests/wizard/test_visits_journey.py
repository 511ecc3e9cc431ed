from pathlib import Path

import pandas as pd
import pytest

import advisor
from tests.dropout import widened
from tests.wizard.driving import journey


@pytest.mark.parametrize("wide", [False, True], ids=["long", "wide"])
def test_picking_an_outcome_and_two_columns_ends_with_the_effect_at_each_visit(wide, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = advisor.example("dropout")
    (widened(frame) if wide else frame).to_csv("trial.csv", index=False)

    async def steps(user):
        user.sees("Were the columns read correctly?", "score_8m" if wide else "month")
        await user.press("enter")
        user.sees("Who has score at each visit", "Dropped out")
        await user.press("enter")
        user.sees("taken at several visits?" if wide else "repeated measurements of the same people?")
        await user.press("enter", "enter")
        await user.choose("score")
        await user.press("space", "down", "space", "enter")
        await user.enter_until("Review")
        user.sees("score ~ arm + baseline")
        await user.press("enter")
        user.sees("Recommended:")
        await user.press("enter")
        user.sees("Last visit", "At month 8, the difference in score for arm therapy against usual care")
        await user.save()
        user.sees("Saved in trial-results")

    journey(steps, file=Path("trial.csv"))
    last = pd.read_csv("trial-results/estimates.csv", index_col="term").loc["arm: therapy vs usual care at month 8"]
    assert last.ci_low < -4 < last.ci_high


def test_visits_whose_names_say_nothing_can_be_stated_in_order_and_taken_back(tmp_path):
    names = {"score_2m": "spring", "score_4m": "summer", "score_6m": "autumn", "score_8m": "winter"}
    frame = widened(advisor.example("dropout")).rename(columns=names)
    frame[["summer", "spring", "autumn", "winter", "arm"]].to_csv(tmp_path / "trial.csv", index=False)

    async def steps(user):
        await user.press(*["space"] * 4, "e")
        await user.choose("Visits of one measure")
        await user.press("d", "enter")
        await user.type("arm")
        await user.press("enter")
        user.sees("Problem: The measure needs a name")
        await user.type("mood")
        await user.press("enter", "enter")
        user.sees("Who has mood at each visit")
        assert user.app.study.interview.setup.visits == {"mood": "spring,summer,autumn,winter"}
        await user.press("escape", "e")
        await user.choose("Not visits of mood")
        assert user.app.study.data.table.wide is None

    journey(steps, file=tmp_path / "trial.csv")
