"""Drawing a table's own units: rows, persons, clusters, matched sets, or sampling units within strata.

No unit is drawn twice. A duplicate would lend a donor method the very value that was hidden, from a perfect match.
"""

from dataclasses import dataclass, replace

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.tables.column import Column
from advisor.tables.table import Table

FEWEST_CLUSTERS = 40  # below this, a table is made smaller by thinning its clusters and not by dropping more of them


@dataclass(frozen=True, eq=False)
class Drawn:
    table: Table
    rows: Rows  # of the table that it was drawn from, in their order there


def unit_name(table: Table) -> str:
    if table.with_role("psu"):
        return "sampling units" + " within strata" * bool(table.with_role("strata"))
    if table.with_role("cluster"):
        return "matched sets" if table.structure == "case-control" else "clusters"
    person = table.with_role("id")
    return "persons" if person and person.repeats else "rows" + " within strata" * bool(table.with_role("strata"))


def draw(table: Table, share: float, rng: np.random.Generator) -> Drawn:
    """This share of the units in each stratum."""
    strata = _codes(table, table.with_role("strata"), alike=True)
    return _drawn(table, *_some(_units(table, strata), strata, share, rng))


def cut(table: Table, most_rows: int, rng: np.random.Generator) -> Drawn:
    """About so many rows, in the same design."""
    if len(table) <= most_rows:
        return Drawn(table, np.arange(len(table)))
    strata, share = _codes(table, table.with_role("strata"), alike=True), most_rows / len(table)
    units = _units(table, strata)
    if not (table.with_role("psu") or table.with_role("cluster")) or table.structure == "case-control":
        return _drawn(table, *_some(units, strata, share, rng))
    kept, stands_for = _some(units, strata, max(share, FEWEST_CLUSTERS / (units.max() + 1)), rng)
    members = _within(units, _codes(table, table.with_role("id")))
    also_kept, more = _some(members, units, most_rows / kept.sum(), rng)
    return _drawn(table, kept & also_kept, stands_for * more)


def _codes(table: Table, column: Column | None, alike: bool = False) -> Rows:
    if column is None:
        return np.zeros(len(table), dtype=np.intp) if alike else np.arange(len(table))
    return np.unique(column.values, return_inverse=True)[1]


def _within(outer: Rows, inner: Rows) -> Rows:
    """Sampling units are often numbered afresh in each stratum."""
    return np.unique(outer * (inner.max() + 1) + inner, return_inverse=True)[1]


def _units(table: Table, strata: Rows) -> Rows:
    return _within(strata, _codes(table, table.with_role("psu") or table.grouping))


def _some(units: Rows, strata: Rows, share: float, rng: np.random.Generator) -> tuple[Mask, Floats]:
    """Which rows are kept, and how many each stands for. A stratum keeps two units, which its variance needs."""
    stratum = np.empty(units.max() + 1, dtype=np.intp)
    stratum[units] = strata
    sizes = np.bincount(stratum)
    wanted = np.minimum(np.maximum(np.rint(share * sizes), 2), sizes)
    order = np.lexsort((rng.random(len(stratum)), stratum))
    place = np.empty(len(stratum), dtype=np.intp)
    place[order] = np.arange(len(stratum)) - np.repeat(sizes.cumsum() - sizes, sizes)
    return (place < wanted[stratum])[units], (sizes / wanted)[strata]


def _drawn(table: Table, kept: Mask, stands_for: Floats) -> Drawn:
    rows = np.flatnonzero(kept)
    # `replace` lets go of the column that the rows came from, which would otherwise travel to every worker.
    columns = (
        replace(column, values=column.values * stands_for[rows]) if column.role == "weight" else replace(column)
        for column in table.take(rows)
    )
    return Drawn(table.with_columns(columns), rows)
