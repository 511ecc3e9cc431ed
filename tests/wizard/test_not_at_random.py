"""Journeys through the questions and results for holes that are not at random."""

from tests.simulations.not_at_random import selected, trial
from tests.wizard.driving import journey


def saved(frame, folder):
    frame.to_csv(folder / "study.csv", index=False)
    return folder / "study.csv"


def test_a_trial_is_asked_by_arm_takes_a_typed_amount_and_can_test_another_effect(tmp_path):
    async def steps(user):
        await user.enter_until_seen("Would those who lack y in the treated arm be higher or lower")
        await user.choose("Type an amount")
        await user.type("a lot")
        await user.press("enter")
        user.sees("'a lot' is not a number")
        await user.type("-0.35")
        await user.press("enter")
        user.sees("y in the control arm")
        await user.choose("About the same")
        await user.enter_until("Results")
        user.sees("y lower by 0.35 in the treated arm")
        await user.press("t")
        await user.choose("baseline")
        assert user.app.results.departures.tipping.term == "baseline"

    options = {"model": "y ~ arm + baseline", "arm": "arm", "mechanism": "mnar", "m": 3}
    app = journey(steps, file=saved(trial(0, 120), tmp_path), **options)
    assert app.study.interview.answers.shifts == {"y@treated": -0.35, "y@control": 0}


def test_the_selection_model_asks_for_its_instrument(tmp_path):
    async def steps(user):
        await user.enter_until_seen("Which column affects whether y is given")
        user.sees("goes with the holes", "rests wholly on the outcome being normal")
        await user.choose("reminders")
        user.sees("Method: Selection model")

    options = {"model": "y ~ x", "mechanism": "mnar", "method": "selection-model"}
    app = journey(steps, file=saved(selected(0, 300), tmp_path), **options)
    assert app.results.imputed.imputation.instruments == ("reminders",)


def test_the_bounds_ask_for_limits_that_hold_the_observed_values(tmp_path):
    async def steps(user):
        await user.enter_until_seen("least and greatest possible values of y")
        await user.type("0:1")
        await user.press("enter")
        user.sees("wide enough to hold every observed value")
        await user.type("-8:8")
        await user.press("enter")
        user.sees("y, lowest", "y, highest")

    journey(steps, file=saved(trial(0, 120), tmp_path), model="", mechanism="mar", method="extreme-bounds")
