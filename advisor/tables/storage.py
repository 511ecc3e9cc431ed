"""Giving a column the one type that it will have in a file, whichever of its copies is being written."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from advisor.tables.column import MODELLED, Column, Floats, Mask, Status
from advisor.tables.completing import nullable, of_one_type


def stored(column: Column, draws: Floats) -> Column:
    """`draws` has a row for each copy. The result's `words` are those that some copy still shows."""
    column = replace(column, cells=column.cells.reset_index(drop=True))
    if column.kind not in MODELLED or column.role == "carry":
        return column
    unfilled = ~column.known & (column.status != Status.NOT_APPLICABLE)
    unfilled[column.missing_rows] = np.isnan(draws).any(axis=0)
    words = {word: rows for word, rows in column.words.items() if unfilled[rows].any()}
    if not column.coded:
        return replace(column, cells=_numbers(column, draws, words), words=words)
    if words:
        return replace(column, words=words)
    if column.codebook.value_labels or of_one_type(column.cells[column.known]).dtype.kind in "iufb":
        return replace(column, words=words)
    codes: Any = np.where(column.known, column.values, -1).astype(np.intp)
    levels = pd.Categorical.from_codes(codes, pd.Index(column.levels, dtype="str"), ordered=column.kind == "ordinal")
    return replace(column, cells=pd.Series(levels), words=words, level_cells={})


def _numbers(column: Column, draws: Floats, words: dict[str, Any]) -> "pd.Series[Any]":
    cells = column.cells
    if cells.dtype.kind == "f":
        return cells
    if cells.dtype.kind in "iu":
        new = np.concatenate([draws.ravel(), column.values])
        return cells.astype("float64" if (new[~np.isnan(new)] % 1).any() else nullable(cells).dtype)
    numbers = pd.Series(column.values)
    shown: Mask = column.declared_missing.copy()
    for rows in words.values():
        shown[rows] = True
    return numbers.astype(object).mask(shown, cells.astype(object)) if shown.any() else numbers
