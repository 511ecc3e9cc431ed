"""A column of ranges beside the number that it brackets, as when those who refuse an amount name its range."""

from dataclasses import replace

import numpy as np

from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.skips import Region
from advisor.missingness.findings.words import interval_of
from advisor.models.expressions import Expression
from advisor.specs.errors import counted
from advisor.tables.column import Column, Floats
from advisor.tables.relations import Rule
from advisor.tables.table import Table


def find_bands(table: Table, inquiry: Inquiry) -> Table:
    """The range limits the number's fills, and the number settles the range (Scheffer 3.3.3)."""
    settings = inquiry.settings
    numbers = [c.name for c in table.modelled if not c.categorical and len(c.tally[0]) > 1]
    for band in (column for column in table.modelled if column.coded and column.kind == "ordinal"):
        if not all(any(map(str.isdigit, level)) for level in band.levels):
            continue
        for number in (table[name] for name in numbers):
            if not (len(band.missing_rows) or len(number.missing_rows)) or (limits := _limits(band, number)) is None:
                continue
            both, alone = band.known & number.known, int(band.known[number.missing_rows].sum())
            agreeing = _agreeing(band, number, limits)
            if agreeing >= max(settings.identity_rows, settings.identity_share * both.sum()):
                evidence = (
                    f"{number.name} lies in the range that {band.name} names in {agreeing:,} of {both.sum():,} rows."
                )
            elif not both.any() and alone >= settings.fewest_observed and len(set(_band_of(number, limits))) > 1:
                evidence = f"{band.name} names a range only where {number.name} is blank ({counted(alone, 'row')})."
            else:
                continue
            names, settled = (band.name, number.name), bool(0 < agreeing == both.sum())
            if inquiry.ask("band", "interval", names, evidence, about=band.name, settled=settled) == "yes":
                table = _linked(table, band, number, limits)
            break
    return table


def _limits(band: Column, number: Column) -> Floats | None:
    """Each level's least and greatest value. The data decide which level owns an end that two of them share."""
    ranges = [interval_of(level, number) for level in band.levels]
    if None in ranges or not (np.diff((ends := np.array(ranges, dtype=np.float64))[:, 0]) > 0).all():
        return None
    from_below, from_above = ends.copy(), ends.copy()
    from_below[:-1, 1] = np.ceil(ends[1:, 0]) - 1 if number.whole else np.nextafter(ends[1:, 0], -np.inf)
    from_above[1:, 0] = np.floor(ends[:-1, 1]) + 1 if number.whole else np.nextafter(ends[:-1, 1], np.inf)
    return max(from_below, from_above, key=lambda limits: _agreeing(band, number, limits))


def _band_of(number: Column, limits: Floats) -> list[int]:
    return list(limits[1:, 0].searchsorted(number.tally[0], side="right"))


def _agreeing(band: Column, number: Column, limits: Floats) -> int:
    low, high = limits[band.values[band.known].astype(np.intp)].T
    return int(((number.values[band.known] >= low) & (number.values[band.known] <= high)).sum())


def _linked(table: Table, band: Column, number: Column, limits: Floats) -> Table:
    intervals = np.full((len(table), 2), np.nan) if number.intervals is None else number.intervals.copy()
    rows = number.missing_rows[band.known[number.missing_rows] & ~number.answered[number.missing_rows]]
    intervals[rows] = limits[band.values[rows].astype(np.intp)]
    rules = tuple(
        Rule(band.name, Expression.read(str(place), ()), Region(f"{number.name} is {level}", (number.name,), *ends))
        for place, (level, ends) in enumerate(zip(band.levels, limits.tolist(), strict=True))
    )
    return table.with_columns([replace(number, intervals=intervals)]).relating(rules=rules)
