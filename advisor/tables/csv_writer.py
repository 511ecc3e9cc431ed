"""CSV in UTF-8, with commas, decimal points, and an empty field for a cell without a value."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.tables.entries import cell_text

Block = dict[str, "pd.Series[Any]"]
_TEXT = pa.large_string()
_ROWS_AT_ONCE = 50_000


def write_csv(blocks: Iterable[Block], path: Path) -> None:
    """Write blocks of rows one under another. A column that is the same object as before is not formatted again."""
    earlier: dict[str, tuple[pd.Series[Any], pa.Array]] = {}
    with path.open("wb") as file:
        for block in blocks:
            if not earlier:
                file.write((",".join(_quoted(pa.array(list(block), _TEXT)).to_pylist()) + "\n").encode())
            for name, cells in block.items():
                if name not in earlier or earlier[name][0] is not cells:
                    earlier[name] = (cells, _fields(cells))
            fields = [earlier[name][1] for name in block]
            for start in range(0, len(fields[0]), _ROWS_AT_ONCE):
                lines = _joined([column[start : start + _ROWS_AT_ONCE] for column in fields], ",")
                whole = pc.binary_join(pa.LargeListArray.from_arrays([0, len(lines)], lines), pa.scalar("\n", _TEXT))
                file.writelines([whole[0].as_buffer(), b"\n"])


def _fields(cells: "pd.Series[Any]") -> pa.Array:
    # Formatting each distinct value once is several times quicker on survey data.
    try:
        position, distinct = pd.factorize(cells)
    except (TypeError, NotImplementedError):
        position, distinct = pd.factorize(cells.astype(object).map(str, na_action="ignore"))
    if distinct.dtype.kind in "iuf":
        texts = pc.cast(pa.array(np.asarray(distinct), from_pandas=True), _TEXT)
    else:
        texts = _quoted(pa.array([cell_text(cell) for cell in distinct], _TEXT))
    return texts.take(pa.array(position, mask=position < 0))


def _quoted(texts: pa.Array) -> pa.Array:
    quote = pa.scalar('"', _TEXT)
    wrapped = _joined([quote, pc.replace_substring(texts, '"', '""'), quote], "")
    return pc.if_else(pc.match_substring_regex(texts, r'[",;\t\r\n]'), wrapped, texts)


def _joined(parts: list[Any], separator: str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, pa.scalar(separator, _TEXT), null_handling="replace")
