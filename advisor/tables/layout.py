"""Finding the table in a grid of cells: titles above it, extra header rows, and totals or notes below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.absence import ERROR_CELLS, MARKERS
from advisor.tables.raw import Decimal, Raw, RawColumn, distinct_names

Grid = Sequence[Sequence[str]]
SAMPLE_ROWS = 200
_LOOK_AHEAD = 30
_NUMBER = re.compile(r"[-+−<>$€£]?\s?[.,]?\d[\d.,:/ -]*([eE][-+]?\d+)?\s?[%€]?")  # dates and times too
_NO_ANSWER = re.compile(
    rf"{MARKERS}|{ERROR_CELLS}|\W+|[<>].*"
    r"|(?i:-?inf|refused|missing|unknown|none|absent|bdl|n\.?d\.?|(not|no|don.?t) .*)"
)
_SUMMARY = re.compile(r"(grand )?totals?:?|sum|mean|average|median|sd|std\.? ?dev\.?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(sources?|notes?)\s*:|\*+\s*\w|#\s|```", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # empty where a column has none
    labels: list[str]
    first_data_row: int
    notes: list[str]


def find_layout(rows: Grid, what: str) -> Layout:
    """`rows` are the first of the grid, as text."""
    width = max(map(len, rows), default=0)
    grid = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
    top = next((place for place in range(len(grid)) if not _above_table(grid, place)), None)
    if top is None:
        raise AdvisorError(f"{what} is empty. Check that it was saved or exported completely.")
    names, labels, notes = grid[top], [""] * width, []
    if skipped := [row for row in grid[:top] if any(row)]:
        first = next(filter(None, skipped[0]))
        notes.append(f"Skipped {counted(len(skipped), 'line')} above the column names, starting with '{first[:60]}'.")
    start = top + 1
    while start < min(top + 4, len(grid)) and _describes_columns(grid[start:]):
        row, named = grid[start], list(filter(None, names))
        start += 1
        if len(set(named)) < len(named) or sum(map(bool, row)) > len(named):  # the upper row names groups
            names = _under_groups(names, row)
        elif not any(labels) and not _is_import_ids(row):
            labels = row
    if start > top + 1:
        notes.append(f"Took {counted(start - top - 1, 'row')} under the first row of names as headings, not as data.")
    _require_names(names, grid[start:], what)
    named_width = max(place for place, name in enumerate(names, start=1) if name)
    width = max(len(rows[top]), named_width)
    return Layout(names[:width], labels[:width], start, notes)


def _above_table(grid: Grid, place: int) -> bool:
    row, later = grid[place], grid[place + 1 : place + _LOOK_AHEAD]
    filled, counts = sum(map(bool, row)), [sum(map(bool, other)) for other in later]
    if not filled:
        return True
    fullest = max(counts, default=0)
    if filled >= fullest or (not row[0] and all(row[1:fullest])):  # pandas and R leave the first name empty
        return False
    before_table = counts[: counts.index(fullest)]
    return filled <= fullest / 2 or 0 in before_table or row[0].endswith(":") or row[0].startswith("#")


def _is_import_ids(row: Sequence[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in row)


def _numeric_columns(body: Grid) -> list[int]:
    found = []
    for place, column in enumerate(zip(*body[:_LOOK_AHEAD], strict=True)):
        cells = [cell for cell in column if cell and not _NO_ANSWER.fullmatch(cell)]
        if sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells) / 2:
            found.append(place)
    return found


def _describes_columns(rows: Grid) -> bool:
    """Whether the first row holds units or questions: wording above numbers that never comes again."""
    row, body = rows[0], rows[1:]
    if any(map(_is_import_ids, rows[:2])):  # Qualtrics
        return True
    if any(_NUMBER.fullmatch(cell) for cell in row):
        return False
    if any(cell and cell == other[place] for other in body for place, cell in enumerate(row)):
        return False
    numeric = _numeric_columns(body)
    wording = [row[place] for place in numeric if row[place] and not _NO_ANSWER.fullmatch(row[place])]
    if len(set(wording)) == 1 and len(wording[0]) > 5 and wording[0].isalpha():  # "pending" across a row is an answer
        return False
    return len(wording) >= max(2, len(numeric) / 3) or any(re.fullmatch(r"[(\[]\D.*[)\]]", cell) for cell in wording)


def _under_groups(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    joined, group = [], ""
    for above, name in zip(groups, names, strict=True):
        group = above or group
        joined.append(f"{group} {name}".strip() if name and names.count(name) > 1 else name or above)
    return joined


def _require_names(names: Sequence[str], body: Grid, what: str) -> None:
    """Numbers over every column of numbers are data, unless they count up as years or item numbers do."""
    above = [names[place] for place in _numeric_columns(body) if names[place]]
    if not above or not all(map(_NUMBER.fullmatch, above)):
        return
    if all(name.isascii() and name.isdigit() for name in above):
        numbers = [int(name) for name in above]
        steps = {after - before for before, after in pairwise(numbers)}
        years = all(1900 <= number <= 2100 for number in numbers) and all(step > 0 for step in steps)
        if years or steps == {1} or numbers == [0] or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0):
            return
    raise AdvisorError(
        f"{what} seems to have no column names: its first row holds {listing(above, 4)}. "
        "Add a row of names at the top or, if these are the names, start each with a letter."
    )


def assemble(layout: Layout, body: Sequence["pd.Series[Any]"], what: str, decimal: Decimal = "likely point") -> Raw:
    """Name the columns, leaving out margins that have neither a name nor a value, and any footer."""
    width = len(body)
    headings = zip(_padded(layout.names, width), _padded(layout.labels, width), body, strict=True)
    kept = [(name, label, cells) for name, label, cells in headings if name or cells.notna().any()]
    rows, footer = _without_footer([cells for _, _, cells in kept])
    if not rows:
        raise AdvisorError(f"{what} has column names and no rows. Check that it was saved or exported completely.")
    names, notes = distinct_names([name for name, _, _ in kept])
    columns = {name: RawColumn(cells.iloc[:rows], label) for name, (_, label, cells) in zip(names, kept, strict=True)}
    return Raw(columns, (*layout.notes, *notes, *footer), decimal)


def _padded(texts: list[str], width: int) -> list[str]:
    return (texts + [""] * width)[:width]


def _without_footer(body: Sequence["pd.Series[Any]"]) -> tuple[int, list[str]]:
    """How many rows are data. A row of totals, left in, would pass for one very large observation."""
    first, rows, dropped = body[0], len(body[0]), list[str]()
    if len(body) < 2:
        return rows, []
    start = max(rows - 10, 0)
    filled = np.sum([cells.iloc[start:].notna().to_numpy() for cells in body], axis=0)
    for row in range(rows - 1, start, -1):
        if not filled[row - start]:
            if dropped:
                rows = row
            continue
        cell = first.iloc[row]
        text = cell.strip() if isinstance(cell, str) else ""
        is_note = filled[row - start] == 1 and _FOOTNOTE.match(text)
        if not (is_note or (_SUMMARY.fullmatch(text) and (first == cell).sum() == 1)):
            break
        rows = row
        dropped.append(f"'{text[:40]}'")
    if not dropped:
        return rows, []
    return rows, [f"Left out as totals or notes: the last rows, which start with {listing(dropped[::-1])}."]
