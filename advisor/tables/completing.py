"""Putting fills back among the user's own cells, in the user's own types."""

from typing import Any

import numpy as np
import pandas as pd

from advisor.tables.column import MODELLED, Column, Floats, Mask, Rows, Status
from advisor.tables.dates import SERIAL, SERIAL_OF_1970, from_days
from advisor.tables.entries import cell_text, is_number

Block = dict[str, "pd.Series[Any]"]  # rows to be written, by column
FLAGS = ("observed", "imputed", "deduced", "not applicable", "missing")


def completed_cells(column: Column, fill: Floats | None, keep: Mask | None = None) -> "pd.Series[Any]":
    """The column with its fills and deduced values in place.

    A cell that has no value is emptied, so that a code such as -99 is never taken for data. The exceptions are words,
    columns that are only carried, and the rows in `keep`.
    """
    values = column.filled(_checked(column, fill))
    unknown = np.isnan(values)
    new = np.flatnonzero(~unknown & (column.status != Status.OBSERVED))
    stale = unknown & column.cells.notna().to_numpy() & (column.kind in MODELLED and column.role != "carry")
    stale |= unknown & column.declared_missing
    for rows in column.words.values():
        stale[rows] &= column.status[rows] == Status.NOT_APPLICABLE
    if keep is not None:
        stale &= ~keep
    cells = column.cells
    if len(new):
        cells = _assign(cells, new, _cells_for(column, values[new]))
    return emptied(cells, stale)


def flags(column: Column, fill: Floats | None, skipped: Mask) -> "pd.Series[Any]":
    flag = np.full(len(column.status), FLAGS.index("missing"))
    flag[~np.isnan(column.filled(fill))] = FLAGS.index("imputed")
    flag[skipped] = FLAGS.index("not applicable")
    for status in (Status.OBSERVED, Status.DEDUCED):
        flag[column.status == status] = FLAGS.index(status.name.lower())
    return pd.Series(pd.Categorical(FLAGS, FLAGS).take(flag))


def emptied(cells: "pd.Series[Any]", rows: Mask) -> "pd.Series[Any]":
    if not rows.any():
        return cells
    return nullable(cells).mask(rows)


def nullable(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """NumPy's integers and booleans cannot be empty; pandas' own can."""
    return cells.convert_dtypes() if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "iub" else cells


def as_objects(cells: "pd.Series[Any]") -> list[Any]:
    """Python's own values, with None for every kind of null."""
    return [None if null else cell for cell, null in zip(cells.tolist(), cells.isna().tolist(), strict=True)]


def as_text(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    if cells.dtype == "str":
        return cells
    texts = [None if cell is None else cell_text(cell) for cell in as_objects(cells)]
    return pd.Series(texts, cells.index, dtype="str")


def of_one_type(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Python objects as numbers, booleans or dates if they all are, and otherwise as text."""
    if cells.dtype != object:
        return cells
    found = pd.api.types.infer_dtype(cells.dropna())
    if found in ("floating", "mixed-integer-float"):
        return pd.to_numeric(cells)
    if found in ("integer", "boolean"):
        return cells.convert_dtypes()
    return cells if found in ("date", "datetime", "time", "decimal") else as_text(cells)


def _checked(column: Column, fill: Floats | None) -> Floats | None:
    if fill is not None and (np.shape(fill) != column.missing_rows.shape or np.isinf(fill).any()):
        raise ValueError(f"'{column.name}' needs {len(column.missing_rows)} fills, none of them infinite.")
    return fill


def _cells_for(column: Column, values: Floats) -> "pd.Series[Any]":
    if column.coded:
        if not np.isin(values, column.points).all():
            raise ValueError(f"A fill for '{column.name}' is not the position of one of its levels.")
        cells = pd.Series([column.level_cells.get(level, level) for level in column.levels])
        return cells.iloc[values.astype(np.intp)]
    if column.kind in MODELLED:
        return pd.Series(values)
    observed = np.flatnonzero(column.status == Status.OBSERVED)
    codes, first = np.unique(column.values[observed], return_index=True)
    if np.isin(values, codes).all():
        return column.cells.iloc[observed[first[np.searchsorted(codes, values)]]]
    if column.kind != "date":
        raise ValueError(f"A value for '{column.name}' is not the code of one of its cells.")
    moments, dtype = from_days(values), column.cells.dtype
    if isinstance(dtype, pd.PeriodDtype):
        return pd.Series(moments).astype(dtype)
    if dtype.kind == "M":
        return pd.Series(moments.tz_localize(getattr(dtype, "tz", None)))
    if column.date_format == SERIAL:
        return pd.Series(values + SERIAL_OF_1970)
    if "%q" in column.date_format:
        return pd.Series(moments.to_period("Q").strftime(column.date_format))
    example = column.cells.iloc[observed[0]]
    if is_number(example):
        return pd.Series(moments.strftime(column.date_format).astype(float))
    if isinstance(example, str):
        return pd.Series(moments.strftime(column.date_format))
    return pd.Series(moments.to_pydatetime() if hasattr(example, "hour") else moments.date, dtype=object)


def _assign(cells: "pd.Series[Any]", rows: Rows, new: "pd.Series[Any]") -> "pd.Series[Any]":
    """Keep the dtype wherever it can hold the new cells."""
    dtype = cells.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        if pd.api.types.is_string_dtype(dtype.categories):
            new = as_text(new)
        cells = cells.cat.add_categories(pd.Index(new.unique()).difference(dtype.categories))
    elif dtype.kind in "iuf" and not all(map(is_number, new if new.dtype == object or new.dtype == "str" else ())):
        cells = cells.astype(object)
    elif dtype.kind in "iuf":
        cells = cells.astype(_number_dtype(dtype, new.to_numpy(dtype=np.float64)))
        new = new.astype(cells.dtype)
    elif dtype != np.dtype(object) and pd.api.types.is_string_dtype(dtype):
        new = as_text(new)
    array = cells.array.copy()
    array[rows] = new.to_numpy()
    return pd.Series(array, index=cells.index, name=cells.name, dtype=cells.dtype)


def _number_dtype(dtype: Any, numbers: Floats) -> Any:
    if dtype.kind == "f":
        return dtype
    room = np.iinfo(getattr(dtype, "numpy_dtype", dtype))
    whole = not (numbers % 1).any() and np.abs(numbers).max() < 2**53
    if whole and room.min <= numbers.min() and numbers.max() <= room.max:
        return dtype
    wider = "int64" if whole else "float64"
    if isinstance(dtype, pd.ArrowDtype):
        return f"{wider}[pyarrow]"
    return wider if isinstance(dtype, np.dtype) else wider.capitalize()
