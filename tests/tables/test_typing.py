import datetime

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup
from advisor.tables.column import Status
from advisor.tables.reading import configure, from_frame
from advisor.tables.writing import write_completed


def typed(cells, name="x", **settings):
    return from_frame(pd.DataFrame({name: cells}), Setup().with_column(name, **settings))[name]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([23, 45, 31, 67, 45, 52], "continuous"),
        (np.random.default_rng(1).poisson(1.5, 300), "count"),
        (np.repeat([0, 1, 2, 3], [50, 25, 15, 10]), "ordinal"),
        ([1, 2, 3, 4, 5, 6] * 3, "ordinal"),
        ([5, 6, 7, 8, 9] * 3, "continuous"),
        ([1, 2, 2, None], "binary"),
        ([True, False, True], "binary"),
        ([7, 7, 7], "continuous"),
        ([None, None], "continuous"),
        (["a", "a"], "nominal"),
        (range(1, 41), "identifier"),
        (range(1960, 2020), "continuous"),
        (["00501", "10001", "00501"], "identifier"),
        (["12345678901234567", "12345678901234568"], "identifier"),
        ([12345678901234567, 12345678901234568], "identifier"),
        ([f"P{n}" for n in range(30)], "identifier"),
        ([f"it hurt on day {n}" for n in range(30)], "text"),
        (["site 1", "site 2", "site 3"] * 3, "nominal"),
        (["6-11 months", "1-2 years", "3-5 years"] * 3, "nominal"),
        ([["a"], ["b"], ["a"], ["c"]], "nominal"),
        (["01", "02", "10"] * 2, "nominal"),
        (["007", "012", "A13"], "identifier"),
        (["2009-10", "2010-11", "2011-12"] * 2, "nominal"),
        (["2024-01-31", "NA", "2024-02-01"], "date"),
    ],
)
def test_kinds(cells, kind):
    assert typed(cells).kind == kind


@pytest.mark.parametrize(
    "levels",
    [
        ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Somewhat agree", "Strongly agree"),
        ("Never", "Rarely", "Sometimes", "Often", "Always"),
        ("low", "medium", "high"),
        ("None", "Mild", "Severe"),
        ("G1", "G2", "G10"),
        ("Stage II", "Stage III", "Stage IV"),
        ("under 5", "5-19", "20 to 64", "65 or older"),
        ("(0,19]", "(19,100]", "(100,Inf]"),
        ("0-5yrs", "6-11yrs", "12+ yrs"),
        ("Less than $9,999", "$10,000-$24,999", "$25,000 or more"),
        ("0", "1", "2", "3+"),
    ],
)
def test_evident_orders(levels):
    column = typed(list(levels[::-1]) * 3)
    assert (column.kind, column.levels) == ("ordinal", levels)
    assert column.values[0] == len(levels) - 1


def test_unordered_labels_sort_unless_a_categorical_orders_them():
    assert typed(["b", "C", "a"] * 2).levels == ("C", "a", "b")
    column = typed(pd.Categorical(["b", "c", "a"], ["c", "unused", "a", "b"]))
    assert (column.kind, column.levels) == ("nominal", ("c", "a", "b"))
    assert typed(pd.Categorical(["b", "c", "a"], ["c", "a", "b"], ordered=True)).kind == "ordinal"


def test_case_is_merged_except_in_genotypes():
    assert typed(["Male", "male ", "Male", "Female"]).levels == ("Female", "Male")
    assert typed(["AA", "Aa", "aa"] * 2).levels == ("AA", "Aa", "aa")


def test_markers_are_missing_among_numbers_and_answers_among_labels():
    numbers = typed(["1.5", "NA", ".", "2.5", "#DIV/0!", "NA", "3.5"])
    assert numbers.reasons == {"NA": 2, ".": 1, "#DIV/0!": 1}
    assert numbers.missing_rows.tolist() == [1, 2, 4, 5]
    labels = typed(["NA", "None", "ZA", "NA", None])
    assert (labels.levels, labels.missing_rows.tolist()) == (("NA", "None", "ZA"), [4])


def test_words_among_numbers_are_left_and_follow_their_rows():
    column = typed(["1.5", "<0.5", "2.5", "Refused", "3.5", "<0.5", "inf", "4.5", "5.5"])
    assert column.kind == "continuous"
    assert {word: rows.tolist() for word, rows in column.words.items()} == {"<0.5": [1, 5], "Refused": [3], "inf": [6]}
    assert np.flatnonzero(column.status == Status.LEFT).tolist() == [1, 3, 5, 6]
    taken = column.take(np.array([5, 0, 5]))
    assert {word: rows.tolist() for word, rows in taken.words.items()} == {"<0.5": [0, 2]}


def test_units_are_dropped_only_when_they_are_the_rule():
    assert typed(["12%", "7.5 %", "30%"]).values.tolist() == [12, 7.5, 30]
    assert typed(["$1,200.50", "$30", "-$4"]).values.tolist() == [1200.5, 30, -4]
    assert list(typed(["0.12", "0.3", "5%"]).words) == ["5%"]


def test_negatives_are_read_as_accounts_write_them():
    assert typed(["(1,200.50)", "30", "4.5-", "7"]).values.tolist() == [-1200.5, 30, -4.5, 7]
    assert list(typed(["-2", "30", "(4.5)", "7"]).words) == ["(4.5)"]


def test_codes_match_as_text_or_as_numbers():
    column = typed(
        ["-99.0", "3.5", "refused", "-7", "4.5", "5.5"], missing_codes=(-99, "Refused"), not_applicable_codes=(-7,)
    )
    assert column.status.tolist() == [1, 0, 1, 2, 0, 0]
    assert column.reasons == {"-99": 1, "Refused": 1, "-7": 1}
    assert typed(np.float32([1.5, 99.9, 2.5]), missing_codes=("99.9",)).missing_rows.tolist() == [1]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-01"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/24", "2/1/24"],
        ["31.01.2024", "01.02.2024"],
        ["31 Jan 2024", "February 1, 2024"],
        ["31JAN2024", "01FEB2024"],
        ["2024-01-31T00:00:00Z", "2024-02-01T00:00:00Z"],
        pd.to_datetime(["2024-01-31", "2024-02-01"]).tz_localize("Asia/Tokyo"),
        pd.to_datetime(["2024-01-31", "2024-02-01"]).astype("date32[pyarrow]"),
        pd.to_datetime(["2024-01-31", "2024-02-01"]).date,
        pd.period_range("2024-01-31", periods=2, freq="D"),
    ],
)
def test_dates_are_days_since_1970(cells):
    column = typed(cells)
    assert (column.kind, column.values.tolist()) == ("date", [19753, 19754])


@pytest.mark.parametrize("numbers", [[45322, 45323], [20240131, 20240201]])
def test_numbers_are_dates_only_by_name_or_by_order(numbers):
    assert typed(numbers, name="visit_date").values.tolist() == [19753, 19754]
    assert typed(numbers, kind="date").values.tolist() == [19753, 19754]
    assert typed(numbers, name="income").values.tolist() == numbers


def test_day_and_month_are_never_guessed():
    table = from_frame(pd.DataFrame({"seen": ["01/02/2024", "03/02/2024"]}))
    assert table["seen"].kind == "text"
    assert "day or the month first" in table.notes[0]
    with pytest.raises(AdvisorError, match="day or the month first"):
        configure(table, Setup().with_column("seen", role="time"))


def test_blanks_that_are_never_filled_are_left():
    assert typed(["2024-01-31", None]).status.tolist() == [Status.OBSERVED, Status.LEFT]
    assert typed([1.5, None], role="carry").status.tolist() == [Status.OBSERVED, Status.LEFT]


def test_overrides():
    nominal = typed([10, 2, 2, 1], kind="nominal")
    assert (nominal.levels, nominal.values.tolist()) == (("1", "2", "10"), [2, 1, 1, 0])
    assert typed([10, 20, 30], kind="ordinal").points.tolist() == [10, 20, 30]
    assert typed([1, 2, 3], kind="ordinal", levels=(3, 2, 1)).values.tolist() == [2, 1, 0]
    assert typed(["b", "a", "c"], kind="ordinal", levels=("c", "A", "b")).values.tolist() == [2, 1, 0]
    assert typed(["007", "012"], kind="continuous").values.tolist() == [7, 12]
    assert typed(["007", "012", "007"], kind="nominal").levels == ("007", "012")
    assert typed(range(1, 41), role="time").values[-1] == 40


@pytest.mark.parametrize(
    ("cells", "settings", "cause"),
    [
        (["a", "b"], {"kind": "continuous"}, "holds no numbers"),
        ([1.5, 2], {"kind": "count"}, "holds 1.5"),
        ([1, 2, 3], {"kind": "binary"}, "3 different values"),
        (["a", "b"], {"kind": "date"}, "does not hold dates"),
        (["a", "b", "c"], {"levels": ("a", "b")}, "also holds 'c'"),
        (["a", "b"], {"levels": ("a", "b", "a")}, "repeat a"),
        ([1, 2], {"kind": "count", "levels": (1, 2)}, "cannot have levels"),
    ],
)
def test_impossible_overrides(cells, settings, cause):
    with pytest.raises(AdvisorError, match=cause):
        typed(cells, **settings)


def test_configure_retypes_only_what_changed_and_starts_from_the_raw_data():
    table = from_frame(pd.DataFrame({"age": [30, 999, 41], "bmi": [20.5, 22.5, None], "w": [1.5, 2.5, 3.5]}))
    again = configure(table.take(np.array([0])), Setup().with_column("age", missing_codes=(999,)))
    assert again["bmi"] is table["bmi"]
    assert again["age"].missing_rows.tolist() == [1]
    assert configure(again, Setup())["age"].values.tolist() == [30, 999, 41]
    assert configure(table, Setup(only=("bmi",)).with_column("w", role="weight")).names == ["bmi", "w"]
    with pytest.raises(AdvisorError, match="Did you mean 'age'"):
        configure(table, Setup(only=("agee",)))


def test_full_width_digits_are_numbers_and_possible_day_numbers_are_noted(tmp_path):
    path = tmp_path / "typed.csv"
    days = [45311, 45402, 45377, 45598, 45320, 45466, 45501]
    rows = [f"{age},{day}" for age, day in zip(["\uff16\uff15", "\u22123", 41, 52, 38, 77, 60], days, strict=True)]
    path.write_text("\n".join(["age,seen", *rows]), encoding="utf-8")
    table = advisor.read(path)
    assert table["age"].values[:2].tolist() == [65, -3]
    assert any("'seen'" in note and "dates" in note for note in table.notes)


def test_codes_and_times_come_back_as_they_came(tmp_path):
    frame = pd.DataFrame(
        {
            "icd": ["250.0", "250.00", "401.90"] * 4,
            "dose": [1.5, 2.0, 3.25, None] * 3,
            "clock": [datetime.time(hour, 30) for hour in (21, 22, 23)] * 4,
            "race": [1, 2, 3, 4] * 3,
        }
    )
    frame.to_parquet(tmp_path / "in.parquet")
    table = advisor.read(tmp_path / "in.parquet")
    assert [column.kind for column in table] == ["nominal", "continuous", "text", "nominal"]
    write_completed(table, {}, tmp_path / "out.parquet")
    back = pd.read_parquet(tmp_path / "out.parquet")[frame.columns]
    assert back.dropna().to_numpy().tolist() == frame.dropna().to_numpy().tolist()
