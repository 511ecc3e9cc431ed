"""Generated tables keep their observed cells, and gain exactly their fills, through every format."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup, Source
from advisor.tables.formats import WRITABLE
from advisor.tables.reading import from_frame, read
from advisor.tables.writing import to_frame, write_completed, write_imputed

quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


def generated(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(30, 80))
    frame = pd.DataFrame(
        {
            "measure": rng.normal(size=rows) * 10.0 ** rng.integers(-8, 9),
            "whole": pd.array(rng.integers(-500, 500, rows), dtype="Int64"),
            "item": rng.integers(1, 6, rows).astype(float),
            "answer": rng.choice(["NA", "None", 'a "b", c', "é;ü"], rows),
            "grade": rng.choice(["low", "medium", "high"], rows),
        }
    )
    frame = frame.mask(rng.random(frame.shape) < 0.2).iloc[:, rng.permutation(5)]
    table = from_frame(frame)
    draws = {c.name: rng.choice(c.values[c.known], (2, len(c.missing_rows))) for c in table}
    draws["whole"][1] += 0.5
    draws["measure"][:, :1] = np.nan
    return frame, table, draws


@pytest.mark.parametrize("suffix", WRITABLE)
@pytest.mark.parametrize("seed", range(4))
def test_each_copy_is_the_observed_cells_and_its_fills(tmp_path, seed, suffix):
    _, table, draws = generated(seed)
    write_imputed(table, draws, 2, tmp_path / f"long{suffix}")
    back = read(Source(path=str(tmp_path / f"long{suffix}")))
    assert back.names[2:] == table.names
    for column in table:
        expected = np.concatenate([column.values, *map(column.filled, draws[column.name])])
        assert back[column.name].levels == column.levels
        np.testing.assert_allclose(back[column.name].values, expected, rtol=1e-15 if suffix == ".xlsx" else 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_frame_changes_only_where_it_was_empty_and_row_order_does_not_change_its_typing(seed):
    frame, table, draws = generated(seed)
    result = to_frame(table, {name: fills[0] for name, fills in draws.items()})
    pd.testing.assert_frame_equal(result.mask(frame.isna()), frame)
    assert result.isna().sum().sum() == 1
    for column, reversed_ in zip(table, from_frame(frame[::-1]), strict=True):
        assert (column.kind, column.levels) == (reversed_.kind, reversed_.levels)
        np.testing.assert_array_equal(column.values, reversed_.values[::-1])


@quick
@given(st.lists(st.floats(allow_infinity=False), min_size=1, max_size=20))
def test_csv_keeps_every_bit_of_a_number(tmp_path, numbers):
    setup = Setup().with_column("x", kind="continuous")
    write_completed(from_frame(pd.DataFrame({"x": numbers, "y": "a"}), setup), {}, tmp_path / "out.csv")
    np.testing.assert_array_equal(read(Source(path=str(tmp_path / "out.csv")), setup)["x"].values, numbers)


@settings(quick, max_examples=200)
@given(st.lists(st.sampled_from([*'1027,,;\t\n\n\r". -a%/é', "NA", "2024-01-31"]), max_size=30).map("".join))
def test_any_text_gives_a_table_or_a_message(load, text):
    try:
        table = load(text)
    except AdvisorError as error:
        assert str(error).endswith(".")
    else:
        assert to_frame(table).shape == (len(table), len(table.names))
