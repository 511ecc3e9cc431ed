"""A DataFrame as raw data."""

import hashlib
from typing import Any

import pandas as pd

from advisor.specs.errors import AdvisorError
from advisor.tables.limits import check_shape
from advisor.tables.raw import Raw, RawColumn, distinct_names, unused_name


def raw_frame(frame: pd.DataFrame) -> Raw:
    if not isinstance(frame, pd.DataFrame):
        raise AdvisorError(f"Expected a pandas DataFrame, and got a {type(frame).__name__}.")
    if frame.empty:
        raise AdvisorError(f"The table has no {'rows' if len(frame.columns) else 'columns'}.")
    check_shape(*frame.shape, "The table")
    names, notes = distinct_names(list(frame.columns))
    columns = {name: RawColumn(_own_copy(cells)) for name, (_, cells) in zip(names, frame.items(), strict=True)}
    dated = isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex) and frame.index.is_unique
    if not dated or any(dtype.kind == "M" or isinstance(dtype, pd.PeriodDtype) for dtype in frame.dtypes):
        return Raw(columns, tuple(notes), header=frame.columns)
    # pandas keeps the times of a series in its index, and without them its rows would pass for independent.
    name = unused_name(str(frame.index.name or "date"), set(names))
    return Raw(
        columns | {name: RawColumn(frame.index.to_series())}, tuple(notes), header=frame.columns, index_column=name
    )


def _own_copy(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """A frame may be a view of an array that the caller goes on to change. A sparse column cannot take fills."""
    if isinstance(cells.dtype, pd.SparseDtype):
        return pd.Series(cells.to_numpy(), cells.index, name=cells.name)
    return cells.copy()


def content_hash(raw: Raw) -> str:
    digest = hashlib.sha256()
    for name, column in raw.columns.items():
        cells = column.cells
        order = list(cells.cat.categories) if isinstance(cells.dtype, pd.CategoricalDtype) else None
        digest.update(repr((name, str(cells.dtype), order)).encode())
        try:
            hashes = pd.util.hash_pandas_object(cells, index=False)
        except (TypeError, ValueError, NotImplementedError):  # lists and records cannot be hashed
            hashes = pd.util.hash_pandas_object(cells.astype(object).map(str), index=False)
        digest.update(hashes.to_numpy().tobytes())
    return digest.hexdigest()
