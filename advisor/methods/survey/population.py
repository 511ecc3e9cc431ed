"""Known counts or shares of the population, read from a file and matched to the table's categories."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.setup import ColumnSetup, Setup, Source
from advisor.tables import reading
from advisor.tables.completing import as_objects
from advisor.tables.entries import cell_text
from advisor.tables.table import Table

ROUNDING = 0.011  # published margins seldom add up exactly
LAYOUT = (
    "Give it a column for each grouping, named as in your table, and one column of counts, with a row for each "
    "group; or three columns: the grouping's name, the group, and its count."
)


@dataclass(frozen=True, eq=False)
class Margin:
    """The population's groups by one column, or by several crossed."""

    names: tuple[str, ...]
    labels: tuple[str, ...]
    keys: Floats  # (groups, columns), as the table holds them
    counts: Floats

    def groups(self, table: Table, used: Mask) -> Rows:
        """Each row's group. Every row used must have one, and every group such a row."""
        values = np.column_stack([table[name].values for name in self.names])
        for name in self.names:
            if blanks := int((used & ~table[name].known).sum()):
                raise AdvisorError(
                    f"{name} is blank for {counted(blanks, 'respondent')}, so they cannot be matched to the "
                    "population. Leave it out of the population's file, or fill it in first."
                )
        groups = np.full(len(table), -1)
        for number, key in enumerate(self.keys):
            groups[(values == key).all(axis=1)] = number
        if len(lost := np.flatnonzero(used & (groups < 0))):
            shown = _label(self.names, [cell_text(table[name].cells.iloc[lost[0]]) for name in self.names])
            raise AdvisorError(f"The population's file has no count above zero for {shown}, which respondents have.")
        if len(empty := np.flatnonzero(np.bincount(groups[used], minlength=len(self.keys)) == 0)):
            raise AdvisorError(
                f"No respondent has {self.labels[empty[0]]}, so nobody can stand for that part of the population. "
                "Merge it with a similar group in both files."
            )
        return groups.clip(0)

    def by(self, position: int) -> "Margin":
        keys, first, which = np.unique(self.keys[:, position], return_index=True, return_inverse=True)
        labels = tuple(self.labels[row].split("; ")[position] for row in first)
        return Margin(
            (self.names[position],), labels, keys[:, None], np.bincount(which, self.counts).astype(np.float64)
        )


@dataclass(frozen=True)
class Population:
    name: str
    sha256: str
    margins: tuple[Margin, ...]
    shares: bool  # the file gives the population's make-up and not its size

    @classmethod
    def read(cls, path: str, table: Table) -> "Population":
        other, name = reading.read(Source(path=path)), Path(path).name
        margins = [_margin(name, table, *part) for part in _parts(name, other, table)]
        sums = np.array([margin.counts.sum() for margin in margins])
        if np.ptp(sums) > ROUNDING * sums[0]:
            shown = listing(f"{total:,.6g} by {listing(m.names)}" for m, total in zip(margins, sums, strict=True))
            raise AdvisorError(f"The counts in {name} add up to different populations: {shown}.")
        shares = any(abs(sums[0] / whole - 1) < ROUNDING for whole in (1, 100))
        size = 1.0 if shares else sums[0]
        scaled = (replace(margin, counts=margin.counts * size / margin.counts.sum()) for margin in margins)
        return cls(name, other.source.sha256 or "", tuple(scaled), shares)

    def separated(self) -> "Population":
        """With each column's margin on its own, for raking."""
        singles = {n: margin.by(place) for margin in self.margins for place, n in enumerate(margin.names)}
        return replace(self, margins=tuple(singles.values()))


def _parts(file: str, other: Table, table: Table) -> Iterator[tuple[tuple[str, ...], list[list[str]], Floats]]:
    """Each margin's columns, groups and counts. The cells that a row fills say to which margin it belongs."""
    shared = [name for name in other.names if name in table and table[name].role != "weight"]
    rest = [name for name in other.names if name not in shared]
    if len(rest) != (1 if shared else 3):
        raise AdvisorError(f"Cannot tell the groups from the counts in {file} ({listing(other.names, 8)}). {LAYOUT}")
    kinds = {name: ColumnSetup(kind="continuous" if name == rest[-1] else "text") for name in other.names}
    other = reading.configure(other, Setup(columns=kinds))
    texts = {c.name: ["" if cell is None else cell_text(cell).strip() for cell in as_objects(c.cells)] for c in other}
    if shared:
        rows = [{name: texts[name][row] for name in shared if texts[name][row]} for row in range(len(other))]
    else:
        rows = [{table[n].name: text} if n else {} for n, text in zip(texts[rest[0]], texts[rest[1]], strict=True)]
    counts = other[rest[-1]].values
    if not any(rows) or not (counts[[bool(row) for row in rows]] >= 0).all() or not (counts > 0).any():
        raise AdvisorError(f"In {file}, {rest[-1]} must hold a count or a share for every group. {LAYOUT}")
    for names in dict.fromkeys(tuple(row) for row in rows if row):
        own = [place for place, row in enumerate(rows) if tuple(row) == names and counts[place] > 0]
        yield names, [list(rows[place].values()) for place in own], counts[own]


def _margin(file: str, table: Table, names: tuple[str, ...], groups: list[list[str]], counts: Floats) -> Margin:
    spellings = [_spellings(table, name) for name in names]
    keys = np.empty((len(groups), len(names)))
    for row, group in enumerate(groups):
        for place, text in enumerate(group):
            if text.casefold() not in spellings[place]:
                raise AdvisorError(
                    f"{file} has {names[place]} = {text}, which your table does not. Spell the groups alike in both, "
                    "leave out rows of totals, and merge any group that was not sampled with a similar one."
                )
            keys[row, place] = spellings[place][text.casefold()]
    if len(np.unique(keys, axis=0)) < len(keys):
        raise AdvisorError(f"{file} gives a group of {listing(names)} more than once.")
    return Margin(names, tuple(_label(names, group) for group in groups), keys, counts)


def _spellings(table: Table, name: str) -> dict[str, float]:
    """A group may be written as its label or as it is in the cells."""
    column = table[name]
    rows = np.flatnonzero(column.known)
    values, first = np.unique(column.values[rows], return_index=True)
    texts = [*map(cell_text, column.cells.iloc[rows[first]]), *column.levels]
    return {text.strip().casefold(): value for text, value in zip(texts, [*values, *column.points], strict=True)}


def _label(names: tuple[str, ...], group: list[str]) -> str:
    return "; ".join(f"{name} = {text}" for name, text in zip(names, group, strict=True))
