"""Repeated measures imputed with one row per person, and given back with one per visit (van Buuren 2018, ch. 11)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.chained.groups import by_group
from advisor.methods.consistent.terms import plain_factor, substituted, with_terms
from advisor.methods.shapes import is_bell_shaped, reined_in
from advisor.methods.task import ColumnModel, Imputation, Method, Multiple, Task
from advisor.missingness.attendance import arms_differ, leavers
from advisor.models.expressions import Expression, Names
from advisor.models.formula import Factor, Formula, Term, columns_of
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.column import Column, Floats, Status
from advisor.tables.raw import unused_name
from advisor.tables.relations import Relations
from advisor.tables.table import Fills
from advisor.tables.visits import Visits

FEWEST_IN_ARM = 12  # seen at every visit, for an arm to be imputed on its own at all
TELLING = 0.2  # standard deviations between the scores of leavers and stayers, from which matching falls short


def by_person(method: Method, task: Task, in_order: bool = False) -> Imputation:
    """`in_order` makes one pass over the visits, so that each is drawn from those before it alone."""
    wide = _Wide(task)
    column_models = {
        own: model for name, model in task.column_models.items() for own in wide.drawn_parts(name) or [name]
    }
    chosen = {name: model for name, model in wide.number_models().items() if name not in column_models}
    inner = replace(task, table=wide.table, formula=wide.formula(), column_models=chosen | column_models)
    if trial := task.table.trial:  # the arm is often a weak predictor, and crowding it out would shrink its effect
        inner = replace(inner, first_predictors=(trial.arm, *task.first_predictors))
    arm = wide.arm_to_split(in_order)
    if in_order:
        inner = replace(inner, iterations=task.iterations or 1)
        method = partial(by_group, names=arm, impute=method) if arm else method  # type: ignore[arg-type]
    elif arm:
        inner = replace(inner, options={**task.options, "by": arm})
    result = method(inner)
    assert isinstance(result, Multiple)
    result = wide.within_reach(result, [name for name, model in chosen.items() if model == "local-residuals"])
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
    return replace(result, fills=fills, traces=traces, models=models).noting([event, *_beyond(task, fills)])


def _beyond(task: Task, fills: Fills) -> Iterator[Event]:
    for column in (task.table[name] for name in fills):
        low, high = column.tally[0][[0, -1]]
        outside = (fills[column.name] < low) | (fills[column.name] > high)
        if outside.any() and not np.isfinite(column.bounds).any():
            yield Event(
                f"Some fills for {column.name} lie beyond the values observed ({low:g} to {high:g}). If its scale has "
                f"ends, state them, as in --bounds {column.name}=LOW:HIGH."
            )


class _Wide:
    def __init__(self, task: Task) -> None:
        self._task, self._visits = task, Visits.of(task.table, task.settings.most_visits)
        person, labels = self._visits.person, self._visits.labels
        self._schedule = self._visits.schedule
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
            columns += [self._visits.at(column, j, name) for j, name in enumerate(self._parts[column.name])]
        if cluster := task.table.with_role("cluster"):
            own = self._visits.per_person(cluster.values)[self._visits.person_of_row]
            if not np.array_equal(own[person.known], cluster.values[person.known], equal_nan=True):
                raise AdvisorError(built_in().say("person-changes-cluster", person=person.name, cluster=cluster.name))
            if cluster.name not in self._parts:
                columns.append(self._fixed(cluster))
        self.table = replace(task.table, columns=tuple(columns), relations=Relations())

    def _fixed(self, column: Column) -> Column:
        """One row per person: one that is to be filled if there is any, and else one with a value."""
        grid = self._visits.rows
        rank = (grid >= 0) * (1 + column.known[grid] + 2 * (column.status == Status.MISSING)[grid])
        rows, values = grid[np.arange(len(grid)), rank.argmax(axis=1)], self._visits.per_person(column.values)
        return column.take(rows).with_cells(~np.isnan(values), Status.OBSERVED, values[~np.isnan(values)])

    def names_of(self, name: str) -> list[str]:
        return self._parts.get(name, [name])

    def drawn_parts(self, name: str) -> list[str]:
        return [part for part in self._parts.get(name, ()) if len(self.table[part].missing_rows)]

    def number_models(self) -> dict[str, str]:
        """Models that can extrapolate, unless the user has chosen how numbers are drawn.

        Those who stay to a late visit are few and unlike those who left, so matching pulls the fills towards them.
        """
        task, formula = self._task, self._task.formula
        curved = columns_of(*formula.nonlinear_terms) if formula else ()
        logged = formula.outcomes if formula and not formula.response.expression.plain else ()
        models: dict[str, str] = {}
        for column in self._repeated if task.options.get("numbers") == "auto" else ():
            if column.categorical or column.name in curved:
                continue
            if is_bell_shaped(column) and column.name not in logged:
                models |= dict.fromkeys(self.drawn_parts(column.name), "normal")
            elif (left := leavers(self._visits, column)) and abs(left.difference) > TELLING:
                models |= dict.fromkeys(self.drawn_parts(column.name), "local-residuals")
        return models

    @property
    def _repeated(self) -> list[Column]:
        return [column for column in self._task.incomplete if len(self._parts[column.name]) > 1]

    def arm_to_split(self, whenever_possible: bool) -> tuple[str, ...]:
        """The arm, if each group is large, or if it is fairly large and scores follow earlier ones differently in it.

        A treatment that works for some people only changes that link, and one regression for both arms would blur it.
        """
        task, trial = self._task, self._task.table.trial
        if (
            task.options.get("by")
            or task.table.with_role("cluster")
            or not (trial and trial.arm in self.table and self._repeated)
        ):
            return ()
        arm, terms = self.table[trial.arm], task.formula.nonlinear_terms if task.formula else []
        # Imputing to agree with a curved term does better in small groups than matching within them does.
        if not (arm.categorical and arm.known.all()) or any(
            len(task.table[n].missing_rows) for n in columns_of(*terms)
        ):
            return ()
        drawn = [column for column in self.table.modelled if len(column.missing_rows) and column.known.any()]
        fewest = min((int(c.known[arm.values == at].sum()) for c in drawn for at in arm.tally[0]), default=0)
        if fewest < max(FEWEST_IN_ARM, task.settings.rows_per_predictor * len(self._visits.labels)):
            return ()
        differ = (arms_differ(task.table, self._visits, c, task.settings.significance) for c in self._repeated)
        return (arm.name,) if whenever_possible or fewest >= task.options["group_rows"] or any(differ) else ()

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

    def within_reach(self, result: Multiple, parts: list[str]) -> Multiple:
        """A large residual added to an extreme prediction can overshoot the scale, which all the visits show best."""
        fills = dict(result.fills)
        for column in self._repeated:
            for name in (name for name in self._parts[column.name] if name in parts and name in fills):
                fills[name] = np.array([reined_in(f, self.table[name], *column.tally[0][[0, -1]]) for f in fills[name]])
        return replace(result, fills=fills)

    def fills(self, column: Column, result: Multiple) -> Floats:
        rows, parts = column.missing_rows, self._parts[column.name]
        fills = np.full((result.m, len(rows)), np.nan)
        for visit, name in enumerate(parts):
            here = np.flatnonzero(self._visits.visit_of_row[rows] % len(parts) == visit)
            part, people = self.table[name], self._visits.person_of_row[rows[here]]
            for copy in range(result.m):
                fills[copy, here] = part.filled(result.fills[name][copy] if name in result.fills else None)[people]
        return fills

    def models(self, name: str, result: Multiple) -> list[ColumnModel]:
        """One entry for all of a column's visits. Its predictors are those that every visit used."""
        own = [model for model in result.models if model.column in self._parts[name]]
        if not own:
            return []
        shared = [o for o, parts in self._parts.items() if all(set(parts) & set(model.predictors) for model in own)]
        predictors = [
            f"{other} at other visits" if other == name else other for other in dict.fromkeys([*result.groups, *shared])
        ]
        kinds = " or ".join(dict.fromkeys(model.model.partition(", where ")[0] for model in own))
        how = "visit by visit" if len(self._parts[name]) > 1 else "once per person"
        return [ColumnModel(name, f"{kinds}, {how}", (*predictors, *([self._schedule.name] if self._schedule else [])))]
