"""A second table, read in the terms of the first and joined to it on key columns."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from advisor.methods.task import Task
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.classes import crossed, numbered
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.specs.setup import ColumnSetup, Kind, Setup, Source
from advisor.tables import reading
from advisor.tables.column import Column
from advisor.tables.completing import as_objects
from advisor.tables.entries import cell_text


class Records:
    def __init__(self, task: Task, keys_needed: bool) -> None:
        path, table = task.options["table"], task.table
        if not path:
            raise AdvisorError(
                "This method takes values from a second table. Give its file in the option 'table', and the columns "
                "that match its rows to yours in 'keys', as in --option table=records.csv --option keys=id. "
                "If there is no such file, answer that no values can be looked up, and use the method mice."
            )
        other = reading.read(Source(path=path, sheet=task.options["sheet"]))
        self.name = Path(path).name
        shared = [column for column in table if column.name in other]
        self.keys = [table[name] for name in task.options["keys"] or ()]
        if absent := [key.name for key in self.keys if key.name not in other]:
            raise AdvisorError(
                f"{self.name} has no column {listing(absent)}. Its columns are {listing(other.names, 12)}."
            )
        if keys_needed and not self.keys:
            self.keys = [c for c in shared if c.kind == "identifier" or c.role in ("id", "time")]
            if not any(key.role != "time" for key in self.keys):
                raise AdvisorError(
                    f"{self.name} shares no identifier with your table. Name the columns that match its rows to yours "
                    "in the option 'keys'."
                )
        self.targets = [c for c in shared if c.modelled and len(c.missing_rows) and c not in self.keys]
        if not self.targets:
            raise AdvisorError(
                f"Apart from the keys, {self.name} has no column named like one of yours that has holes. "
                f"Its columns are {listing(other.names, 12)}."
            )
        setups = {column.name: _setup_like(column, table.setup) for column in (*self.keys, *self.targets)}
        self._other = reading.configure(other, Setup(only=tuple(setups), columns=setups))
        self.ours, self.theirs = self._join(len(table))

    def values(self, column: Column) -> Floats:
        """The second table's values of one of our columns, in our codes."""
        theirs = self._other[column.name]
        values = self._translated(column)
        illegal = theirs.known & np.isnan(values)
        if column.categorical:
            illegal |= theirs.known & ~np.isin(values, column.points)
        elif column.kind == "count":
            illegal |= (values < 0) | (values % 1 > 0)
        illegal &= np.isin(self.theirs, self.ours[column.missing_rows]) & (self.theirs >= 0)
        if illegal.any():
            cells = dict.fromkeys(map(cell_text, theirs.cells[illegal]))
            raise AdvisorError(
                f"In {self.name}, {column.name} holds {listing(cells)}, which your {column.kind} column cannot. "
                "Spell the values alike in both tables, or correct the column's kind or levels."
            )
        return values

    def events(self, fills: dict[str, Floats]) -> Iterator[Event]:
        matched = f", matched on {listing(key.name for key in self.keys)}" if self.keys else ""
        yield Event(f"Values came from {self.name} (SHA-256 {(self._other.source.sha256 or '')[:12]}){matched}.")
        if partial := [name for name, fill in fills.items() if np.isnan(fill).any()]:
            message = (
                f"{self.name} could not fill every hole in {listing(partial)}, so the estimates leave those rows out "
                "and may be biased. Bring the completed table back for advice on what is still missing."
            )
            yield Event(message, serious=True)
        for column in self.targets:
            observed, fill = column.values[column.known], fills[column.name]
            if column.coded or not len(observed) or not (span := np.ptp(observed)):
                continue
            if len(far := np.unique(fill[(fill < observed.min() - span) | (fill > observed.max() + span)])):
                message = (
                    f"{self.name} gave {column.name} values far outside those observed: "
                    f"{listing((f'{value:g}' for value in far), 4)}. Check its units and its codes for missing."
                )
                yield Event(message, serious=True)

    def _join(self, rows: int) -> tuple[Rows, Rows]:
        """A number for each combination of keys, in our rows and in theirs; -1 where a key is blank."""
        numbers = np.zeros(rows + len(self._other), dtype=np.intp)
        blank = numbers > 0
        for key in self.keys:
            values = np.concatenate([key.values, self._translated(key)])
            numbers, blank = crossed(numbers, numbered(values)), blank | np.isnan(values)
        numbers[blank] = -1
        ours, theirs = numbers[:rows], numbers[rows:]
        if not np.isin(ours, theirs[theirs >= 0]).any():
            raise AdvisorError(
                f"No row of {self.name} matches any of yours on {listing(key.name for key in self.keys)}. "
                "Check that both tables write the keys alike, with the same leading zeros."
            )
        return ours, theirs

    def _translated(self, column: Column) -> Floats:
        theirs = self._other[column.name]
        if _kind_to_read(column) != "text":
            return theirs.values
        fold = str.casefold if column.coded else str
        ours = {fold(text): value for text, value in zip(_texts(column), column.values, strict=True) if value == value}
        ours |= {fold(level): point for level, point in zip(column.levels, column.points, strict=True)}
        labels = {cell_text(code): label for code, label in theirs.codebook.value_labels.items()}
        values = [ours.get(fold(labels.get(text, text)), np.nan) for text in _texts(theirs)]
        return np.where(theirs.known, values, np.nan)


def _kind_to_read(column: Column) -> Kind:
    if column.coded or column.kind in ("identifier", "text"):
        return "text"
    return "date" if column.kind == "date" else "continuous"


def _setup_like(column: Column, setup: Setup) -> ColumnSetup:
    """Whatever stands for no value in our column does so in theirs."""
    own = setup.of(column.name)
    codes = (*setup.missing_codes, *own.missing_codes, *own.not_applicable_codes, *column.reasons)
    return ColumnSetup(kind=_kind_to_read(column), missing_codes=codes)


def _texts(column: Column) -> list[str]:
    return ["" if cell is None else cell_text(cell).strip() for cell in as_objects(column.cells)]
