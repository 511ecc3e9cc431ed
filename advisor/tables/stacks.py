"""Files that hold several imputed copies of one table, as R, SPSS, SAS and Stata write them."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import MODELLED, Column, Floats, Rows, Status
from advisor.tables.raw import Raw
from advisor.tables.reading import configure
from advisor.tables.table import Table

# The column that numbers the copies, the one that numbers the rows within a copy, and who writes them.
_LONG = {
    ".imp": (".id", "R"),
    "imputation_": ("row_", "SPSS"),
    "_imputation_": ("", "SAS"),
    "_mi_m": ("_mi_id", "Stata"),
    "mi_m": ("mi_id", "Stata"),
    "_mj": ("_mi", "Stata"),
}
_WIDE = re.compile(r"_([1-9]\d*)_(.+)")
_STATA_FLAG = "_mi_miss"


@dataclass(frozen=True)
class Stack:
    table: Table  # one copy, with a hole wherever the copies differ from the original or from each other
    fills: Mapping[str, Floats]  # by column: (copies, missing cells)
    m: int
    layout: str
    original: Table | None  # the table before imputation, if the file holds it


def unstack(table: Table) -> Stack | None:
    """None for an ordinary table. The copies are typed together, so that they all share their kinds and levels."""
    if (raw := table.raw) is None:
        return None
    names = {name.casefold(): name for name in raw.columns}
    if counter := copy_counter((name, column.cells) for name, column in raw.columns.items()):
        row_name, program = _LONG[counter.casefold()]
        row = names.get(row_name)
        layout = f"{program}'s long layout, numbered by {counter}"
        # R writes a blank as NA, among labels too, where the reader would otherwise take it for an answer.
        setup = table.setup.but(missing_codes=(*table.setup.missing_codes, *["NA"] * (program == "R")))
        stacked = configure(table, setup).without([counter, row or "", _STATA_FLAG])
        rows, has_original = _long_rows(raw, counter, row, partial_copies=program == "Stata")
    elif copies := _wide_copies(raw):
        layout, size, has_original = "Stata's wide layout", len(raw.columns[next(iter(raw.columns))].cells), True
        stacked = configure(replace(table, raw=_lengthened(raw, copies), typed={}), table.setup)
        rows = np.arange(len(stacked)).reshape(-1, size)
    else:
        return None
    if (m := len(rows) - has_original) < 2:
        raise AdvisorError(
            f"The file is in {layout}, and holds the original table and one imputed copy. Pooling needs at least two "
            "copies, and one alone would pass its guesses off as measurements."
        )
    kept = [column for column in stacked if not _counts_lines(column)]
    if not kept:
        raise AdvisorError(f"The file is in {layout}, and has no other columns.")
    parts = [_split(column, rows, has_original) for column in kept]
    note = f"The file holds {m} imputed copies of {counted(rows.shape[1], 'row')}, in {layout}."
    single = replace(table, columns=tuple(column for column, _ in parts), notes=(*stacked.notes, note))
    original = (
        single.with_columns(c.with_cells(c.missing_rows, Status.MISSING) for c in single) if has_original else None
    )
    return Stack(single, {c.name: fills for c, fills in parts if fills.size}, m, layout, original)


def copy_counter(columns: "Iterable[tuple[Hashable, pd.Series[Any]]]") -> str | None:
    """The column that numbers the copies, if there are several, one under another."""
    varying = {str(n).casefold(): str(n) for n, cells in columns if str(n).casefold() in _LONG and cells.nunique() > 1}
    return next((varying[key] for key in _LONG if key in varying), None)


def _long_rows(raw: Raw, counter: str, row: str | None, partial_copies: bool) -> tuple[Rows, bool]:
    """For each copy, the original first if it is there, the line of the file that holds each row."""
    numbers = pd.to_numeric(raw.columns[counter].cells, errors="coerce").to_numpy(np.float64, na_value=np.nan)
    if not ((numbers >= 0) & (numbers == np.rint(numbers))).all():
        raise AdvisorError(f"{counter} numbers the imputed copies, so it must be a whole number from 0 in every row.")
    labels, sizes = np.unique(numbers, return_counts=True)
    copies = np.split(np.argsort(numbers, kind="stable"), sizes.cumsum()[:-1])
    ids = pd.factorize(raw.columns[row].cells)[0] if row else np.zeros(0, dtype=np.intp)
    if row and (ids < 0).any():
        raise AdvisorError(f"{row} says which row of the table each line is, so it cannot be blank.")
    # Stata's style mlong repeats only the incomplete rows, the same ones in each copy.
    partial = partial_copies and bool(row) and labels[0] == 0
    lines = np.tile(copies[0], (len(copies), 1))
    position = np.full(ids.max(initial=0) + 1, -1)
    position[ids[copies[0]] if row else []] = np.arange(sizes[0] * bool(row))
    for place, (label, own) in enumerate(zip(labels, copies, strict=True)):
        model = int(partial and place > 0)
        if row and len(np.unique(ids[own])) < len(own):
            raise AdvisorError(f"{row} repeats within copy {label:g}, so the copies' rows cannot be matched.")
        strange = row and ((position[ids[own]] < 0).any() or not np.isin(ids[own], ids[copies[model]]).all())
        if strange or len(own) != sizes[model]:
            raise AdvisorError(
                f"Copy {label:g} ({counted(len(own), 'row')}) does not hold the same rows as copy {labels[model]:g} "
                f"({sizes[model]:,}). Every copy must, so export them again before any rows are filtered out."
            )
        lines[place, position[ids[own]] if row else slice(None)] = own
    return lines, bool(labels[0] == 0)


def _wide_copies(raw: Raw) -> list[dict[str, str]]:
    """For each copy, the columns that stand in for the original ones: _1_bmi for bmi."""
    copies: dict[int, dict[str, str]] = {}
    for found in filter(None, map(_WIDE.fullmatch, raw.columns)):
        if found[2] in raw.columns:
            copies.setdefault(int(found[1]), {})[found[2]] = found[0]
    if len(copies) < 2 and _STATA_FLAG not in raw.columns:
        return []
    everything = {name for copy in copies.values() for name in copy}
    if absent := [f"_{number}_{name}" for number, copy in copies.items() for name in sorted(everything - copy.keys())]:
        raise AdvisorError(f"The file is in Stata's wide layout, but lacks {listing(absent)}.")
    return [copies[number] for number in sorted(copies)]


def _lengthened(raw: Raw, copies: list[dict[str, str]]) -> Raw:
    def parts(name: str) -> "Iterator[pd.Series]":
        return (raw.columns[copy.get(name, name)].cells for copy in [{}, *copies])

    gone = {_STATA_FLAG, *(name for copy in copies for name in copy.values())}
    kept = {name: column for name, column in raw.columns.items() if name not in gone}
    return replace(raw, columns={n: replace(c, cells=pd.concat(parts(n), ignore_index=True)) for n, c in kept.items()})


def _counts_lines(column: Column) -> bool:
    """As the row names that R's write.csv puts first do."""
    return bool(np.array_equal(column.values - column.values[0], np.arange(len(column.values))))


def _split(column: Column, rows: Rows, has_original: bool) -> tuple[Column, Floats]:
    first, values = column.take(rows[0]), column.values[rows]
    varies = ~((values == values[0]) | (np.isnan(values) & np.isnan(values[0]))).all(axis=0)
    if column.kind not in MODELLED and column.role in ("use", "carry"):
        return first, np.empty(0)
    # A column made after imputation, such as a standardised score, can differ everywhere. It keeps the first copy's
    # values under its holes, or it would seem to have no values, or fewer categories than it has.
    steady, under = first.values[first.known & ~varies], values[int(has_original), varies]
    if len(steady) and (not column.coded or np.isin(under[~np.isnan(under)], steady).all()):
        under = np.full(len(under), np.nan)
    first = first.with_cells(varies, Status.MISSING, under)
    return first, values[int(has_original) :, first.missing_rows] if varies.any() else np.empty(0)
