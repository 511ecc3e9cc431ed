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
        await user.press("enter", "enter")
        user.sees("Saved in trial-results")

    journey(steps, file=Path("trial.csv"))
    last = pd.read_csv("trial-results/estimates.csv", index_col="term").loc["arm: therapy vs usual care at month 8"]
    assert last.ci_low < -4 < last.ci_high
