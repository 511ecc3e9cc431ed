import numpy as np
import pandas as pd
import pytest

import advisor
from advisor import AdvisorError
from tests.methods.worked import _, fills, run, said

OURS = {
    "id": ["007", "008", "009", "010", "011"],
    "job": ["Nurse", "Clerk", None, "Clerk", "Nurse"],
    "age": [31, 45, 28, 52, 39],
    "y": [1.5, _, _, _, 4.5],
}


@pytest.fixture
def records(tmp_path):
    def write(text):
        (tmp_path / "records.csv").write_text(text.replace(" ", "\n"))
        return {"table": str(tmp_path / "records.csv")}

    return write


def test_values_are_joined_on_the_shared_identifier(records):
    result = run("lookup", OURS, records("y,id,job 3.25,009,nurse 2.5,008,Nurse 1.5,007,Nurse 9,099,Pilot"))
    assert result.completed(0).y.tolist() == pytest.approx([1.5, 2.5, 3.25, _, 4.5], nan_ok=True)
    assert result.completed(0).job.tolist() == ["Nurse", "Clerk", "Nurse", "Clerk", "Nurse"]
    assert "could not fill every hole in y," in said(result)
    assert "disagrees with 1 of the 2 values of job" in said(result)
    assert "values of y" not in said(result)


def test_a_blank_key_matches_nothing(records):
    found = fills("lookup", OURS, records("job,y Clerk,2 ,3") | {"keys": "job"})
    assert found == pytest.approx([2, _, 2], nan_ok=True)


def test_our_missing_codes_hold_in_the_second_table(records):
    assert np.isnan(fills("lookup", OURS, records("id,y 008,-99 009,2"), missing_codes=[-99])[0])
    assert "far outside those observed: -99" in said(run("lookup", OURS, records("id,y 008,-99 009,2")))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id,y 008,1 008,2", {}, "different values of y for the same id"),
        ("id,y 8,1 9,2", {}, "No row of records.csv matches"),
        ("id,job 009,Pilot 008,Clerk", {}, "job holds Pilot"),
        ("id,wage 008,1 009,2", {}, "no column named like one of yours"),
        ("id,y 008,1 009,2", {"keys": "job"}, "has no column job"),
        ("job,y Clerk,1 Nurse,2", {}, "option 'keys'"),
    ],
)
def test_a_second_table_that_cannot_serve_is_explained(records, text, options, message):
    with pytest.raises(AdvisorError, match=message):
        run("lookup", OURS, records(text) | options)


def test_advice_to_look_values_up_asks_for_the_table():
    with pytest.raises(AdvisorError, match=r"--option table=records\.csv"):
        advisor.impute(pd.DataFrame(OURS), known_values=True, yes=True)


def test_a_cold_deck_draws_from_the_outside_rows_of_the_same_class(records):
    table = {"g": list("aabbbba"), "y": [_, _, _, _, _, 3.5, 9.5]}
    drawn = fills("cold-deck", table, records("g,y a,1 a,2 b,7 c,99") | {"keys": "g"})
    assert (sorted(drawn[:2]), drawn[2:]) == ([1, 2], [7, 7, 7])


def test_a_plan_finds_its_second_table_from_another_folder(records, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records("id,y 008,2.5 009,3.25 010,1.75")
    pd.DataFrame(OURS).to_csv("ours.csv", index=False)
    (tmp_path / "out").mkdir()
    options = {"table": "records.csv"}
    result = advisor.impute("ours.csv", method="lookup", options=options, kinds={"y": "continuous"}, yes=True)
    result.plan.save("out/plan.yaml")
    with pytest.raises(AdvisorError):
        result.plan.save("records.csv", force=True)
    monkeypatch.chdir(tmp_path.parent)
    replayed = advisor.impute(advisor.load_plan(tmp_path / "out" / "plan.yaml"))
    assert replayed.completed(0).y.tolist() == [1.5, 2.5, 3.25, 1.75, 4.5]


def test_a_total_can_be_looked_up_without_its_parts(records):
    table = pd.DataFrame(np.random.default_rng(0).integers(1, 50, (60, 3)) * 1.0, columns=list("abc"))
    table = table.assign(total=table.sum(axis=1), id=[f"P{row}" for row in range(60)])
    table.loc[:9, ["a", "b", "total"]] = _
    assert run("lookup", table, records("id,total P0,70 P1,80")).completed(0).total[:2].tolist() == [70, 80]
