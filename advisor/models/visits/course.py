"""How a model's mean changes over the visits, and the contrasts between groups at each."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from advisor.models.analysis import FitError
from advisor.models.formula import Formula, Term, columns_of, levels_seen
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.tables.column import Column
from advisor.tables.table import Table
from advisor.tables.visits import Visits, has_visits

Values = dict[str, Floats]
UNPLANNED = 0.25  # a visit with under this share of the people at a later one was not planned for everyone
SPARE_PEOPLE = 2  # beyond its coefficients, the fewest people from whom a visit's variance can be estimated


@dataclass(frozen=True)
class Contrast:
    term: str
    group: str
    visit: str  # its label
    place: int  # and its position among all the visits
    value: float  # the group's entry in the compared column


@dataclass(frozen=True, eq=False)
class Course:
    """A model that says nothing of time, or only adds it, is `opened`: it gets a mean and effects for each visit.

    Any other use of time, such as arm * C(month) or I(month), is the user's own and is fitted as written.
    """

    formula: Formula
    labels: tuple[str, ...]
    schedule: tuple[str, Floats] | None  # the time column and its value at each visit
    clocks: dict[str, Floats]  # the model's columns that the visit determines, and their value at each
    kept: tuple[int, ...]  # the visits analysed
    determined: tuple[int, ...]  # left out because the outcome cannot vary there; any others have too few people
    opened: bool
    crossed: tuple[Term, ...] = ()
    trends: tuple[str, ...] = ()  # measures of time that an opened model added, whose average slope is reported too
    compared: str | None = None  # the arm, or else the first grouping of people in the model
    control: tuple[str, float] = ("", np.nan)
    contrasts: tuple[Contrast, ...] = ()

    @classmethod
    def of(cls, table: Table, visits: Visits, formula: Formula, rows_per_predictor: float) -> Self:
        time = table.with_role("time")
        clocks = {n: at for n in formula.covariates if (at := visits.by_visit(table[n])) is not None}
        timed = [term for term in formula.terms if {*clocks, time and time.name} & set(columns_of(term))]
        added = all(len(t) == 1 and t[0].name.strip("`") in clocks for t in timed)
        opened = formula.intercept and added
        if opened:
            formula = replace(formula, terms=tuple(term for term in formula.terms if term not in timed))
        seen = np.all([visits.seen(table[name]) for name in formula.outcomes], axis=0)
        own = [term for term in formula.terms if set(columns_of(term)) <= set(table.relations.per_person)]
        compared = _compared(table, own if opened else [term for term in timed if len(term) > 1])
        determined = tuple(
            j for j in range(len(visits.labels)) if _determined(table, formula, visits.rows[seen[:, j], j])
        )
        enough = seen.any(axis=0)
        if opened or any(factor.levels and factor.expression.columns[0] in clocks for t in timed for factor in t):
            counts = _counts(visits, table[compared], seen) if compared else seen.sum(axis=0, keepdims=True)
            enough = (counts.min(axis=0) > 0) & (counts.sum(axis=0) > len(counts) + SPARE_PEOPLE)
            fullest_later = np.maximum.accumulate(counts.sum(axis=0)[::-1])[::-1]
            enough &= counts.sum(axis=0) >= UNPLANNED * fullest_later
        kept = tuple(j for j in np.flatnonzero(enough).tolist() if j not in determined)
        if not kept:
            raise FitError(f"No visit has enough people with different values of {formula.response.name} to model.")
        schedule = (visits.schedule.name, visits.schedule.tally[0]) if visits.schedule else None
        course = cls(_within(formula, clocks, kept), visits.labels, schedule, clocks, kept, determined, opened)
        if opened:
            crossed = _crossed(table, visits, own, compared, seen[:, kept], rows_per_predictor)
            trends = columns_of(*(term for term in timed if not term[0].levels and len(kept) > 1))
            course = replace(course, crossed=crossed, trends=trends)
        return course._comparing(table, compared) if compared and (opened or clocks) else course

    def _comparing(self, table: Table, name: str) -> Self:
        levels = levels_seen(table[name])
        reference = table.trial.control if table.trial and table.trial.arm == name else levels[0][1]
        control = next(level for level in levels if level[1] == reference)
        contrasts = tuple(
            Contrast(f"{name}: {label} vs {control[0]} at {self.labels[j]}", label, self.labels[j], j, value)
            for label, value in levels
            if value != reference
            for j in self.kept
        )
        return replace(self, compared=name, control=control, contrasts=contrasts)

    @property
    def straight(self) -> list[str]:
        """The measures of time that enter as they are, which makes change a straight line."""
        factors = [factor for term in self.formula.terms for factor in term]
        uses = {name: {f.name for f in factors if name in f.expression.columns} for name in self.clocks}
        plain = {f.name for f in factors if f.expression.plain and not f.levels}
        return [name for name, used in uses.items() if used and used <= plain and len(set(self.clocks[name])) > 2]

    def visit_of_row(self, table: Table) -> Rows:
        if self.schedule is None:
            return Visits.of(table).visit_of_row
        name, times = self.schedule
        return np.where(table[name].known, times.searchsorted(table[name].values), -1)

    def design(self, values: Values, visit: Rows) -> tuple[list[str], Floats]:
        if not self.opened:
            return self.formula.design(values)
        at = {self.labels[j]: (visit == j) * 1.0 for j in self.kept}
        parts = [("Intercept", np.ones(len(visit)))]
        parts += [(f"Intercept: change by {label}", here) for label, here in list(at.items())[1:]]
        for term in self.formula.terms:
            for name, numbers in self.formula.expand(term, values):
                own = [(f"{name} at {label}", numbers * here) for label, here in at.items()]
                parts += own if term in self.crossed else [(name, numbers)]
        return [name for name, _ in parts], np.array([numbers for _, numbers in parts]).T

    def reported(self, names: list[str], values: Values, visit: Rows) -> tuple[list[str], Floats]:
        """The contrasts and then the coefficients, each as a row of weights on the coefficients."""
        involved = [term for term in self.formula.terms if self.compared in columns_of(term)]
        alone = set(columns_of(*involved)) <= {self.compared, *self.clocks}
        # An effect that depends on other columns is averaged over the people at the fullest visit.
        everyone = {name: numbers[visit == np.bincount(visit).argmax()] for name, numbers in values.items()}
        sample = {name: numbers[:1] for name, numbers in values.items()} if alone else everyone
        rows = [
            self._mean(sample, c.place, c.value) - self._mean(sample, c.place, self.control[1]) for c in self.contrasts
        ]
        repeated = np.any(rows, axis=0) if rows and alone and self.opened else np.zeros(len(names), dtype=bool)
        for name in self.trends:
            times = self.clocks[name][list(self.kept)]
            times = times - times.mean()
            rows.append(times / (times @ times) @ [self._mean(everyone, j) for j in self.kept])
        shown = np.flatnonzero(~repeated)
        terms = [*(contrast.term for contrast in self.contrasts), *self.trends, *(names[j] for j in shown)]
        return terms, np.vstack([*rows, np.eye(len(names))[shown]])

    def _mean(self, sample: Values, visit: int, group: float | None = None) -> Floats:
        count, setting = len(sample[self.formula.outcomes[0]]), {name: at[visit] for name, at in self.clocks.items()}
        if self.compared and group is not None:
            setting[self.compared] = group
        values = sample | {name: np.full(count, value) for name, value in setting.items()}
        return np.asarray(self.design(values, np.full(count, visit))[1].mean(axis=0))


def outcome_repeats(table: Table, formula: Formula) -> bool:
    return has_visits(table) and not set(formula.outcomes) <= set(table.relations.per_person)


def _compared(table: Table, terms: list[Term]) -> str | None:
    used = [name for name in columns_of(*terms) if name in table.relations.per_person]
    if table.trial and table.trial.arm in used:
        return table.trial.arm
    return next((name for name in used if table[name].kind == "binary"), None)


def _determined(table: Table, formula: Formula, rows: Rows) -> bool:
    """Whether the outcome is constant in these rows, as a change is at baseline, or repeats a covariate."""
    if len(rows) <= SPARE_PEOPLE:
        return False
    y = formula.response.expression.evaluate({name: table[name].values[rows] for name in formula.outcomes})
    outcomes = [y, *(table[name].values[rows] for name in formula.outcomes)]
    covariates = [table[name].values[rows] for name in formula.covariates if name not in formula.outcomes]
    return bool((y == y[0]).all() or any(np.array_equal(own, other) for own in outcomes for other in covariates))


def _counts(visits: Visits, column: Column, seen: Mask) -> Floats:
    """How many people of each of the column's categories were seen at each visit."""
    return np.asarray((visits.per_person(column.values) == column.tally[0][:, None]) * 1.0 @ seen)


def _within(formula: Formula, clocks: Values, kept: tuple[int, ...]) -> Formula:
    """The formula without the categories of time that belong to visits left out."""

    def narrowed(term: Term) -> Term:
        return tuple(
            replace(f, levels=tuple(level for level in f.levels if level[1] in clocks[name][list(kept)]))
            if (name := f.expression.columns[0]) in clocks
            else f
            for f in term
        )

    return replace(formula, terms=tuple(map(narrowed, formula.terms)))


def _crossed(
    table: Table, visits: Visits, own: list[Term], compared: str | None, seen: Mask, rows_per_predictor: float
) -> tuple[Term, ...]:
    """The terms that get an effect for each visit: the compared one, then others while the emptiest visit has room.

    One slope for all visits on a baseline score, whose hold fades with time, would lean on those who stay.
    """
    room, crossed = seen.sum(axis=0).min() / rows_per_predictor - 1, []
    for term in sorted(own, key=lambda term: (columns_of(term) != (compared,), len(term))):
        size = np.prod([max(len(factor.levels) - 1, 1) for factor in term])
        groups = [table[name] for name in columns_of(term) if table[name].coded or table[name].kind == "binary"]
        filled = all(_counts(visits, column, seen).min() > SPARE_PEOPLE for column in groups)
        nested = all(other in crossed for other in own if other != term and all(f in term for f in other))
        if columns_of(term) == (compared,) or (size <= room and filled and nested):
            crossed.append(term)
            room -= size
    return tuple(crossed)
