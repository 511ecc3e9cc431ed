"""CSV in UTF-8, with commas, decimal points, and an empty field for a cell without a value."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.specs.errors import listing
from advisor.tables.column import Column
from advisor.tables.completing import Block
from advisor.tables.entries import Entries, cell_text
from advisor.tables.numerals import matches

_TEXT = pa.large_string()
_ROWS_AT_ONCE = 20_000


def write_csv(blocks: Iterable[Block], columns: Mapping[str, Column], path: Path) -> list[str]:
    """Write blocks of rows one under another. Arrow's own writer would format every observed number in every copy."""
    earlier: Block = {}
    fields: dict[str, pa.Array] = {}
    with path.open("wb") as file:
        for block in blocks:
            if not earlier:
                file.write((",".join(_quoted(pa.array(list(block), _TEXT)).to_pylist()) + "\n").encode())
            for name, cells in block.items():
                fields[name] = _changed(fields[name], earlier[name], cells) if earlier else _fields(cells)
            earlier = block
            for start in range(0, len(cells), _ROWS_AT_ONCE):
                lines = _joined([column[start : start + _ROWS_AT_ONCE] for column in fields.values()], ",")
                whole = pc.binary_join(pa.LargeListArray.from_arrays([0, len(lines)], lines), pa.scalar("\n", _TEXT))
                file.writelines([whole[0].as_buffer(), b"\n"])
    notes = []
    if labelled := [name for name, column in columns.items() if column.codebook.value_labels and column.coded]:
        notes.append(f"CSV holds the codes of {listing(labelled)} and not their labels, which .sav and .dta keep.")
    texts = (name for name in columns if earlier[name].dtype.kind not in "iuf")
    if formulas := [name for name in texts if matches(fields[name], r'(?s)"?(=|[-+@].*[(|!]).*').any()]:
        notes.append(f"Text in {listing(formulas)} would run as a formula in a spreadsheet. In .xlsx it stays text.")
    return notes


def _changed(fields: pa.Array, before: "pd.Series[Any]", cells: "pd.Series[Any]") -> pa.Array:
    if cells is before:
        return fields
    if not cells.dtype == before.dtype == np.float64:
        return _fields(cells)
    differs = cells.to_numpy() != before.to_numpy()
    return pc.replace_with_mask(fields, pa.array(differs), _fields(cells[differs]))


def _fields(cells: "pd.Series[Any]") -> pa.Array:
    # Formatting each distinct value once is several times quicker on survey data.
    entries = Entries.of(cells, "point")
    if entries.stored_as_numbers:
        texts = _numbers(np.asarray(entries.cells))
    else:
        texts = _quoted(pa.array([cell_text(cell) for cell in entries.cells], _TEXT))
    return texts.take(pa.array(entries.of_row, mask=entries.of_row < 0))


def _numbers(numbers: Any) -> pa.Array:
    """Arrow writes 12345678901.0 with an exponent, which is no way to return an identifier."""
    texts = pc.cast(pa.array(numbers, from_pandas=True), _TEXT)
    if numbers.dtype.kind != "f":
        return texts
    whole = (np.abs(numbers) >= 1e9) & (np.abs(numbers) < 2**53) & (numbers == np.round(numbers))
    return pc.replace_with_mask(texts, pa.array(whole), pc.cast(pa.array(numbers[whole].astype(np.int64)), _TEXT))


def _quoted(texts: pa.Array) -> pa.Array:
    quote = pa.scalar('"', _TEXT)
    wrapped = _joined([quote, pc.replace_substring(texts, '"', '""'), quote], "")
    return pc.if_else(pc.match_substring_regex(texts, r'[",;\t\r\n]|^ '), wrapped, texts)


def _joined(parts: list[Any], separator: str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, pa.scalar(separator, _TEXT), null_handling="replace")
