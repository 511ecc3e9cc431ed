"""An Excel workbook: the data, and a second sheet for any labels."""

import datetime as dt
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Column
from advisor.tables.completing import Block, as_objects
from advisor.tables.entries import cell_text, is_number

MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
_LONGEST_TEXT = 32_767
_LARGEST_WHOLE_NUMBER = 10**15  # Excel keeps 15 digits
_ROWS_AT_ONCE = 10_000


def check_fits(rows: int, columns: int) -> None:
    if rows >= MAX_ROWS or columns > MAX_COLUMNS:
        raise AdvisorError(
            f"{rows:,} rows of {columns:,} columns do not fit in an Excel sheet, which holds {MAX_ROWS - 1:,} rows of "
            f"{MAX_COLUMNS:,}. Write .csv or .parquet."
        )


def write_excel(blocks: Iterable[Block], columns: Mapping[str, Column], path: Path) -> list[str]:
    try:
        with xlsxwriter.Workbook(path, {"constant_memory": True, "remove_timezone": True, "use_zip64": True}) as book:
            sheet = _Sheet(book, "Data")
            for block in blocks:
                if not sheet.rows:
                    sheet.append(block)
                for start in range(0, len(next(iter(block.values()))), _ROWS_AT_ONCE):
                    parts = (cells.iloc[start : start + _ROWS_AT_ONCE] for cells in block.values())
                    for row in zip(*map(as_objects, parts), strict=True):
                        sheet.append(row)
            _add_labels(book, columns)
    except FileCreateError as error:
        raise OSError(str(error)) from None
    cut = [list(block)[place] for place in sorted(sheet.cut)]
    return [f"Text in {listing(cut)} was cut at Excel's limit of {_LONGEST_TEXT:,} characters."] if cut else []


def _add_labels(book: Any, columns: Mapping[str, Column]) -> None:
    rows: list[tuple[object, ...]] = []
    for name, column in columns.items():
        rows += [(name, None, column.label)] if column.label else []
        rows += [(name, value, label) for value, label in column.codebook.value_labels.items()]
    if rows:
        sheet = _Sheet(book, "Labels")
        for row in (("column", "value", "label"), *rows):
            sheet.append(row)


class _Sheet:
    def __init__(self, book: Any, name: str) -> None:
        self.sheet = book.add_worksheet(name)
        self.sheet.freeze_panes(1, 0)
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.rows = 0
        self.cut: set[int] = set()
        self.widened: set[int] = set()

    def append(self, cells: Iterable[Any]) -> None:
        """Each type has its own call, because the general one turns text that starts with = into a formula."""
        sheet, row = self.sheet, self.rows
        for place, cell in enumerate(cells):
            if cell is None:
                continue
            if _fits_as_number(cell):
                sheet.write_number(row, place, cell)
            elif isinstance(cell, bool):
                sheet.write_boolean(row, place, cell)
            elif isinstance(cell, dt.date) and cell.year > 1900:
                timed = isinstance(cell, dt.datetime) and cell.time() != dt.time()
                sheet.write_datetime(row, place, cell, self.moment if timed else self.day)
                if place not in self.widened:  # a date too wide for its column shows as ####
                    self.widened.add(place)
                    sheet.set_column(place, place, 19)
            elif sheet.write_string(row, place, cell_text(cell)):
                self.cut.add(place)
        self.rows += 1


def _fits_as_number(cell: Any) -> bool:
    if isinstance(cell, float):
        return math.isfinite(cell)
    return is_number(cell) and abs(cell) < _LARGEST_WHOLE_NUMBER
