"""Which series help to fill which, and the regressors that they supply."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from advisor.methods.series.layout import Series
from advisor.methods.task import Task
from advisor.numerics.arrays import Floats

State = Mapping[tuple[str, int], Floats]  # the completed values of some series; the drafts stand in for the others
MOST_UNITS = 30  # with more, a column is not looked up in other units
_EVIDENCE = {True: 2.5, False: 4.0}  # standard errors of correlation needed, within a unit and between units
_ROWS_PER_REGRESSOR = 12


def links(task: Task, everything: Sequence[Series]) -> dict[Series, list[Series]]:
    """The model's columns, then the series whose changes go together most clearly.

    Links run both ways: if x is filled without y, a regression of y on x comes out too flat.
    """
    in_model, named = set(task.formula.columns if task.formula else ()), task.options["predictors"]
    for name in named or ():
        task.table[name]  # raises if there is no such column
    found: list[tuple[float, Series, Series]] = []
    changes = {series: _changes(series) for series in everything}
    for first, second in _pairs(everything):
        names, own = {first.column.name, second.column.name}, first.unit == second.unit
        if own and (names <= in_model or names & set(named or ())):
            found.append((np.inf, first, second))
        elif named is None and (strength := _strength(first, second, changes)) > _EVIDENCE[own]:
            found.append((strength, first, second))
    linked: dict[Series, list[Series]] = {series: [] for series in everything}

    def has_room(series: Series) -> bool:
        most = min(task.options["most_predictors"], series.known.sum() // _ROWS_PER_REGRESSOR)
        return not series.wanted.any() or len(linked[series]) < most

    for strength, first, second in sorted(found, key=lambda link: -link[0]):
        if strength == np.inf or (has_room(first) and has_room(second)):
            linked[first].append(second)
            linked[second].append(first)
    return linked


def _pairs(everything: Sequence[Series]) -> Iterator[tuple[Series, Series]]:
    groups: dict[object, list[Series]] = {}
    for series in everything:
        groups.setdefault(series.unit, []).append(series)
        if series.column.modelled:
            groups.setdefault(series.column.name, []).append(series)
    for key, group in groups.items():
        if isinstance(key, int) or len(group) <= MOST_UNITS:
            pairs = ((a, b) for a, b in combinations(group, 2) if a.wanted.any() or b.wanted.any())
            yield from (pair for pair in pairs if _overlap(*pair))


def _overlap(first: Series, second: Series) -> bool:
    """Each must have a row wherever the other has a gap, and over most of its length."""
    start, stop = max(first.start, second.start), min(s.start + len(s.values) for s in (first, second))
    wanted = np.concatenate([s.start + np.flatnonzero(s.wanted) for s in (first, second)])
    return bool(
        stop - start > 0.9 * max(len(first.values), len(second.values)) and start <= wanted.min() <= wanted.max() < stop
    )


def _columns(series: Series, values: Floats) -> Floats:
    if not series.labelled:
        return values[:, None]
    points, counts = np.unique(series.values[series.known], return_counts=True)
    commoner = np.sort(points[np.argsort(-counts, kind="stable")[1:12]])  # the commonest is the reference
    return np.asarray(values[:, None] == commoner, dtype=np.float64)


def _changes(series: Series) -> Floats:
    """From each known value to the next, since two series that merely both wander are correlated by chance."""
    seen = _columns(series, series.values[series.known])
    changes = np.full((len(series.values), seen.shape[1]), np.nan)
    changes[np.flatnonzero(series.known)[1:]] = np.diff(seen, axis=0)
    return changes


def _strength(first: Series, second: Series, changes: Mapping[Series, Floats]) -> float:
    strongest = 0.0
    for lag in (0, 1, -1):
        rows = first.beside(second, np.arange(len(second.values), dtype=np.float64), lag).astype(np.intp)
        a, b = changes[first], changes[second][rows]
        both = ~np.isnan(a[:, 0] + b[:, 0])
        if both.sum() > 5:
            a, b = a[both] - a[both].mean(axis=0), b[both] - b[both].mean(axis=0)
            sizes = np.sqrt(np.outer((a**2).sum(axis=0), (b**2).sum(axis=0)))
            correlation = np.abs(a.T @ b / np.where(sizes > 0, sizes, np.inf)).max()
            # Changes in noise overlap, which makes chance correlations half as variable again.
            strongest = max(strongest, correlation * np.sqrt(both.sum() / 1.5) - 0.5 * abs(lag))
    return strongest


def regressors(series: Series, others: Sequence[Series], state: State, logs: bool = False) -> Floats:
    """The others' present values, and where there are rows enough those just before and after.

    Given a series that it drives, a series depends on that one's neighbours too.
    """
    room = series.known.sum() // (_ROWS_PER_REGRESSOR * max(len(others), 1))
    lags = (0, 1, -1, 2, -2)[: 5 if room >= 8 else 3 if room >= 3 else 1]
    blocks = [np.zeros((len(series.values), 0))]
    for other in others:
        values, seen = state.get(other.key, other.draft), other.values[other.known]
        if not other.labelled:
            if logs and other.column.modelled and seen.min() > 0:
                values, seen = np.log(values.clip(seen.min() / 2)), np.log(seen)
            values = (values - seen.mean()) / seen.std()
        own_lags = lags if other.column.modelled and (not other.labelled or len(other.column.levels) < 3) else (0,)
        blocks += [_columns(other, series.beside(other, values, lag)) for lag in own_lags]
    return np.hstack(blocks)
