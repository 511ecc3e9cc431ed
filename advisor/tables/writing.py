"""The ways out of a `Table`: a DataFrame, one completed file, or a file of stacked imputations."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import MODELLED, Column, Floats, Mask, Status
from advisor.tables.completing import Block, as_text, completed_cells, emptied, flags
from advisor.tables.csv_writer import write_csv
from advisor.tables.formats import WRITABLE
from advisor.tables.raw import unused_name
from advisor.tables.storage import stored
from advisor.tables.table import Fills, Table
from advisor.tables.wide import as_given

# The columns that number the copy and the row. Stata: mi import flong, m(mi_m) id(mi_id) imputed(...)
_STACK_NAMES = {".sav": ("Imputation_", "Row_"), ".dta": ("mi_m", "mi_id")}
_MICE_NAMES = (".imp", ".id")


def to_frame(table: Table, fills: Fills | None = None, flagged: bool = False) -> pd.DataFrame:
    """The table with its fills, under the caller's index, names and dtypes. `flagged` adds the flag columns."""
    table, fills = as_given(table, fills or {})
    header = table.raw.header if table.raw else None
    cells = {}
    for column in table:
        # The caller's own not-applicable codes go back as they came.
        keep = None if header is None else column.status == Status.NOT_APPLICABLE
        completed = completed_cells(column, (fills or {}).get(column.name), keep).reset_index(drop=True)
        cells[column.name] = completed.infer_objects() if header is None else completed
    if flagged:
        cells |= {name: flag.reset_index(drop=True) for name, flag in _flags(table, fills or {}).items()}
    frame = pd.DataFrame(cells).set_axis(table.columns[0].cells.index)
    if table.raw and header is not None:
        if (dates := table.raw.index_column) in cells:
            frame = (
                frame.set_index(dates).rename_axis(frame.index.names)
                if frame.index.hasnans
                else frame.drop(columns=dates)
            )
            del cells[dates]
        position = {name: place for place, name in enumerate(table.raw.columns) if name != dates}
        if all(name in position for name in cells):
            frame.columns = header if list(cells) == list(position) else header[[position[name] for name in cells]]
        else:
            frame.columns = pd.Index([header[position[name]] if name in position else name for name in cells])
    return frame


def write_completed(table: Table, fills: Fills | None, path: Path, extra: Block | None = None) -> list[str]:
    """Write one completed table, with a flag for each column that had holes. Returns what had to change."""
    suffix, (table, fills) = _suffix(path), as_given(table, fills or {})
    draws = _draws(table, {name: np.asarray(fill)[np.newaxis] for name, fill in (fills or {}).items()}, 1)
    notes: list[str] = []
    columns = {column.name: _stored(column, draws[column.name], suffix, notes) for column in table}
    block = {
        name: completed_cells(column, draws[name][0], _codes_kept(column, suffix)) for name, column in columns.items()
    }
    block |= _flags(table, fills or {}) | (extra or {})
    return notes + _write([block], columns, (len(table), len(block)), path)


def write_flags(table: Table, fills: Fills, path: Path) -> None:
    """The status of every cell, in the table's row order, for the long file that has no room for it."""
    table, fills = as_given(table, fills)
    pd.DataFrame(_flags(table, fills)).set_axis(pd.RangeIndex(1, len(table) + 1, name=".id")).to_csv(
        path, lineterminator="\n"
    )


def _flags(table: Table, fills: Fills) -> Block:
    draws = _draws(table, {name: np.asarray(fill)[np.newaxis] for name, fill in fills.items()}, 1)
    block: Block = {}
    for column in table:
        if (column.status != Status.OBSERVED).any():
            name = unused_name(f"{column.name}_flag", {*table.names, *block})
            block[name] = flags(column, draws[column.name][0], table.skipped(column.name, fills))
    return block


def write_imputed(table: Table, fills: Mapping[str, Floats], m: int, path: Path) -> list[str]:
    """Write the incomplete table as copy 0, with the `m` completed copies under it. Returns what had to change."""
    suffix, (table, fills) = _suffix(path), as_given(table, fills)
    draws, stack_names = _draws(table, fills, m), _STACK_NAMES.get(suffix, _MICE_NAMES)
    columns, notes = {}, []
    for column in table:
        name = column.name
        if name in stack_names:
            name = unused_name(name, {*table.names, *stack_names})
            notes.append(f"The column '{column.name}' is called {name}, because the layout needs its name.")
        columns[name] = _stored(column, draws[column.name], suffix, notes)

    def copies() -> Iterator[Block]:
        row_numbers = pd.Series(np.arange(1, len(table) + 1))
        kept = {name: _codes_kept(column, suffix) for name, column in columns.items()}
        plain = {name: completed_cells(column, None, kept[name]) for name, column in columns.items()}
        for copy in range(m + 1):
            block = {stack_names[0]: pd.Series(np.full(len(table), copy)), stack_names[1]: row_numbers} | plain
            for name, column in columns.items():
                if column.name not in fills:
                    continue
                if copy:
                    block[name] = completed_cells(column, draws[column.name][copy - 1], kept[name])
                elif suffix != ".sav" or column.words:  # SPSS alone imputes over a declared code
                    filled = np.zeros(len(table), dtype=np.bool_)
                    filled[column.missing_rows] = ~np.isnan(draws[column.name]).all(axis=0)
                    block[name] = emptied(plain[name], filled)
            yield block

    return notes + _write(copies(), columns, ((m + 1) * len(table), len(columns) + 2), path)


def _suffix(path: Path) -> str:
    if path.suffix.lower() not in WRITABLE:
        raise AdvisorError(f"Cannot write {path.name}. The formats that can be written are {listing(WRITABLE)}.")
    return path.suffix.lower()


def _draws(table: Table, fills: Mapping[str, Floats], m: int) -> dict[str, Floats]:
    """The fills of every column, NaN where it has none."""
    draws = {column.name: np.broadcast_to(np.nan, (m, len(column.missing_rows))) for column in table}
    for name, fill in fills.items():
        if np.shape(fill) != (shape := (m, len(table[name].missing_rows))):
            raise ValueError(f"The fills of '{name}' have shape {np.shape(fill)}, not {shape}.")
        draws[name] = np.asarray(fill, dtype=np.float64)
    return draws


def _stored(column: Column, draws: Floats, suffix: str, notes: list[str]) -> Column:
    if suffix == ".sav" and column.codebook.missing_ranges and column.modelled and not column.coded:
        new = np.unique(np.append(draws, column.values[column.status == Status.DEDUCED]))
        if any(map(column.codebook.declares_missing, new)):
            column = replace(column, codebook=replace(column.codebook, missing_ranges=()))
            notes.append(f"A new value in '{column.name}' equals a missing code, so its codes are written as empty.")
    column = stored(column, draws)
    if column.words and column.cells.dtype == object and suffix not in (".csv", ".xlsx"):
        return replace(column, cells=as_text(column.cells))
    return column


def _codes_kept(column: Column, suffix: str) -> Mask | None:
    """A declared missing code stays only in a format that can declare it again."""
    declarable = {".sav": column.codebook.missing_ranges, ".dta": column.codebook.missing_tags}.get(suffix)
    return column.declared_missing if declarable else None


def _write(blocks: Iterable[Block], columns: Mapping[str, Column], shape: tuple[int, int], path: Path) -> list[str]:
    suffix = _suffix(path)
    notes = [
        f"'{name}' still holds {listing(column.words, 3)} among its numbers, so other programs may read it as text."
        for name, column in columns.items()
        if column.words and column.kind in MODELLED
    ]
    if suffix == ".csv":
        return notes + write_csv(blocks, columns, path)
    if suffix == ".xlsx":
        from advisor.tables.excel_writer import check_fits, write_excel

        check_fits(*shape)
        return notes + write_excel(blocks, columns, path)
    if suffix == ".parquet":
        from advisor.tables.parquet import write_parquet

        return notes + write_parquet(blocks, columns, path)
    from advisor.tables.labelled_writer import write_labelled

    return notes + write_labelled(blocks, columns, path)
