"""The levels of a column of labels: their names, their order, and the cell that stands for each."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Mask
from advisor.tables.entries import Entries, cell_text
from advisor.tables.numerals import number_text
from advisor.tables.ordering import evident_order
from advisor.tables.raw import RawColumn

_GENOTYPE = re.compile(r"(([a-z])\2)+")  # AA, Aa and aa are three things


@dataclass(frozen=True)
class Labels:
    of_entry: dict[int, str]
    levels: list[str]
    ordered: bool
    cells: dict[str, object]
    respelt: dict[str, str]  # spellings merged into a commoner one


def find_labels(raw: RawColumn, entries: Entries, present: Mask, numeric: bool) -> Labels:
    """`numeric` says that entries which are the same number, such as 1 and 1.0, are one level."""
    commonest_first = sorted(np.flatnonzero(present).tolist(), key=lambda entry: -entries.counts[entry])
    cells = entries.cells.tolist()
    is_number = np.isfinite(entries.numbers) & numeric
    text = {e: number_text(entries.numbers[e]) if is_number[e] else entries.text(e) for e in commonest_first}
    respelt: dict[str, str] = {}
    if value_labels := raw.codebook.value_labels:
        named = {entry: value_labels.get(cells[entry], "").strip() or text[entry] for entry in text}
        uses = Counter(named.values())
        of_entry = {entry: name if uses[name] == 1 else f"{name} ({text[entry]})" for entry, name in named.items()}
    else:
        respelt = _respellings([(text[entry], int(entries.counts[entry])) for entry in text])
        of_entry = {entry: respelt.get(spelling, spelling) for entry, spelling in text.items()}

    entry_of: dict[str, int] = {}
    for entry, level in of_entry.items():
        entry_of.setdefault(level, entry)
    dtype, declared = raw.cells.dtype, raw.codebook.measure == "ordinal"
    own_order = isinstance(dtype, pd.CategoricalDtype) or bool(value_labels)
    if isinstance(dtype, pd.CategoricalDtype):
        position = {cell_text(category): rank for rank, category in enumerate(dtype.categories)}
        levels = sorted(entry_of, key=lambda level: position[cell_text(cells[entry_of[level]])])
        declared = bool(dtype.ordered)
    else:
        rank = np.where(is_number, entries.numbers, np.inf)
        levels = sorted(entry_of, key=lambda level: (rank[entry_of[level]], text[entry_of[level]]))
    evident = evident_order(levels) if 2 < len(levels) <= 30 and not (declared and own_order) else None
    if evident and not (own_order and evident == levels[::-1]):
        levels = evident
    level_cells = {level: cells[entry] for level, entry in entry_of.items()}
    return Labels(of_entry, levels, declared or evident is not None, level_cells, respelt)


def _respellings(spellings: Sequence[tuple[str, int]]) -> dict[str, str]:
    """Spellings that differ only in case, spacing, a full stop or Unicode form take the commonest spelling."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in spellings:
        key = " ".join(unicodedata.normalize("NFKC", spelling).casefold().split()).rstrip(".")
        groups[key][spelling] += count
    if len(groups) == 1 and len(next(iter(groups))) == 1:  # "A" and "a" alone are the two answers
        return {}
    merged: dict[str, str] = {}
    for key, group in groups.items():
        usual, *others = sorted(group, key=lambda spelling: (-group[spelling], spelling))
        if not _GENOTYPE.fullmatch(key):
            merged |= dict.fromkeys(others, usual)
    return merged


def stated_order(name: str, labels: Labels, stated: Sequence[str]) -> list[str]:
    """The user's levels, each matched to one that was found by its name, its letters or its code."""
    aliases = {_key(cell_text(cell)): level for level, cell in labels.cells.items()}
    aliases |= {_key(level): level for level in labels.levels}
    levels = [level if level in labels.cells else aliases.get(_key(level), level) for level in stated]
    if repeated := [level for level, count in Counter(levels).items() if count > 1]:
        raise AdvisorError(f"The levels given for '{name}' repeat {listing(repeated)}. Give each one once.")
    if unlisted := [f"'{level}'" for level in labels.levels if level not in levels]:
        raise AdvisorError(
            f"'{name}' also holds {listing(unlisted)}, which the levels given leave out. "
            "Add each to the levels, or make it a missing code."
        )
    return levels


def _key(level: str) -> str:
    try:
        return number_text(float(level))
    except ValueError:
        return level.strip().casefold()
