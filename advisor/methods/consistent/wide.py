"""Repeated measures imputed with one row per person, and given back with one per visit (van Buuren 2018, ch. 11)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.consistent.terms import plain_factor, substituted, with_terms
from advisor.methods.task import ColumnModel, Imputation, Method, Multiple, Task
from advisor.missingness.findings.deduction import persons_value
from advisor.missingness.findings.groups import Groups
from advisor.models.expressions import Expression, Names
from advisor.models.formula import Factor, Formula, Term, columns_of
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.column import Column, Floats, Rows, Status
from advisor.tables.raw import unused_name
from advisor.tables.relations import Relations
from advisor.tables.table import Table


def has_visits(table: Table) -> bool:
    person = table.with_role("id")
    return person is not None and person.repeats


def by_person(method: Method, task: Task) -> Imputation:
    person = task.table.with_role("id")
    assert person is not None
    if not person.known.all():
        if any((c.known | (c.status == Status.MISSING))[~person.known].any() for c in task.table.modelled):
            raise AdvisorError(f"{person.name} says which rows belong to one person, so only an empty row can lack it.")
        task = replace(task, table=task.table.take(np.flatnonzero(person.known)))
    wide = _Wide(task)
    column_models = {
        own: model for name, model in task.column_models.items() for own in wide.drawn_parts(name) or [name]
    }
    column_models = dict.fromkeys(wide.bell_shaped(), "normal") | column_models
    result = method(replace(task, table=wide.table, formula=wide.formula(), column_models=column_models))
    assert isinstance(result, Multiple)
    fills = {column.name: wide.fills(column, result) for column in task.incomplete}
    traced = {name: [part for part in wide.names_of(name) if part in result.traces] for name in fills}
    # A column's chains are judged at its emptiest visit, where they settle last.
    traces = {
        name: result.traces[max(parts, key=lambda part: len(wide.table[part].missing_rows))]
        for name, parts in traced.items()
        if parts
    }
    models = tuple(model for name in fills for model in wide.models(name, result))
    event = Event("Each person's visits were imputed side by side, so that each is informed by the others.")
    return replace(result, fills=fills, traces=traces, models=models).noting([event])


class _Wide:
    def __init__(self, task: Task) -> None:
        person, time = task.table.with_role("id"), task.table.with_role("time")
        assert person is not None
        self.person, self._task, self._groups = person, task, Groups(person)
        self._visit, labels, self._schedule = _visits(self._groups, time, task.settings.most_visits)
        rows = np.full((len(labels), len(self._groups)), -1)
        rows[self._visit, self._groups.of_row] = np.arange(len(task.table))
        self._parts: dict[str, list[str]] = {}  # each column's name at each visit, or its one name if it is fixed
        columns, taken = [], set(task.table.names)
        for column in task.informative:
            if column is self._schedule or column is person:
                continue
            if column.name in task.table.relations.per_person:
                self._parts[column.name] = [column.name]
                columns.append(self._fixed(column))
                continue
            self._parts[column.name] = [unused_name(f"{column.name} at {label}", taken) for label in labels]
            columns += [_at_visit(column, *pair) for pair in zip(self._parts[column.name], rows, strict=True)]
        if cluster := task.table.with_role("cluster"):
            if not np.array_equal(persons_value(person, cluster.values), cluster.values, equal_nan=True):
                raise AdvisorError(built_in().say("person-changes-cluster", person=person.name, cluster=cluster.name))
            if cluster.name not in self._parts:
                columns.append(self._fixed(cluster))
        self.table = replace(task.table, columns=tuple(columns), relations=Relations())

    def _fixed(self, column: Column) -> Column:
        """One row per person: one that is to be filled if there is any, and else one with a value."""
        order = np.lexsort((~column.known, column.status != Status.MISSING, self._groups.of_row))
        rows = order[np.cumsum(self._groups.sizes) - self._groups.sizes]
        values = persons_value(self.person, column.values)[rows]
        return column.take(rows).with_cells(~np.isnan(values), Status.OBSERVED, values[~np.isnan(values)])

    def names_of(self, name: str) -> list[str]:
        return self._parts.get(name, [name])

    def drawn_parts(self, name: str) -> list[str]:
        return [part for part in self._parts.get(name, ()) if len(self.table[part].missing_rows)]

    def bell_shaped(self) -> list[str]:
        """The measurements to draw from a normal model, unless the user has chosen how numbers are drawn.

        Those who stay to a late visit are few and unlike those who left, so matching pulls the fills towards them.
        """
        task, formula = self._task, self._task.formula
        curved = columns_of(*formula.nonlinear_terms) if formula else ()
        curved += formula.outcomes if formula and not formula.response.expression.plain else ()
        return [
            part
            for column in task.incomplete
            if task.options.get("numbers") == "auto" and len(self._parts[column.name]) > 1
            if column.name not in curved and is_bell_shaped(column)
            for part in self.drawn_parts(column.name)
        ]

    def formula(self) -> Formula | None:
        """The model's columns at every visit. A term with time needs no stand-in: each visit has its own equation."""
        formula, settings = self._task.formula, self._task.settings
        if formula is None:
            return None
        parts = (self.table[part] for name in formula.columns for part in self._parts.get(name, ()))
        used = {c.name: c for c in parts if c.known.sum() >= settings.fewest_observed and len(c.tally[0]) > 1}
        curved = [term for term in self._curved_terms(formula) if used.keys() >= set(columns_of(term))]
        outcomes = [part for name in formula.outcomes for part in self._parts.get(name, ()) if part in used]
        fewest = min((column.known.sum() for column in used.values() if len(column.missing_rows)), default=0)
        if not outcomes or (not curved and len(used) * settings.rows_per_predictor > fewest):
            return None  # too many to insist on, so the most related are chosen
        linear = getattr(self._task.analysis, "family", "linear") == "linear" and formula.response.expression.plain
        if len(outcomes) > 1 and not linear and any(len(used[name].missing_rows) for name in columns_of(*curved)):
            raise AdvisorError(
                "The model has an interaction or transformation of a column with holes. With repeated measures, that "
                "is built only for a linear regression of an untransformed outcome. Use main effects."
            )
        # A sum names every visit's outcome as an outcome, so that none is taken for a covariate.
        response = Expression(" + ".join(f"_{place}" for place in range(len(outcomes))), Names(outcomes))
        terms: list[Term] = [(plain_factor(column),) for name, column in used.items() if name not in outcomes]
        single = substituted(formula.response, {formula.outcomes[0]: response}) if len(outcomes) == 1 else None
        return with_terms(formula, single or Factor(response.text, response), [*terms, *curved])

    def _curved_terms(self, formula: Formula) -> Iterator[Term]:
        parts = {name: own for name, own in self._parts.items() if name in formula.columns}
        for visit in range(max(map(len, parts.values()), default=0)):
            renamed = {name: Expression.of_column(own[visit % len(own)]) for name, own in parts.items()}
            for term in formula.nonlinear_terms:
                factors = tuple(substituted(f, renamed) for f in term if renamed.keys() >= set(f.expression.columns))
                if len(factors) > 1 or (factors and not factors[0].expression.plain):
                    yield factors

    def fills(self, column: Column, result: Multiple) -> Floats:
        rows, parts = column.missing_rows, self._parts[column.name]
        fills = np.full((result.m, len(rows)), np.nan)
        for visit, name in enumerate(parts):
            here = np.flatnonzero(self._visit[rows] % len(parts) == visit)
            part, people = self.table[name], self._groups.of_row[rows[here]]
            for copy in range(result.m):
                fills[copy, here] = part.filled(result.fills[name][copy] if name in result.fills else None)[people]
        return fills

    def models(self, name: str, result: Multiple) -> list[ColumnModel]:
        """One entry for all of a column's visits. Its predictors are those that every visit used."""
        own = [model for model in result.models if model.column in self._parts[name]]
        if not own:
            return []
        shared = [o for o, parts in self._parts.items() if all(set(parts) & set(model.predictors) for model in own)]
        predictors = [f"{other} at other visits" if other == name else other for other in shared]
        kinds = " or ".join(dict.fromkeys(model.model for model in own))
        how = "visit by visit" if len(self._parts[name]) > 1 else "once per person"
        return [ColumnModel(name, f"{kinds}, {how}", (*predictors, *([self._schedule.name] if self._schedule else [])))]


def is_bell_shaped(column: Column) -> bool:
    """Fairly symmetric, with no heap at either end, and clear of zero if it is never negative."""
    values, (points, counts) = column.values[column.known], column.tally
    if column.kind != "continuous" or len(points) < 10 or counts[[0, -1]].max() > max(3, 0.05 * len(values)):
        return False
    skewness = np.mean((values - values.mean()) ** 3) / values.std() ** 3
    return bool(abs(skewness) < 1 and (points[0] < 0 or values.mean() > 2.5 * values.std()))


def _visits(groups: Groups, time: Column | None, most: int) -> tuple[Rows, list[str], Column | None]:
    """Each row's visit, the visits' labels, and the time column if it is a schedule that everyone shares."""
    if time and time.known.all() and len(time.tally[0]) <= min(most, 2 * groups.sizes.max()) and groups.once_each(time):
        labels = dict(zip(time.points.tolist(), time.levels, strict=True))
        numbered = time.kind in ("continuous", "count")
        shown = [labels.get(at, f"{at if numbered else place:g}") for place, at in enumerate(time.tally[0].tolist(), 1)]
        return time.tally[0].searchsorted(time.values), [f"{time.name} {label}" for label in shown], time
    if groups.sizes.max() > most:
        raise AdvisorError(
            f"One {groups.column.name} has {groups.sizes.max():,} rows, and at most {most} visits can be imputed "
            "side by side. That needs a multilevel method, which is not built yet."
        )
    order = np.lexsort((time.values if time else np.zeros(len(groups.of_row)), groups.of_row))
    visit = np.empty(len(order), dtype=np.intp)
    visit[order] = np.arange(len(order)) - np.repeat(np.cumsum(groups.sizes) - groups.sizes, groups.sizes)
    return visit, [f"visit {number}" for number in range(1, groups.sizes.max() + 1)], None


def _at_visit(column: Column, name: str, rows: Rows) -> Column:
    """A visit that has no row is imputed too, so that it can predict, and its fills are thrown away."""
    absent = Status.MISSING if column.modelled else Status.LEFT
    return replace(column.take(rows).with_cells(rows < 0, absent), name=name, words={}, intervals=None)
