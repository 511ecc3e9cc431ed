import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
from textual.events import Key
from typer.testing import CliRunner

import advisor
from advisor.cli.commands import app as commands
from advisor.specs.errors import Cancelled
from tests.wizard.driving import both_sizes, journey


def test_from_picking_a_file_to_saved_results_that_replay_exactly(clinic_file):
    async def steps(user):
        await user.press("enter")
        await user.until(lambda: "pressure" in user.screen)
        await user.press("enter")
        user.sees("Were the columns read correctly?", "female, male")
        await user.press("enter")
        user.sees("Which values are missing together", "▆")
        await user.press("enter", "enter")
        await user.choose("pressure")
        await user.press("space", "down", "down", "space", "enter")
        user.sees("Why are values missing in pressure?", "pressure is blank in", "I don't know", "suggested")
        await user.enter_until("Review")
        user.sees("pressure ~ age + bmi")
        await user.press("enter")
        user.sees("Recommended: Multiple imputation by chained equations")
        await user.press("enter")
        user.sees("These are your results.", "Complete cases", "Intercept", "●")
        await user.press("enter", "enter")
        user.sees("Saved in clinic-results")
        await user.press("enter")

    assert "clinic-results/report.html" in journey(steps).return_value
    assert CliRunner().invoke(commands, ["run", "clinic-results/plan.yaml", "--out", "again"]).exit_code == 0
    assert len(replayed := list(Path("again").iterdir())) == 4 and Path("clinic-results/report.docx").exists()
    assert all(path.read_bytes() == (Path("clinic-results") / path.name).read_bytes() for path in replayed)


@both_sizes
def test_planning_a_study_with_no_data_and_exporting_the_advice(size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def steps(user):
        await user.choose("Plan a study")
        await user.choose("Ordered categories")
        assert await user.enter_until("Advice") <= 7
        await user.press("w")
        user.sees("What if")
        await user.choose("Because of the missing value itself")
        await user.enter_until("Advice")
        user.sees("Recommended: Multiple imputation with a shift")
        await user.press("enter")
        await user.choose("Markdown")
        await user.press("enter")
        user.sees("Saved as study-advice.md")

    journey(steps, size)
    assert "Ordered categories" in Path("study-advice.md").read_text()


@both_sizes
def test_consulting_the_rules_with_no_data(size):
    async def steps(user):
        await user.choose("Look up the rules")
        for label in ("Walk a flowchart", "Continuous", "(MAR)", "high (over 20%"):
            await user.choose(label)
        user.sees("continuous-mar-high", "Stated in")
        await user.press("enter")
        await user.choose("EM algorithm")
        user.sees("Assumes:", "Harms:")
        await user.press("enter")
        user.sees("Rules that lead to em")
        await user.press(*["escape"] * 7)
        await user.choose("Search")
        await user.type("nelson")
        await user.press("enter", "enter")
        user.sees("Survival times need special handling", "Finding:")

    journey(steps, size)


def test_back_review_help_and_the_rules_lose_nothing_and_answers_can_be_resumed(clinic_file):
    async def first(user):
        await user.press("enter", "enter")
        await user.choose("Prepare a file")
        await user.choose("Because of the missing value itself")
        await user.press("f1")
        user.sees("MCAR, MAR and MNAR")
        await user.press("escape", "f2", "escape", "escape", "escape")
        user.sees("Prepare a file for others to analyse your answer")
        await user.press("escape", "escape", "enter", "enter", "enter")
        user.sees("Because of the missing value itself your answer")
        await user.press("ctrl+q", "enter", "enter")

    assert "advisor clinic-answers.yaml" in journey(first, file=clinic_file).return_value

    async def second(user):
        user.sees("Why are values missing in bmi?")
        await user.press("enter", "enter")
        await user.choose("A little higher")
        await user.enter_until("Review")
        await user.choose("End use")
        await user.choose("Report averages")
        await user.enter_until("Advice")
        await user.press("enter")
        user.sees("with a shift")

    app = journey(second, file=Path("clinic-answers.yaml"), m=3)
    assert app.study.interview.answers.end_use == "totals" and app.study.interview.answers.shifts["pressure"] > 0


def test_five_hundred_awkward_columns_can_be_found_and_corrected_together(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(40, 495)).round(3)).add_prefix("v")
    for name in ("wt [kg]", "dose [/day]", "体重"):
        frame[name] = np.where(rng.random(40) < 0.2, np.nan, rng.normal(size=40).round(2))
    frame["taste1"], frame["taste2"] = rng.choice(["meh", "yuk", "yum"], (2, 40))
    frame.to_csv(tmp_path / "wide.csv", index=False)

    async def steps(user):
        await user.press("end", "ctrl+end")
        user.sees("wt [kg]", "dose [/day]", "体重")
        await user.press("slash")
        await user.type("taste")
        await user.press("enter", "a", "e")
        await user.choose("Order of levels")
        await user.press("d", "enter", "a", "e")
        await user.choose("Kind")
        await user.choose("ordinal")
        user.sees("taste1 ordinal use yuk < meh < yum", "taste2 ordinal use yuk < meh < yum")
        await user.press("e")
        await user.choose("Kind")
        await user.choose("continuous")
        user.sees("Problem:", "taste1")
        await user.press("escape", "escape", "enter")
        user.sees("wt [kg]", "dose [/day]")
        assert await user.enter_until("Advice") <= 8

    journey(steps, file=tmp_path / "wide.csv")


def test_the_mouse_alone_reaches_the_advice_in_either_theme():
    async def steps(user):
        for line in (1, 2):
            await user.pilot.click("OptionList", offset=(4, line))
            await user.settle()
        await user.press("f3")
        await user.click_key("Next")
        await user.click_key("Next")
        while user.app.screen.step != "Advice":
            await user.click_key("Choose")
        await user.click_key("Method")
        user.sees("clinic example", "recommended")

    assert not journey(steps).current_theme.dark


def test_any_method_and_its_options_can_be_chosen_instead(clinic_file):
    async def steps(user):
        await user.enter_until("Advice")
        await user.press("m")
        await user.choose("Predictive mean matching")
        user.sees("Your choice: Predictive mean matching")
        await user.press("o")
        await user.choose("donors")
        await user.type("none")
        await user.press("enter")
        user.sees("Problem: The option donors takes a whole number")
        await user.type("3")
        await user.press("enter")
        await user.choose("Done")
        await user.press("enter")
        user.sees("No valid standard error")

    assert journey(steps, file=clinic_file).results.study.plan.choices.options["donors"] == 3


def test_a_run_shows_progress_and_can_be_cancelled(clinic_file, monkeypatch):
    from advisor.study import results

    real, stopped = results.run, threading.Event()

    def watched(*arguments):
        try:
            return real(*arguments)
        except Cancelled:
            stopped.set()
            raise

    monkeypatch.setattr(results, "run", watched)

    async def steps(user):
        await user.enter_until("Advice")
        await user.pilot.press("enter")
        await user.until(lambda: "left in this stage" in user.screen)
        user.sees("Making imputations 1 to 1000")
        await user.press("escape")
        user.sees("This is what we advise.")
        await user.until(stopped.is_set)

    assert journey(steps, file=clinic_file, m=1000, iterations=1000).results is None


def test_failures_are_messages_that_keep_the_answers_and_show_no_data(clinic_file, monkeypatch):
    def broken(*arguments):
        raise KeyError("a participant's value")

    monkeypatch.setattr("advisor.study.results.run", broken)

    async def steps(user):
        await user.press("enter", "enter", "enter", "t")
        await user.type("pressure ~ agee")
        await user.press("enter")
        user.sees("Problem: There is no column called 'agee'. Did you mean 'age'?")
        await user.type("pressure ~ age")
        await user.enter_until("Advice")
        await user.press("enter")
        user.sees("This is what we advise.", "Problem: This is a fault in the program (KeyError")
        assert "participant" not in user.screen

    assert journey(steps, file=clinic_file).study.interview.answers.model == "pressure ~ age"


def test_an_unreadable_or_complete_table_is_explained_on_screen(tmp_path):
    (tmp_path / "empty.csv").touch()
    advisor.example("clinic").dropna().to_csv(tmp_path / "whole.csv", index=False)

    async def empty(user):
        user.sees("What would you like to do?", "Problem:", "empty")

    async def whole(user):
        await user.press("enter", "enter")
        user.sees("Problem: Nothing is missing")

    journey(empty, file=tmp_path / "empty.csv")
    journey(whole, file=tmp_path / "whole.csv")


def test_saving_over_earlier_results_needs_a_yes(clinic_file):
    Path("old").mkdir()
    Path("old/plan.yaml").write_text("earlier")

    async def steps(user):
        await user.enter_until("Results")
        user.sees("› Results", "Observed only", "●")
        await user.press("enter")
        await user.choose("Word")
        await user.choose("Folder")
        await user.type("old")
        await user.press("enter", "enter")
        user.sees("Replace what is there?", "plan.yaml")
        await user.press("enter")
        assert Path("old/plan.yaml").read_text() == "earlier"
        await user.press("enter")
        await user.choose("Yes, replace")
        user.sees("Saved in old")

    journey(steps, (160, 45), file=clinic_file, m=2, mechanism="mar")


def test_the_first_screen_imports_no_numerical_library():
    script = (
        "import sys; from advisor.wizard.app import Wizard\n"
        "async def look(pilot):\n"
        "    await pilot.pause()\n"
        "    pilot.app.exit(pilot.app.screen.ask)\n"
        "ask = Wizard().run(headless=True, auto_pilot=look)\n"
        "print(ask, {'pandas', 'numpy', 'scipy', 'statsmodels'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.stdout == "What would you like to do? set()\n"


def test_keys_that_arrive_together_act_in_order():
    async def steps(user):
        for key in ("down", "enter"):
            user.app.post_message(Key(key, None))
        await user.until(lambda: "Which" in user.screen)
        user.sees("Which example?")

    journey(steps)


def test_an_option_does_not_pin_the_method_and_looking_up_asks_for_the_file(clinic_file):
    frame = pd.read_csv(clinic_file).assign(patient_id=lambda rows: "P" + rows.index.astype(str))
    frame.to_csv(clinic_file, index=False)
    frame[["patient_id"]].assign(pressure=frame.pressure.fillna(120)).to_csv("records.csv", index=False)

    async def steps(user):
        await user.enter_until("Advice")
        await user.press("w")
        await user.choose("from a table that I have")
        await user.enter_until("Advice")
        user.sees("Recommended: Look-up")
        await user.press("enter")
        await user.type("records.csv")
        await user.press("enter")
        user.sees("Method: Look-up")

    app = journey(steps, file=clinic_file, m=5, options={"donors": 7})
    assert app.results.imputed.completed().pressure.notna().all()
