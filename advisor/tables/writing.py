"""The ways out of a `Table`: a DataFrame, one completed file, or a file of stacked imputations."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.tables.column import Floats, Status
from advisor.tables.completing import completed_cells, flags
from advisor.tables.csv_writer import write_csv
from advisor.tables.raw import unused_name
from advisor.tables.table import Fills, Table


def to_frame(table: Table, fills: Fills | None = None) -> pd.DataFrame:
    """The table with its fills, under the caller's index, names and dtypes."""
    header = table.raw.header if table.raw else None
    cells = {}
    for column in table:
        # The caller's own not-applicable codes go back as they came.
        keep = None if header is None else column.status == Status.NOT_APPLICABLE
        cells[column.name] = completed_cells(column, (fills or {}).get(column.name), keep).reset_index(drop=True)
    frame = pd.DataFrame(cells).set_axis(table.columns[0].cells.index)
    if table.raw and header is not None:
        position = {name: place for place, name in enumerate(table.raw.columns)}
        if all(name in position for name in cells):
            frame.columns = header if list(cells) == list(position) else header[[position[name] for name in cells]]
        else:
            frame.columns = pd.Index([header[position[name]] if name in position else name for name in cells])
    return frame


def write_completed(table: Table, fills: Fills | None, path: Path) -> list[str]:
    fills = fills or {}
    block = {column.name: completed_cells(column, fills.get(column.name)) for column in table}
    for column in table:
        if column.status.any():
            block[unused_name(f"{column.name}_flag", set(block))] = flags(column, fills.get(column.name))
    write_csv([block], path)
    return []


def write_imputed(table: Table, fills: Mapping[str, Floats], m: int, path: Path) -> list[str]:
    rows = pd.Series(np.arange(1, len(table) + 1))
    write_csv(
        (
            {".imp": rows * 0 + copy, ".id": rows}
            | {c.name: completed_cells(c, fills[c.name][copy - 1] if copy and c.name in fills else None) for c in table}
            for copy in range(m + 1)
        ),
        path,
    )
    return []
