from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup, Source
from advisor.tables.column import Status
from advisor.tables.formats import WRITABLE
from advisor.tables.reading import from_frame, read
from advisor.tables.writing import to_frame, write_completed, write_imputed

# Each has a hole in its second row, to be filled with the value of its first.
COLUMNS = [
    *(pd.Series([30, None, 41, 52], dtype=dtype) for dtype in ("float64", "float32", "Int8", "UInt16", "Float64")),
    *(
        pd.Series([30, None, 41, 52], dtype=dtype)
        for dtype in ("int32[pyarrow]", "double[pyarrow]", object, "category")
    ),
    *(pd.Series(["b", None, "a", "c"], dtype=dtype) for dtype in ("str", "string", "large_string[pyarrow]", object)),
    *(pd.Series([True, None, False, True], dtype=dtype) for dtype in ("boolean", "bool[pyarrow]", object)),
    pd.Series(["30", None, "41", "52"]),
    pd.Series(pd.Categorical(["b", None, "a", "c"], ["c", "b", "a", "z"], ordered=True)),
    pd.Series(pd.cut([1, np.nan, 5, 9], [0, 2, 6, 10])),
]


@pytest.mark.parametrize("cells", COLUMNS, ids=lambda cells: str(cells.dtype))
def test_a_fill_keeps_the_dtype_index_and_name(cells, tmp_path):
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 1), ("b", 2), ("c", 0)], names=["g", "n"])
    frame = cells.to_frame(2019).set_axis(index)
    before = frame.copy()
    table = from_frame(frame)
    fill = table["2019"].values[:1]
    pd.testing.assert_frame_equal(to_frame(table, {"2019": fill}), frame.iloc[[0, 0, 2, 3]])
    pd.testing.assert_frame_equal(to_frame(table, {"2019": np.array([np.nan])}), before)
    pd.testing.assert_frame_equal(frame, before)
    for suffix in WRITABLE:
        path = tmp_path / f"long{suffix}"
        write_imputed(from_frame(frame.set_axis(["x"], axis=1)), {"x": fill[np.newaxis]}, 1, path)
        back = read(Source(path=str(path)))["x"]
        assert (back.known.tolist(), back.values[5]) == ([True, False] + [True] * 6, back.values[0])


@pytest.mark.parametrize(
    ("dtype", "fill", "result"),
    [("int8", 5, "int8"), ("int8", 300, "int64"), ("int8", 5.5, "float64"), ("Int8", 5.5, "Float64")],
)
def test_integers_widen_only_when_they_must(dtype, fill, result):
    table = from_frame(pd.DataFrame({"x": [1, 99, 7, 30]}, dtype=dtype), Setup(missing_codes=(99,)))
    cells = to_frame(table, {"x": np.array([fill], dtype=float)})["x"]
    assert (cells.tolist(), cells.dtype) == ([1, fill, 7, 30], result)


def test_an_unfilled_code_is_emptied_and_a_word_is_kept():
    frame = pd.DataFrame({"x": [1.5, 999, "<0.5", 2.5, 3.5, -7]})
    table = from_frame(frame, Setup().with_column("x", missing_codes=(999,), not_applicable_codes=(-7,)))
    assert to_frame(table)["x"].fillna("").tolist() == [1.5, "", "<0.5", 2.5, 3.5, -7]


def test_a_fill_that_is_no_level_is_a_fault():
    table = from_frame(pd.DataFrame({"x": ["a", None, "b"]}))
    with pytest.raises(ValueError, match="not the position"):
        to_frame(table, {"x": np.array([0.5])})


def test_added_rows_take_deduced_identifiers_and_dates(tmp_path):
    frame = pd.DataFrame({"id": ["007", "008"], "seen": ["30/01/2024", "31/01/2024"], "n": [3, 9]}, index=[5, 2])
    table = from_frame(frame).with_rows_added(1)
    assert [column.status[2] for column in table] == [Status.LEFT, Status.LEFT, Status.MISSING]

    def deduced(column, value):
        return replace(column, values=np.append(column.values[:2], value), status=np.uint8([0, 0, Status.DEDUCED]))

    table = table.with_columns([deduced(table["id"], table["id"].values[0]), deduced(table["seen"], 19754)])
    result = to_frame(table, {"n": np.array([9.0])})
    assert (result.index.tolist(), result.iloc[2].tolist()) == ([5, 2, 6], ["007", "01/02/2024", 9])
    write_completed(table, None, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[-1] == "007,01/02/2024,,deduced,deduced,missing"


@pytest.mark.parametrize(
    "index",
    [pd.Index(["a", "b"]), pd.date_range("2024", periods=2), pd.MultiIndex.from_tuples([("a", 1), ("b", 2)])],
)
def test_rows_can_be_added_under_any_index(index):
    result = to_frame(from_frame(pd.DataFrame({"x": [1.5, 2.5]}, index=index)).with_rows_added(2))
    assert result.index[:2].tolist() == index.tolist()
    assert result["x"].isna().tolist() == [False, False, True, True]


def test_repeated_and_nested_column_names_come_back():
    for columns in (pd.Index(["x", "x"]), pd.MultiIndex.from_tuples([("a", 1), ("a", 2)])):
        frame = pd.DataFrame([[1.5, 2.5], [3.5, np.nan]], columns=columns)
        pd.testing.assert_frame_equal(to_frame(from_frame(frame)), frame)


def test_a_sparse_column_is_filled():
    table = from_frame(pd.DataFrame({"x": pd.arrays.SparseArray([1.5, np.nan, 2.5])}))
    assert to_frame(table, {"x": np.array([2.0])})["x"].tolist() == [1.5, 2, 2.5]


def test_the_hash_follows_the_content():
    frame = pd.DataFrame({"x": [1.5, 2.5]})
    hashes = [from_frame(each).source.sha256 for each in (frame, frame.copy(), frame + 1, frame.add_prefix("y"))]
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_an_empty_frame_is_refused():
    with pytest.raises(AdvisorError, match="no rows"):
        from_frame(pd.DataFrame({"x": []}))
