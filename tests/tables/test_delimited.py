import hashlib

import numpy as np
import pandas as pd
import pytest

from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup
from advisor.tables.reading import preview
from advisor.tables.writing import to_frame

CLEAN = "age,weight,town\n34,70.5,Zürich\n51,,Genève\n,1082.25,Zürich\n47,66.1,\n29,59.9,Genève\n"
HEADER, BODY = CLEAN.split("\n", 1)
EXPECTED = pd.DataFrame(
    {
        "age": [34, 51, np.nan, 47, 29],
        "weight": [70.5, np.nan, 1082.25, 66.1, 59.9],
        "town": ["Zürich", "Genève", "Zürich", None, "Genève"],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SAVINGS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": GERMAN,
    "points for thousands": GERMAN.replace("1082", "1.082"),
    "spaces for thousands": GERMAN.replace("1082", "1\u00a0082"),
    "commas for thousands": CLEAN.replace("1082.25", '"1,082.25"'),
    "separator line": "sep=;\n" + GERMAN,
    "title": "Clinic visits, spring\n\n" + CLEAN,
    "padded title": "Clinic visits,,\n,,\n" + CLEAN,
    "export details": "Exported:,2024-01-31\nBy:,someone\n" + CLEAN,
    "group names": "Body,,Place\n" + "age,weight,town\n" + BODY,
    "units": f"{HEADER}\nyears,kg,\n{BODY}",
    "blank lines": CLEAN.replace("\n51", "\n\n  \n51") + "\n\n",
    "short row": CLEAN.replace("66.1,", "66.1"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators under a plain header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", " , "),
    "space before a quote": CLEAN.replace(",Genève", ', "Genève"'),
    "letter case": CLEAN.replace("70.5,Zürich", "70.5,zürich"),
    "totals and a note": CLEAN + "Total,1278.75,\n\nSource: the clinic\n",
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_ordinary_saving_gives_the_same_table(load, tmp_path, saving):
    pd.testing.assert_frame_equal(to_frame(load(SAVINGS[saving])), EXPECTED)
    names, first = preview(tmp_path / "data.csv", rows=1)
    assert (names, first[0].strip()) == (["age", "weight", "town"], "34")


def test_the_source_records_what_was_used(load):
    table = load(SAVINGS["cp1252"])
    assert table.source.encoding == "cp1252"
    assert table.source.sha256 == hashlib.sha256(SAVINGS["cp1252"]).hexdigest()
    assert table.notes == ("Read as cp1252 text.",)
    assert load("x,имя\n1,да\n2,нет\n".encode("cp1251"), encoding="cp1251")["имя"].levels == ("да", "нет")


def test_utf8_with_few_letters_is_still_utf8(load):
    numbers = np.random.default_rng(0).integers(-20, 20, 60)
    text = "id,x\n" + "".join(f"{row},{number}\n" for row, number in enumerate(numbers)).replace("-", "−")
    assert load(text)["x"].values.tolist() == numbers.tolist()


def test_qualtrics_headings_become_labels(load):
    ids = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"'
    table = load(f"Q1,Q2\nDo you smoke?,Your town\n{ids}\nyes,Bern\nno,Chur\n")
    assert len(table) == 2
    assert table["Q1"].label == "Do you smoke?"


@pytest.mark.parametrize("first", ["Refused,Refused", "<LOD,<LOQ", "pending,pending", "NA,NA"])
def test_a_first_row_of_non_answers_is_not_a_heading(load, first):
    assert len(load(f"a,b\n{first}\n1.5,2.5\n3.5,4.5\n5.5,6.5\n")) == 4


def test_empty_rows_stay_and_blank_lines_do_not(load):
    assert np.isnan(load("a,b\n1,2\n\n,\n3,4\n,\n\n")["a"].values).tolist() == [False, True, False, True]


def test_a_blank_line_in_a_single_column_is_a_missing_value(load):
    np.testing.assert_array_equal(load("x\n1.5\n\n2.5\n")["x"].values, [1.5, np.nan, 2.5])
    np.testing.assert_array_equal(load("x\n1,5\n\n2,25\n")["x"].values, [1.5, np.nan, 2.25])


def test_every_column_gets_a_name_of_its_own(load):
    assert load(",x,x,x_2\n1,2,3,4\n5,6,7,8\n").names == ["column_1", "x", "x_3", "x_2"]
    assert load("country,2019,2020\nChad,1.5,2.5\nPeru,3.5,4.5\n").names == ["country", "2019", "2020"]


def test_quoted_line_breaks_and_separators_are_text(load):
    table = load('n,note\n1,"a, b\nc"\n2,"say ""x"""\n3,5" nail\n', setup=Setup().with_column("note", kind="text"))
    assert table["note"].cells.tolist() == ["a, b\nc", 'say "x"', '5" nail']


def test_other_columns_settle_what_a_comma_means(load):
    assert load("a;b\n1,234;0,5\n2,345;1,25\n")["a"].values.tolist() == [1.234, 2.345]
    assert load("a;b\n1,234;0.5\n2,345;1.25\n")["a"].values.tolist() == [1234, 2345]
    assert load("a;b\n1.234;0,5\n987;1,25\n")["a"].values.tolist() == [1234, 987]


def test_ticked_boxes_are_not_decimals(load):
    table = load('n,ticked\n1,"1,3"\n2,2\n3,"2,4"\n4,"1,3"\n')
    assert table["ticked"].levels == ("1,3", "2", "2,4")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("a,b\n", "no rows"),
        ("34,70.5\n51,66.1\n47,59.9\n", "no column names"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "line 3, has 3 values"),
        ("a,b,c\n1,x,2\n3,y,z,\n6,x,7\n", "line 3, has 4 values"),
        ('a,b\n1,"x\n2,y\n3,z\n', "line 2, opens a quotation mark"),
        ('a,b\n1,"x\n2,"y\n3,z\n', "line 2, opens a quotation mark"),
        ("a;b\n1,234;7\n2,345;8\n", "decimal mark or a thousands separator"),
        ('{"a": [1, 2]}', "JSON"),
        ("a b c\n1 2 3\n4 5 6\n", "not a table"),
        (bytes(range(256)) * 9, "not (a )?text"),
    ],
)
def test_what_cannot_be_read_says_why(load, content, cause):
    with pytest.raises(AdvisorError, match=cause):
        load(content)


def test_a_wrong_encoding_is_named(load):
    with pytest.raises(AdvisorError, match="is not utf-8 text"):
        load(SAVINGS["cp1252"], encoding="utf-8")
    with pytest.raises(AdvisorError, match="no encoding called"):
        load(CLEAN, encoding="klingon")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_preview_reads_only_the_start(tmp_path, encoding):
    path = tmp_path / "long.csv"
    path.write_bytes((HEADER + "\n" + BODY * 20_000).encode(encoding) + b"\x81")
    assert preview(path, rows=2) == [["age", "weight", "town"], ["34", "70.5", "Zürich"], ["51", "", "Genève"]]
