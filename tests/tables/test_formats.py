import datetime as dt
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup, Source
from advisor.tables import limits
from advisor.tables.column import Status
from advisor.tables.formats import SUFFIXES, WRITABLE
from advisor.tables.reading import from_frame, preview, read, sheets
from advisor.tables.writing import to_frame, write_completed, write_imputed

TRUST = {1: "Little", 2: "Some", 3: "Full", 7: "Not applicable", 9: "Refused"}


def opened(path, setup=None, **source):
    return read(Source(path=str(path), **source), setup or Setup())


@pytest.fixture
def workbook(tmp_path):
    path = tmp_path / "study.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Cover").write(0, 0, "Our study")
        sheet, day = book.add_worksheet("Visits"), book.add_format({"num_format": "dd/mm/yyyy"})
        sheet.write(1, 1, "Visits in spring")
        sheet.write_row(3, 1, ["arm", "score", "seen"])
        sheet.merge_range(4, 1, 5, 1, "drug")
        sheet.write_column(6, 1, ["placebo", "placebo"])
        sheet.write_column(4, 2, [1.234, "2.5", 3.5])
        sheet.write_formula(7, 2, "=1/0", None, "#DIV/0!")
        sheet.write_column(4, 3, [dt.date(2024, 2, 1)] * 4, day)
        book.add_worksheet("Other").write_column(0, 0, ["n", 1.5, 2.5])
    return path


@pytest.fixture
def survey(tmp_path):
    path = tmp_path / "survey.sav"
    pyreadstat.write_sav(
        pd.DataFrame({"trust": [3.0, 9, 1, 7, 2, np.nan], "income": [100.5, -1, 300, 400, -8, 600]}),
        path,
        column_labels={"trust": "Trust in others"},
        variable_value_labels={"trust": TRUST},
        missing_ranges={"trust": [7, 9], "income": [{"lo": -9, "hi": -1}]},
        variable_measure={"trust": "ordinal"},
    )
    return opened(path)


def test_a_workbook_as_people_lay_it_out(workbook):
    table = opened(workbook)
    assert (sheets(workbook), table.source.sheet) == (["Cover", "Visits", "Other"], "Visits")
    assert table["arm"].cells.tolist() == ["drug", "drug", "placebo", "placebo"]
    np.testing.assert_array_equal(table["score"].values, [1.234, 2.5, 3.5, np.nan])
    assert table["score"].reasons == {"#DIV/0!": 1}
    assert table["seen"].values[0] == 19754
    assert preview(workbook, 1) == [["arm", "score", "seen"], ["drug", "1.234", "2024-02-01"]]
    assert opened(workbook, sheet="Other")["n"].values.tolist() == [1.5, 2.5]
    with pytest.raises(AdvisorError, match="Did you mean 'Visits'"):
        opened(workbook, sheet="Visit")


def test_spss_labels_and_declared_codes(survey):
    trust = survey["trust"]
    assert (trust.kind, trust.levels, trust.label) == ("ordinal", ("Little", "Some", "Full"), "Trust in others")
    assert trust.status.tolist() == [0, Status.MISSING, 0, Status.NOT_APPLICABLE, 0, Status.MISSING]
    assert trust.reasons == {"Refused": 1, "Not applicable": 1}
    assert survey["income"].reasons == {"-1": 1, "-8": 1}


def test_spss_gets_its_codes_and_labels_back(survey, tmp_path):
    write_imputed(survey, {"trust": np.array([[0.0, 2.0]])}, 1, tmp_path / "long.sav")
    frame, about = pyreadstat.read_sav(tmp_path / "long.sav", user_missing=True)
    assert frame["Imputation_"].tolist() == [0] * 6 + [1] * 6
    np.testing.assert_array_equal(frame["trust"], [3, 9, 1, 7, 2, np.nan, 3, 1, 1, 7, 2, 3])
    assert about.variable_value_labels["trust"] == TRUST
    assert about.missing_ranges["income"] == [{"lo": -9, "hi": -1}]
    assert (about.column_names_to_labels["trust"], about.variable_measure["trust"]) == ("Trust in others", "ordinal")


def test_spss_is_not_told_that_an_imputed_value_is_missing(survey, tmp_path):
    notes = write_completed(survey, {"income": np.array([-3.5, np.nan])}, tmp_path / "out.sav")
    np.testing.assert_array_equal(opened(tmp_path / "out.sav")["income"].values, [100.5, -3.5, 300, 400, np.nan, 600])
    assert "equals a missing code" in notes[0]


@pytest.mark.parametrize("suffix", WRITABLE)
def test_words_go_once_they_are_filled_or_not_applicable(load, tmp_path, suffix):
    table = load("x\n1.5\n<0.5\nskipped\n2.5\n3.5\n")
    table = table.with_columns([replace(table["x"], status=np.uint8([0, Status.MISSING, Status.NOT_APPLICABLE, 0, 0]))])
    assert write_imputed(table, {"x": np.array([[0.25]])}, 1, tmp_path / f"long{suffix}") == []
    back = opened(tmp_path / f"long{suffix}")["x"].cells
    np.testing.assert_array_equal(back, [1.5, np.nan, np.nan, 2.5, 3.5, 1.5, 0.25, np.nan, 2.5, 3.5])


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".dta", ".parquet"])
def test_a_declared_code_never_reaches_a_format_that_would_take_it_for_data(survey, tmp_path, suffix):
    write_completed(survey, {"trust": np.array([0.0, np.nan])}, tmp_path / f"out{suffix}")
    back = to_frame(opened(tmp_path / f"out{suffix}", Setup(only=("trust", "income")))).astype(float)
    np.testing.assert_array_equal(back.T, [[3, 1, 1, np.nan, 2, np.nan], [100.5, np.nan, 300, 400, np.nan, 600]])


def test_stata_tags_are_reasons_and_stay_only_where_nothing_is_imputed(tmp_path):
    pyreadstat.write_dta(
        pd.DataFrame({"pay": pd.Series([1.5, "a", "b", 2.5, 3.5], dtype=object)}),
        tmp_path / "in.dta",
        missing_user_values={"pay": ["a", "b"]},
        variable_value_labels={"pay": {"a": "Refused", "b": "Not applicable"}},
    )
    table = opened(tmp_path / "in.dta")
    assert (table["pay"].kind, table["pay"].reasons) == ("continuous", {"Refused": 1, "Not applicable": 1})
    assert to_frame(table)["pay"].dtype == float
    write_imputed(table, {"pay": np.array([[2.0]])}, 1, tmp_path / "long.dta")
    frame, about = pyreadstat.read_dta(tmp_path / "long.dta", user_missing=True)
    assert frame["pay"].fillna(".").tolist() == [1.5, ".", "b", 2.5, 3.5, 1.5, 2, "b", 2.5, 3.5]
    assert (frame["mi_m"].tolist(), frame["mi_id"].tolist()) == ([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2)
    assert about.variable_value_labels["pay"]["b"] == "Not applicable"


def test_labelled_text_codes_keep_their_labels(tmp_path):
    labels = {"q": {"1": "Yes", "2": "No"}}
    pyreadstat.write_sav(pd.DataFrame({"q": ["1", "", "2"]}), tmp_path / "in.sav", variable_value_labels=labels)
    table = opened(tmp_path / "in.sav")
    write_completed(table, {"q": np.array([1.0])}, tmp_path / "out.sav")
    back = opened(tmp_path / "out.sav")["q"]
    assert (back.levels, back.cells.tolist()) == (("Yes", "No"), ["1", "2", "2"])


def test_a_scale_labelled_only_at_its_ends_keeps_its_numbers(tmp_path):
    frame = pd.DataFrame({"q": [1.0, 2, 3, 4, 5] * 2})
    pyreadstat.write_sav(frame, tmp_path / "in.sav", variable_value_labels={"q": {1: "Never", 5: "Always"}})
    column = opened(tmp_path / "in.sav")["q"]
    assert (column.kind, column.coded, column.values[4]) == ("ordinal", False, 5)


@pytest.mark.parametrize(("suffix", "write"), [(".xpt", pyreadstat.write_xport), (".por", pyreadstat.write_por)])
def test_transport_files_keep_their_zeros(tmp_path, suffix, write):
    write(pd.DataFrame({"X": [0, 1.5, np.nan]}), tmp_path / f"in{suffix}")
    np.testing.assert_array_equal(opened(tmp_path / f"in{suffix}")["X"].values, [0, 1.5, np.nan])


def test_the_long_csv_is_as_mice_reads_it(tmp_path):
    table = from_frame(
        pd.DataFrame({"x": [1.5, 999, 12345678901], ".id": ["a,b", "c", None]}), Setup(missing_codes=(999,))
    )
    notes = write_imputed(
        table, {"x": np.array([[2.25], [3.0]]), ".id": np.array([[0.0], [1.0]])}, 2, tmp_path / "o.csv"
    )
    assert (tmp_path / "o.csv").read_bytes() == (
        b'.imp,.id,x,.id_2\n0,1,1.5,"a,b"\n0,2,,c\n0,3,12345678901,\n'
        b'1,1,1.5,"a,b"\n1,2,2.25,c\n1,3,12345678901,"a,b"\n2,1,1.5,"a,b"\n2,2,3,c\n2,3,12345678901,c\n'
    )
    assert notes == ["The column '.id' is called .id_2, because the layout needs its name."]


def test_flags_name_every_status_without_a_clash(survey, tmp_path):
    table = from_frame(to_frame(survey).assign(trust_flag=1)).with_columns([survey["trust"]])
    write_completed(table, {"trust": np.array([0.0, np.nan])}, tmp_path / "out.csv")
    flags = pd.read_csv(tmp_path / "out.csv")["trust_flag_2"].tolist()
    assert flags == ["observed", "imputed", "observed", "not applicable", "observed", "missing"]


@pytest.mark.parametrize("suffix", WRITABLE)
def test_awkward_cells_survive_every_format(tmp_path, suffix):
    frame = pd.DataFrame(
        {
            "code": [12345678901234567, 12345678901234568, 12345678901234569, 12345678901234570],
            "lead": [1.5, "<0.5", 2.5, 3.5],
            "ratio": [0.5, np.inf, 1.5, 2.5],
            "remark": ["=1+1", "é" * 300, None, "@a"],
            "seen": pd.to_datetime(["2024-02-01 00:00", None, "1950-06-30 00:00", "2024-02-03 00:00"]),
            "at": pd.to_datetime(["2024-02-01 09:30", None, "2024-02-02 10:00", "2024-02-03 11:00"]),
            "nothing": np.nan,
        }
    )
    setup = Setup().with_column("remark", kind="text")
    table = from_frame(frame, setup)
    notes = write_completed(table, {}, tmp_path / f"out{suffix}")
    back = opened(tmp_path / f"out{suffix}", setup)
    assert back["code"].cells.astype(str).tolist() == frame["code"].astype(str).tolist()
    assert back["remark"].cells[[0, 1, 3]].tolist() == ["=1+1", "é" * 300, "@a"]
    assert (list(back["lead"].words), list(back["ratio"].words)) == (["<0.5"], ["inf"])
    for name in ("lead", "ratio", "seen", "at", "nothing"):
        np.testing.assert_array_equal(back[name].values, table[name].values)
    assert any("formula" in note for note in notes) == (suffix == ".csv")


@pytest.mark.parametrize("suffix", [".sav", ".dta"])
def test_refused_names_change_and_become_labels(tmp_path, suffix):
    names = ["body mass", "body_mass", "2019", "with", "x" * 70 + "a", "x" * 70 + "b"]
    notes = write_completed(from_frame(pd.DataFrame([[1.5] * 6], columns=names)), {}, tmp_path / f"out{suffix}")
    back = opened(tmp_path / f"out{suffix}")
    assert back.names[:4] == ["body_mass_2", "body_mass", "v_2019", "v_with"]
    assert [column.label or column.name for column in back] == names
    assert "'body mass' is body_mass_2" in notes[0]


@pytest.mark.parametrize("suffix", SUFFIXES[4:])
def test_a_damaged_file_is_named(load, suffix):
    with pytest.raises(AdvisorError, match="is damaged"):
        load("a,b\n1,2\n" * 200, f"data{suffix}")


@pytest.mark.parametrize("suffix", WRITABLE[1:])
def test_a_file_cut_short_is_refused(load, tmp_path, suffix):
    path = tmp_path / f"whole{suffix}"
    write_completed(from_frame(pd.DataFrame({"x": np.arange(2000) / 7})), {}, path)
    with pytest.raises(AdvisorError, match="is damaged"):
        load(path.read_bytes()[: path.stat().st_size // 2], f"half{suffix}")


def test_paths_that_hold_no_table(load, tmp_path):
    for path, cause in ((tmp_path / "absent.csv", "no file at"), (tmp_path, "is a folder")):
        with pytest.raises(AdvisorError, match=cause):
            opened(path)
    with pytest.raises(AdvisorError, match="not in a format"):
        load("x", "notes.docx")
    with pytest.raises(AdvisorError, match="not a workbook"):
        load("a,b\n1,2\n", sheet="Data")
    with pytest.raises(AdvisorError, match="password"):
        load(b"\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15" + bytes(500), "locked.sav")


@pytest.mark.parametrize("suffix", WRITABLE)
def test_the_limits_hold_in_every_format(tmp_path, monkeypatch, suffix):
    path = tmp_path / f"big{suffix}"
    write_completed(from_frame(pd.DataFrame(np.full((50, 4), 1.5), columns=list("abcd"))), {}, path)
    for limit, value, cause in (
        ("MAX_CELLS", 150, "150 cells"),
        ("MAX_COLUMNS", 3, "4 columns"),
        ("MAX_BYTES", 99, "GB"),
    ):
        with monkeypatch.context() as patch, pytest.raises(AdvisorError, match=cause):
            patch.setattr(limits, limit, value)
            opened(path)


def test_small_files_that_expand_hugely_are_refused(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "stray.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a", "b"])
        sheet.write(1_000_000, 9_000, 1)
    with pytest.raises(AdvisorError, match="furthest cell"):
        opened(tmp_path / "stray.xlsx")
    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * 10**6))
    pd.DataFrame({"x": ["y" * 1000] * 2000}).to_parquet(tmp_path / "packed.parquet")
    for name in ("packed.xlsx", "packed.parquet"):
        with pytest.raises(AdvisorError, match="unpacks to"):
            opened(tmp_path / name)


def test_too_many_rows_for_excel_are_refused_before_writing(tmp_path):
    with pytest.raises(AdvisorError, match="do not fit in an Excel sheet"):
        write_imputed(from_frame(pd.DataFrame({"x": np.ones(60_000)})), {}, 20, tmp_path / "long.xlsx")
    assert not list(tmp_path.iterdir())


def test_libraries_load_only_when_used():
    script = (
        "import sys, advisor.tables.formats; assert 'pandas' not in sys.modules;"
        "import advisor.tables.reading, advisor.tables.writing;"
        "print(*{'pyreadstat', 'python_calamine', 'xlsxwriter', 'pyarrow.parquet'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
