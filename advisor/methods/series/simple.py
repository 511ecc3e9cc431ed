"""Fills that need no model: carrying forward, interpolation, and movement ratios (Scheffer 5.5, 5.5.3, 5.5.4)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from advisor.methods.series.layout import Layout
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event

Filler = Callable[[Layout, Floats], Floats]  # from a column's cells to the same with its gaps filled


def locf(task: Task) -> Single:
    return _run(task, Layout(task.table), carried, "the last value")


def interpolation(task: Task) -> Single:
    curve = task.options["shape"] == "curve"
    words = f"a {'smooth curve' if curve else 'straight line'} across each gap, and the nearest value at either end"
    return _run(task, Layout(task.table), partial(interpolated, curve=curve), words)


def period_ratio(task: Task) -> Single:
    return _run(task, Layout(task.table), by_period, "the previous value times the average movement", ratio=True)


def year_on_year(task: Task) -> Single:
    layout = Layout(task.table)
    if (year := task.options["year"] or steps_in_a_year(layout)) is None:
        raise AdvisorError("The times do not say how long a year is. Give its number of rows, as in --option year=12.")
    words = "the value of a year earlier times the average yearly movement"
    return _run(task, layout, partial(by_year, year=year), words, ratio=True)


def steps_in_a_year(layout: Layout) -> int | None:
    """For daily data 364, so that the days of the week match."""
    year, weeks = layout.calendar.year, [s for s in layout.calendar.shorter_seasons[1:] if s >= 2]
    if year is None or not layout.calendar.due or year < 1:
        return None
    return round(52 * weeks[0] if weeks else year)


def _run(task: Task, layout: Layout, fill: Filler, words: str, ratio: bool = False) -> Single:
    fills, models, events = {}, [], list(layout.events())
    for column in task.incomplete:
        task.monitor.check()
        values, own = layout.values(column), words
        if column.categorical and fill is not carried:
            filled, own = _nearest(layout.units, values)[0], "the last value, or at the start the first"
        elif ratio and np.nanmin(values) < 0:
            events.append(Event(f"{column.name} has negative values, for which a ratio means nothing.", serious=True))
            continue
        else:
            filled = fill(layout, values)
        fills[column.name] = layout.fills(column, np.where(np.isnan(values), filled, values))
        models.append(ColumnModel(column.name, own))
    return Single(fills, models=tuple(models), events=tuple(events))


def _before(groups: Rows, values: Floats) -> Rows:
    """The latest known cell of the same group, or -1."""
    latest = np.maximum.accumulate(np.where(np.isnan(values), -1, np.arange(len(values))))
    return np.where(groups[latest] == groups, latest, -1)


def _after(groups: Rows, values: Floats) -> Rows:
    mirrored = _before(groups[::-1], values[::-1])[::-1]
    return np.where(mirrored < 0, -1, len(values) - 1 - mirrored)


def _nearest(groups: Rows, values: Floats) -> tuple[Floats, Rows]:
    """The last known value, or before the first one that first one; and the cell that it came from."""
    before = _before(groups, values)
    source = np.where(before < 0, _after(groups, values), before)
    return np.where(source < 0, np.nan, values[source]), source


def carried(layout: Layout, values: Floats) -> Floats:
    before = _before(layout.units, values)
    return np.where(before < 0, np.nan, values[before])


def interpolated(layout: Layout, values: Floats, curve: bool = False) -> Floats:
    from scipy.interpolate import PchipInterpolator

    even = layout.time is None or (layout.is_series and layout.calendar.due is not None) or layout.table.period
    times = layout.places * 1.0 if even or layout.time is None else layout.values(layout.time)
    filled = values.copy()
    for cells in map(slice, layout.edges[:-1], layout.edges[1:]):
        own, when = filled[cells], times[cells]
        known = ~np.isnan(own)
        if curve and known.sum() > 2:  # this curve never overshoots, as a spline can
            own[~known] = PchipInterpolator(when[known], own[known])(when[~known].clip(*when[known][[0, -1]]))
        elif known.any():
            own[~known] = np.interp(when[~known], when[known], own[known])
    return filled


def _movements(layout: Layout, values: Floats, lag: int, classes: Rows, count: int) -> Floats:
    """In each class of cells, the total over the total of `lag` steps earlier, among the units that have both."""
    now, then = values[lag:], values[:-lag]
    both = np.flatnonzero((layout.units[lag:] == layout.units[:-lag]) & ~np.isnan(now + then))
    weights = layout.counts[lag:][both]  # a resample holds some people more than once
    after, before = (np.bincount(classes[lag:][both], part[both] * weights, count) for part in (now, then))
    return np.asarray(after / np.where((after > 0) & (before > 0), before, np.nan), dtype=np.float64)


def by_period(layout: Layout, values: Floats) -> Floats:
    """The movement is that of the other units; failing them, the usual one for that point of the season."""
    steps, seasons = np.arange(layout.places.max() + 1), layout.calendar.seasons
    phases = np.floor(steps % (seasons[0] if seasons else 1)).astype(np.intp)
    movement = np.full(len(steps), np.nan)
    for classes in (steps, phases, 0 * steps):
        found = _movements(layout, values, 1, classes[layout.places], classes.max() + 1)[classes]
        movement = np.where(np.isnan(movement), found, movement)
    growth = np.log(np.nan_to_num(movement, nan=1.0)).cumsum()[layout.places]
    nearest, source = _nearest(layout.units, values)
    return np.asarray(nearest * np.exp(np.where(source < 0, 0, growth - growth[source])))


def by_year(layout: Layout, values: Floats, year: int) -> Floats:
    """The movement is the unit's own; failing that, the one of all units together."""
    own = _movements(layout, values, year, layout.units, len(layout.first))
    movement = np.where(np.isnan(own), _movements(layout, values, year, 0 * layout.units, 1), own)
    groups = layout.units * year + layout.places % year
    order = np.argsort(groups, kind="stable")
    nearest, source = _nearest(groups[order], values[order])
    filled, years = np.empty(len(values)), np.where(source < 0, 0, order - order[source]) / year
    filled[order] = nearest * movement[layout.units[order]] ** years
    return filled
