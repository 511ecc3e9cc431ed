"""Excel and OpenDocument workbooks."""

import datetime as dt
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from advisor.specs.errors import AdvisorError, counted, listing, unknown
from advisor.tables.entries import cell_text
from advisor.tables.layout import SAMPLE_ROWS, assemble, find_layout
from advisor.tables.limits import MAX_CELLS, check_bytes, check_shape
from advisor.tables.raw import Raw

_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_CELL_WITH_VALUE = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><(?:v|is|f)')


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as book:
        return _worksheets(book)


def read_workbook(path: Path, wanted: str | None) -> tuple[Raw, str]:
    with _opened(path) as book:
        sheet = _choose(book, wanted, path)
        others = [f"'{name}'" for name in _worksheets(book) if name != sheet.name]
        what = f"Sheet '{sheet.name}' of {path.name}"
        check_shape(sheet.height, sheet.width, what)
        grid: list[list[Any]] = sheet.to_python(preserve_errors=True, empty_as_none=True)
    notes = [f"Read the sheet '{sheet.name}'. The workbook also has {listing(others)}."] if others else []
    layout = find_layout(_as_text(grid[:SAMPLE_ROWS]), what)
    if path.suffix.lower() != ".ods" and (merged := _fill_merged(grid, sheet, layout.first_data_row)):
        notes.append(f"Repeated the value of {counted(merged, 'merged cell')} in each row that it spans.")
    body = grid[layout.first_data_row :]
    raw = assemble(layout, [_series([row[place] for row in body]) for place in range(sheet.width)], what)
    return replace(raw, notes=(*notes, *raw.notes)), sheet.name


def preview_workbook(path: Path, rows: int, wanted: str | None) -> list[list[str]]:
    with _opened(path) as book:
        sheet = _choose(book, wanted, path)
        grid = _as_text(sheet.to_python(nrows=SAMPLE_ROWS + rows, preserve_errors=True, empty_as_none=True))
    layout = find_layout(grid, f"Sheet '{sheet.name}' of {path.name}")
    return [layout.names, *grid[layout.first_data_row :][:rows]]


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        if zipfile.is_zipfile(path):
            _check_archive(path)
        # From an open file, the format is told by the content: exports are often .xlsx under the name .xls.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            yield book
    except (CalamineError, zipfile.BadZipFile) as error:
        with path.open("rb") as file:
            locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in file.read(2**24)
        if locked:
            raise AdvisorError(f"{path.name} is protected by a password. Save a copy without one.") from None
        raise AdvisorError(
            f"{path.name} is damaged or is not a workbook ({error}). Open it in a spreadsheet and save it as .xlsx."
        ) from None


def _check_archive(path: Path) -> None:
    """Calamine lays out the whole rectangle in memory, so one stray cell far away must be caught before it does."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), f"{path.name} unpacks to")
        for member in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                continue
            with archive.open(member) as sheet:
                chunk, rows, columns = sheet.read(2**16), 0, 0
                stated = _DIMENSION.search(chunk)
                if stated and _column_number(stated[1]) * int(stated[2]) <= MAX_CELLS:
                    continue
                while chunk:  # the stated size also counts cells that are only formatted
                    if cells := _CELL_WITH_VALUE.findall(chunk):
                        rows = max(rows, int(cells[-1][1]))
                        columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
                    check_shape(rows, columns, f"Counting to its furthest cell, a sheet of {path.name}")
                    chunk = (more := sheet.read(2**22)) and chunk[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _worksheets(book: CalamineWorkbook) -> list[str]:
    """Hidden sheets come last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]


def _choose(book: CalamineWorkbook, wanted: str | None, path: Path) -> CalamineSheet:
    """The sheet named or numbered, or else the first that is more than a cover page."""
    names = _worksheets(book)
    load = partial(book.get_sheet_by_name, load_merged_cells=path.suffix.lower() != ".ods")
    if wanted is not None:
        aliases = {str(number): name for number, name in enumerate(names, start=1)} | {name: name for name in names}
        if wanted not in aliases:
            raise unknown("sheet", wanted, names)
        return load(aliases[wanted])
    narrow = []
    for sheet in map(load, names):
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        narrow.append(sheet)
    if not narrow:
        raise AdvisorError(f"{path.name} has no worksheet. Save the data in one.")
    return max(narrow, key=lambda sheet: sheet.height)


def _fill_merged(grid: list[list[Any]], sheet: CalamineSheet, first_data_row: int) -> int:
    """A cell merged down several rows holds its value in the first only; the rest would count as missing."""
    top, left = sheet.start or (0, 0)
    filled = 0
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if last > first and first_data_row <= first - top < len(grid) and 0 <= column - left < sheet.width:
            filled += 1
            for row in grid[first - top + 1 : last - top + 1]:
                row[column - left] = grid[first - top][column - left]
    return filled


def _plain(cell: object) -> object:
    return cell.value if isinstance(cell, CellError) else None if cell == "" else cell


def _as_text(grid: Sequence[Sequence[object]]) -> list[list[str]]:
    return [["" if cell is None else cell_text(_plain(cell) or cell) for cell in row] for row in grid]


def _series(cells: list[Any]) -> "pd.Series[Any]":
    types = set(map(type, cells)) - {type(None)}
    if types <= {int, float}:
        numbers = np.array(cells, dtype=np.float64)
        whole = (np.abs(numbers) < 2**53).all() and not (numbers % 1).any()
        return pd.Series(numbers.astype(np.int64) if whole else numbers)
    if types <= {dt.date, dt.datetime}:
        return pd.Series(cells, dtype="datetime64[us]")
    dtype: Any = "boolean" if types == {bool} else "str" if types <= {str, CellError} else object
    return pd.Series([_plain(cell) for cell in cells], dtype=dtype)
