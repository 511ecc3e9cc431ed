"""The design in the imputation model (Seaman et al. 2012): weights, strata and sampling units become predictors."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.methods.task import Imputation, Method, Multiple, Single, Task
from advisor.missingness.findings.survey import sampling_unit
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.classes import numbered
from advisor.specs.errors import listing
from advisor.specs.running import Event
from advisor.tables.column import Column, Status
from advisor.tables.raw import unused_name

Source = tuple[str, Column]  # the design column behind a predictor, and the predictor
MOST_SHARES = 4  # of a nominal column's levels, whose shares in a sampling unit are predictors


def with_design(method: Method, task: Task) -> Imputation:
    """Run a method on the respondents, with the design among its predictors."""
    table = task.table
    assert table.survey is not None
    if not (counted := table.survey.weights > 0).all():
        table = table.take(np.flatnonzero(counted))  # the other rows have nothing to fill
    origins: dict[str, str] = {}
    added = []
    for origin, column in _Predictors(replace(task, table=table)).all():
        added.append(replace(column, name=unused_name(column.name, {*table.names, *origins})))
        origins[added[-1].name] = origin
    first = (*task.first_predictors, *task.analysis.columns, *origins)
    result = method(replace(task, table=replace(table, columns=(*table.columns, *added)), first_predictors=first))
    if not isinstance(result, Single | Multiple):
        return result
    models = [
        replace(model, predictors=tuple(dict.fromkeys(origins.get(name, name) for name in model.predictors)))
        for model in result.models
    ]
    used = {name for model in models for name in model.predictors}
    left_out = [name for name in dict.fromkeys(origins.values()) if name not in used]
    note = Event(f"The imputation did not use {listing(left_out)} of the survey's design as a predictor.")
    return replace(result, models=tuple(models)).noting([note] * bool(left_out and used))


class _Predictors:
    def __init__(self, task: Task) -> None:
        self._task, self._table, self._settings = task, task.table, task.settings
        analysed = [column for column in task.incomplete if column.name in task.analysis.columns]
        self._targets = (analysed + [c for c in task.incomplete if c not in analysed])[
            : task.settings.auxiliary_columns
        ]
        self._observed = min((int(column.known.sum()) for column in analysed or task.incomplete), default=0)

    def all(self) -> Iterator[Source]:
        yield from self._weights()
        yield from self._groups()

    def _weights(self) -> Iterator[Source]:
        """Weights often go with the reciprocal of size, hence the log. Domains and slopes need their own products."""
        assert self._table.survey is not None
        weights, column = self._table.survey.weights, self._table.with_role("weight")
        if column is None or np.ptp(weights) <= 1e-9 * weights.max():
            return
        relative = np.maximum(weights / weights.mean(), 1e-9)
        yield column.name, as_numbers(column, np.log(relative), f"log({column.name})")
        if len(np.unique(relative.round(9))) > 2:
            yield column.name, as_numbers(column, relative, f"relative {column.name}")
        room = self._observed / self._settings.rows_per_design_term
        for other in (self._table[name] for name in self._task.analysis.columns if name in self._table):
            if not (other.modelled and other.known.all()):
                continue
            parts = [other.values == value for value in other.tally[0][1:]] if other.coded else [other.values]
            if len(parts) <= min(room, self._settings.most_modelled_levels):
                room -= len(parts)
                for number, part in enumerate(parts, 1):
                    name = f"{column.name} times {other.name}" + f" ({number})" * other.coded
                    yield column.name, as_numbers(column, np.log(relative) * part, name)

    def _groups(self) -> Iterator[Source]:
        """A few large groups get an effect each. Many small ones lend the mean of their other rows instead."""
        survey, strata, unit = self._table.survey, self._table.with_role("strata"), sampling_unit(self._table)
        assert survey is not None
        units = numbered(survey.units[survey.rows])
        layers = numbered(strata.values) if strata else np.zeros_like(units)
        if unit and self._few(units):
            origin = f"{unit.name} within {strata.name}" if strata else unit.name  # these effects hold the strata's too
            yield origin, as_categories(unit, units.astype(np.float64), f"{unit.name} (as units)")
            return
        # Beside a stratum's own effect, the means of its few units would predict each other with the wrong sign.
        if strata and self._few(layers) and (not unit or units.max() >= 8 * layers.max()):
            yield strata.name, as_categories(strata, layers.astype(np.float64), f"{strata.name} (as strata)")
        elif strata and not unit:
            yield from self._means(strata, layers)
        if unit and unit.role != "id":
            yield from self._means(unit, units)

    def _few(self, groups: Rows) -> bool:
        most = min(self._settings.most_design_groups, self._observed / self._settings.rows_per_design_term)
        return bool(0 < groups.max() < most)

    def _means(self, design: Column, groups: Rows) -> Iterator[Source]:
        """A row's own value is left out, and a small group's mean is pulled towards the overall one."""
        for column in self._targets if 0 < 2 * groups.max() < len(groups) else ():
            common = column.tally[0][np.argsort(-column.tally[1], kind="stable")][:-1][:MOST_SHARES]
            parts = (
                [(column.values == level) * 1.0 for level in common] if column.kind == "nominal" else [column.values]
            )
            for number, part in enumerate(parts, 1):
                own = np.where(column.known, part - part[column.known].mean(), 0.0)
                sums, counts = np.bincount(groups, own)[groups], np.bincount(groups, column.known)[groups]
                name = f"{column.name} elsewhere in {design.name}" + f" ({number})" * (len(parts) > 1)
                yield design.name, as_numbers(design, (sums - own) / (counts - column.known + 1), name)


def as_numbers(column: Column, values: Floats, name: str | None = None) -> Column:
    """A predictor made from a design column."""
    status = np.where(np.isnan(values), Status.LEFT, Status.OBSERVED).astype(np.uint8)
    return Column(name or column.name, "continuous", "use", column.cells, values, status)


def as_categories(column: Column, values: Floats, name: str | None = None) -> Column:
    codes = numbered(values)
    levels = tuple(map(str, range(1, codes.max() + 2)))
    numbers = as_numbers(column, np.where(np.isnan(values), np.nan, codes), name)
    return replace(numbers, kind="nominal", levels=levels, coded=True)
