"""A table as its reader found it, before any column is given a kind."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from advisor.specs.errors import listing

# What the rest of a file says about its decimal mark. "likely point" is for a file that shows none.
Decimal = Literal["point", "comma", "likely point", "unknown"]


@dataclass(frozen=True)
class Codebook:
    """What an SPSS, Stata or SAS file says about a variable."""

    value_labels: Mapping[float | str, str] = field(default_factory=dict)
    missing_ranges: tuple[tuple[Any, Any], ...] = ()  # SPSS: lowest and highest, equal for a single code
    missing_tags: tuple[str, ...] = ()  # Stata and SAS: the letters of .a to .z
    measure: str = ""
    display_format: str = ""  # SPSS only

    def declares_missing(self, cell: object) -> bool:
        return cell in self.missing_tags or any(
            isinstance(cell, str) == isinstance(low, str) and low <= cell <= high for low, high in self.missing_ranges
        )


@dataclass(frozen=True, eq=False)
class RawColumn:
    cells: "pd.Series[Any]"
    label: str = ""
    codebook: Codebook = field(default_factory=Codebook)


@dataclass(frozen=True, eq=False)
class Raw:
    columns: Mapping[str, RawColumn]
    notes: tuple[str, ...] = ()
    decimal: Decimal = "likely point"
    header: "pd.Index[Any] | None" = None  # a caller's own column index; None for a file
    index_column: str | None = None  # the column that stands for a caller's index of dates


def distinct_names(header: Sequence[Hashable]) -> tuple[list[str], list[str]]:
    """A name of its own for every column, and notes on those that had none or shared one."""
    given = ["_".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in header]
    taken, names = set(given), dict[str, None]()
    for position, name in enumerate(given, start=1):
        if not name or name in names:
            name = unused_name(name or f"column_{position}", taken)
            taken.add(name)
        names[name] = None
    made = [new for new, old in zip(names, given, strict=True) if new != old]
    return list(names), [f"Columns with no name, or a repeated one, are called {listing(made)}."] if made else []


def unused_name(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}_{number}"
    return name
