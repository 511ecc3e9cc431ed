"""The steps that a column of times lies on, and the seasons that go with them."""

from dataclasses import dataclass, replace

import numpy as np

from advisor.numerics.arrays import Floats, Rows
from advisor.tables.column import Column
from advisor.tables.table import Table

_REGULAR = 0.4  # the share of a calendar's steps that are the commonest step
_SLACK = 0.05  # of a step: clocks drift, and decimal years are rounded
_LONGEST = 10  # times the rows of the table
_YEAR = 365.2425
_IN_DAYS = {1 / 1440: "minute-by-minute", 1 / 24: "hourly", 1: "daily", 7: "weekly", 14: "fortnightly"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_PER_YEAR: dict[float, str] = {1: "yearly", 2: "half-yearly", 4: "quarterly", 12: "monthly"}


@dataclass(frozen=True)
class Calendar:
    places: Rows  # of each row, counting steps from the first; -1 where the time is blank
    name: str  # "weekly"
    due: dict[str, Floats] | None = None  # by column, what each step's row holds; None if the times are uneven
    year: float | None = None  # its length in steps
    shorter_seasons: tuple[float, ...] = ()

    @property
    def seasons(self) -> tuple[float, ...] | None:
        """Their lengths in steps, or None if the times do not say."""
        return None if self.year is None else tuple(s for s in (*self.shorter_seasons, self.year) if s >= 2)


def are_years(column: Column) -> bool:
    values = column.tally[0]
    return column.kind != "date" and not column.coded and len(values) > 0 and values[0] >= 1700 and values[-1] <= 2100


def repeated(*columns: Column | None) -> int:
    """How many rows repeat an earlier one in all these columns."""
    keys = np.zeros(1)
    for column in filter(None, columns):
        keys = keys * len(column.tally[0]) + np.where(column.known, column.tally[0].searchsorted(column.values), np.nan)
    keys = keys[~np.isnan(keys)]
    return len(keys) - len(np.unique(keys))


def period_within(table: Table, years: Column, unit: Column | None = None) -> Column | None:
    """The column of quarters or months that tells apart the rows of one year."""
    if not are_years(years) or not years.whole or not repeated(unit, years):
        return None
    fitting = (c for c in table if c is not unit and len(c.tally[0]) in (4, 12) and (c.known == years.known).all())
    ordered = (c for c in map(_months_in_order, fitting) if c.kind == "ordinal" or _counts_from_one(c))
    return next((column for column in ordered if repeated(unit, years, column) <= len(table) // 50), None)


def _counts_from_one(column: Column) -> bool:
    return not column.coded and bool((column.tally[0] == np.arange(1, len(column.tally[0]) + 1)).all())


def _months_in_order(column: Column) -> Column:
    names = [level[:3].casefold() for level in column.levels]
    if column.kind != "nominal" or sorted(names) != sorted(_MONTHS):
        return column
    places = np.array([*map(_MONTHS.index, names), np.nan])
    levels = tuple(column.levels[names.index(month)] for month in _MONTHS)
    return replace(
        column, kind="ordinal", levels=levels, values=places[np.nan_to_num(column.values, nan=12).astype(np.intp)]
    )


def calendar(table: Table, time: Column, unit: Column | None = None) -> Calendar | None:
    """The regular steps that the times lie on, going by their commonest spacing, or else a fine grid."""
    if time.kind in ("identifier", "text", "nominal") or len(time.tally[0]) < 2:
        return None
    rows = np.flatnonzero(time.known & (unit.known if unit else True))
    times, units = time.values[rows], unit.tally[0].searchsorted(unit.values[rows]) if unit else 0 * rows
    if period := period_within(table, time, unit):
        points = period.tally[0]
        counted = np.rint(times * len(points) + points.searchsorted(period.values[rows])).astype(np.intp)
        years, within = np.divmod(np.arange(counted.min(), counted.max() + 1), len(points))
        due = {time.name: years * 1.0, period.name: points[within]}
        found = Calendar(counted - counted.min(), _PER_YEAR[len(points)], due, len(points))
    else:
        distinct, which = np.unique(times, return_inverse=True)
        even = _of_dates(time, distinct) if time.kind == "date" else _of_numbers(time, distinct)
        found = replace(even, places=even.places[which]) if even else _uneven(time, times, units)
    if spans(found.places, units)[1].sum() > _LONGEST * len(rows) and not period:
        found = _uneven(time, times, units)
    places = np.full(len(table), -1)
    places[rows] = found.places
    return replace(found, places=places)


def spans(places: Rows, units: Rows) -> tuple[Rows, Rows]:
    """Each unit's first place, and the number of steps from there to its last."""
    first, last = np.full(units.max() + 1, places.max() + 1), np.full(units.max() + 1, -1)
    np.minimum.at(first, units, places)
    np.maximum.at(last, units, places)
    return first, (last - first + 1).clip(0)


def _steps(times: Floats) -> tuple[Rows, float] | None:
    """The places of distinct rising times, and the step between places."""
    gaps = np.diff(times)
    if len(gaps) < 2:
        return None
    sizes, counts = np.unique((gaps / np.median(gaps)).round(1), return_counts=True)
    usual = np.abs(gaps / np.median(gaps) - sizes[counts.argmax()]) <= 2 * _SLACK
    multiples = np.rint(gaps / gaps[usual].mean())
    if usual.mean() < _REGULAR or multiples.min() < 1 or multiples.sum() > _LONGEST * len(times):
        return None
    places, step = np.append(0, multiples.cumsum()), (times[-1] - times[0]) / multiples.sum()
    return (places.astype(np.intp), step) if np.abs((times - times[0]) / step - places).max() <= 2 * _SLACK else None


def _due(time: Column, times: Floats, places: Rows, step: float) -> dict[str, Floats]:
    due = (times[0] + step * np.arange(places[-1] + 1)).round(0 if time.whole else 9)
    due[places] = times
    return {time.name: due}


def _of_numbers(time: Column, times: Floats) -> Calendar | None:
    if (found := _steps(times)) is None:
        return None
    places, step = found
    year = _tidy(1 / step) if are_years(time) else None
    return Calendar(places, _PER_YEAR.get(year or 0, "evenly spaced"), _due(time, times, places, step), year)


def _tidy(steps: float) -> float:
    return float(round(steps)) if abs(steps - round(steps)) < 1e-3 * min(steps, 30) else float(steps)


def _of_dates(time: Column, days: Floats) -> Calendar | None:
    monthly = _monthly(time, days)
    found = _steps(days)
    if monthly and not (found and np.ptp(np.diff(days) / np.diff(found[0])) == 0 and found[1] % 7 == 0):
        return monthly
    if found is None:
        return None
    places, step = found
    name = next((name for size, name in _IN_DAYS.items() if abs(step / size - 1) < 1e-3), "evenly spaced")
    day, week, due = _tidy(1 / step), _tidy(7 / step), _due(time, days, places, step)[time.name]
    steps, kept = np.arange(len(due)), np.ones(len(due), dtype=np.bool_)
    # An hour of the day, or a day of the week, that never occurs is not due.
    lengths = {1: day, 7: week}
    if day % 1 == 0 and day > 1 and len(due) >= 4 * day:
        kept &= np.isin(steps % day, places % day)
        lengths = {size: length * len(np.unique(places % day)) / day for size, length in lengths.items()}
    if day % 1 == 0 and len(due) >= 4 * week - 2 * day:
        weekdays = np.unique(np.floor(days) % 7)
        kept &= np.isin(np.floor(due) % 7, weekdays)
        lengths[7] *= len(weekdays) / 7
    seasons = (_tidy(lengths[1]), _tidy(lengths[7]))
    return Calendar((kept.cumsum() - 1)[places], name, {time.name: due[kept]}, lengths[7] * _YEAR / 7, seasons)


def _monthly(time: Column, days: Floats) -> Calendar | None:
    """Months differ in length, so dates that keep to one part of the month are counted in months."""
    if not time.whole or len(days) < 3 or np.diff(days).min() < 25:
        return None
    options = []
    for lead in (0, 1):  # the last day of a month is the eve of the next
        dates = (days + lead).astype(np.int64).astype("datetime64[D]")
        months = dates.astype("datetime64[M]")
        options.append((lead, months.astype(np.float64), (dates - months).astype(np.int64)))
    lead, counted, into = min(options, key=lambda option: np.ptp(option[2]))
    if np.ptp(into) > 6 or (found := _steps(counted)) is None:
        return None
    places, step = found
    starts = np.rint(counted[0] + step * np.arange(places[-1] + 1)).astype(np.int64).astype("datetime64[M]")
    due = starts.astype("datetime64[D]").astype(np.float64) + np.bincount(into).argmax() - lead
    due[places] = days
    return Calendar(places, _PER_YEAR.get(12 / step, "evenly spaced"), {time.name: due}, 12 / step)


def _uneven(time: Column, times: Floats, units: Rows) -> Calendar:
    """Each time goes to the nearest step of a fine grid, or to the next free one."""
    pairs, which = np.unique(units + 1j * times, return_inverse=True)
    gaps = np.diff(pairs.imag)[np.diff(pairs.real) == 0]
    step = max(np.quantile(gaps, 0.1, method="lower"), gaps.sum() / (_LONGEST / 2 * len(pairs))) if len(gaps) else 1.0
    nearest, order = np.rint((pairs.imag - times.min()) / step), np.arange(len(pairs))
    apart = pairs.real * (nearest.max() + len(pairs))
    places = (np.maximum.accumulate(nearest + apart - order) + order - apart).astype(np.intp)
    if time.kind == "date":
        return Calendar(places[which], "unevenly spaced", None, _YEAR / step, (_tidy(1 / step), _tidy(7 / step)))
    return Calendar(places[which], "unevenly spaced", None, 1 / step if are_years(time) else None)
