from pathlib import Path

import pytest

import advisor
from advisor.advice.rulebook import built_in
from advisor.specs.errors import AdvisorError
from advisor.specs.files import staging
from advisor.specs.plan import Plan, load

# What users stored with a release must open in every later one. Never edit these files; add a folder for a new format.
STORED = Path(__file__).parent / "format-1"


def test_a_stored_plan_opens_whole_and_runs_with_its_teams_rules():
    plan = load(STORED / "plan.yaml")
    assert isinstance(plan, Plan) and plan.answers.shifts == {"pressure": 4} and plan.choices.seed == 7
    result = advisor.impute(plan)
    assert (result.method, result.m, result.plan.setup) == ("delta-adjustment", 3, plan.setup)
    assert "sex[T.female]" in result.estimates.terms
    assert "team-no-pmm" in advisor.recommend(plan=plan).rules


def test_a_stored_interview_opens_whole():
    facts = advisor.recommend(plan=load(STORED / "interview.yaml")).facts
    assert (facts.end_use, facts.mechanism, facts.extent, facts.size) == ("release", "mcar", 35, "large")


@pytest.mark.parametrize("name", ["plan.yaml", "interview.yaml"])
def test_saving_and_loading_changes_nothing(name, tmp_path):
    stored = load(STORED / name)
    assert load(stored.save(tmp_path / "elsewhere" / name)) == stored


def test_a_plan_and_its_data_can_move_together(clinic_file, tmp_path):
    (tmp_path / "old").mkdir()
    advisor.recommend(clinic_file.rename(tmp_path / "old" / "clinic.csv")).plan.save(
        tmp_path / "old" / "out" / "plan.yaml"
    )
    (tmp_path / "old").rename(tmp_path / "new")
    assert advisor.recommend(plan=load(tmp_path / "new" / "out" / "plan.yaml")).method == "mice"


def test_a_plan_refuses_a_file_that_has_changed(clinic_file):
    path = advisor.recommend(clinic_file).plan.save("plan.yaml")
    clinic_file.write_text(clinic_file.read_text().replace("female", "woman"))
    with pytest.raises(AdvisorError, match="has changed since"):
        advisor.impute(load(path))
    assert advisor.impute(clinic_file, load(path), m=2).m == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 9\nkind: plan\n", "is in format 9"),
        ("format: 1\n", "neither a plan nor a saved interview"),
        ("format: 1\nkind: plan\n", "names its method"),
        ("format: 1\nkind: interview\nanswers: {mechanisms: mar}\n", "answers > mechanisms: is not a known field"),
        ("format: 1\nkind: interview\nchoices: {m: 1}\n", "choices > m"),
    ],
)
def test_a_faulty_plan_is_explained(text, message, tmp_path):
    (tmp_path / "plan.yaml").write_text(text)
    with pytest.raises(AdvisorError, match=message):
        load(tmp_path / "plan.yaml")


def test_files_appear_whole_or_not_at_all(tmp_path):
    with pytest.raises(AdvisorError, match="No space left"), staging(tmp_path) as scratch:
        (scratch / "half.csv").write_text("a,b")
        raise OSError(28, "No space left on device")
    assert list(tmp_path.iterdir()) == []


def test_a_teams_card_cannot_give_the_option_table_another_meaning():
    card = built_in().card("mice")
    with pytest.raises(AdvisorError, match="'table' is kept for the path of a file"):
        card.but(options={"table": card.options["donors"]})
