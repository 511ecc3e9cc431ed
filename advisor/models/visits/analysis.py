"""A regression over visits: a mixed model for a measurement, or estimating equations for any outcome."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from advisor.models.analysis import FitError, too_few_rows
from advisor.models.estimates import Estimates
from advisor.models.regression import Regression, redundant_columns
from advisor.models.scales import Scale
from advisor.models.visits.course import Course, Values
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.mmrm import MmrmFit, NoMaximum, fit_mmrm
from advisor.specs.errors import listing
from advisor.specs.running import Event
from advisor.tables.table import Fills, Table

# From the freest to the simplest, which is the order in which they are tried.
COVARIANCES = {
    "unstructured": "an unstructured covariance",
    "toeplitz": "a heterogeneous Toeplitz covariance",
    "ar1": "a heterogeneous first-order autoregressive covariance",
    "random-intercept": "a random intercept",
}


@dataclass(frozen=True)
class Mixed:
    covariance: str = "unstructured"
    df: str = "satterthwaite"
    likelihood: str = "reml"
    wanted: str | None = None  # the covariance that was asked for, if it could not be fitted


@dataclass(frozen=True)
class Prepared:
    """The rows analysed, ready for a fit."""

    names: list[str]
    x: Floats
    y: Floats
    values: Values
    used: Mask
    visit: Rows


@dataclass(frozen=True)
class ByVisit(Regression):
    """Without `mixed`, rows are weighted equally and the errors are robust to a person's repeats."""

    course: Course = field(kw_only=True)
    mixed: Mixed | None = None
    weighted: bool = False  # only says so in the description: the method brings the weights

    @property
    def description(self) -> str:
        course, text = self.course, super().description
        if mixed := self.mixed:
            text = (
                f"mixed model for repeated measures of {self.formula.response.name} with "
                f"{COVARIANCES[mixed.covariance]}, fitted by {mixed.likelihood.upper()} with {mixed.df.title()} "
                "degrees of freedom"
            )
        elif self.weighted:
            text += " by weighted estimating equations"
        if course.opened:
            terms = listing((":".join(factor.name for factor in term) for term in course.crossed), 12)
            own = f" and its own effect{'s' * (len(course.crossed) > 1)} of {terms}" * bool(terms)
            return f"{text}, in which each visit had its own mean{own}"
        return text + f", in which change was a straight line in {listing(course.straight)}" * bool(course.straight)

    @property
    def last_contrasts(self) -> list[str]:
        """The terms that compare the groups at the last visit analysed."""
        return [contrast.term for contrast in self.course.contrasts if contrast.place == self.course.kept[-1]]

    @property
    def naive(self) -> Self:
        """What someone would fit who deleted the incomplete rows and took the rest as they stand."""
        return replace(self, mixed=None, weighted=False)

    def events(self, table: Table, fills: Fills | None) -> Iterator[Event]:
        """What a reader must know of the model. `fills` is None for a method that means to leave the holes."""
        course, name = self.course, self.formula.response.name
        if fills is not None:
            due = np.isin(course.visit_of_row(table), course.kept)
            if unused := int((due & ~self.complete_rows(table, fills)[1]).sum()):
                reason = "a value that the model needs does not apply to them or was not filled"
                yield Event(f"{unused:,} of {len(table):,} rows are not in the analysis: {reason}.", serious=True)
        if fixed := [course.labels[j] for j in course.determined]:
            yield Event(
                f"The analysis leaves out {listing(fixed)}, where {name} is constant or repeats a covariate.", True
            )
        if sparse := [label for j, label in enumerate(course.labels) if j not in (*course.kept, *course.determined)]:
            who = (
                f"too few people, or nobody in one group of {course.compared}," if course.compared else "too few people"
            )
            yield Event(f"The analysis leaves out {listing(sparse)}, where {who} had a value of {name}.", serious=True)
        for time in course.trends:
            yield Event(f"Each visit has its own mean. The term {time} is the slope of a line through those means.")
        for time in course.straight:
            yield Event(f"As written, the model makes change a straight line in {time}. C({time}) would free it.", True)
        if course.schedule is None and course.opened:
            yield Event(
                "The rows have no times that everyone shares, so visit 2 means each person's second row. That is "
                "wrong for anyone whose missed visit has no row. A column of planned visits (--time) is safer.",
                serious=True,
            )
        if self.mixed and self.mixed.wanted:
            yield Event(
                f"The model could not be fitted with {COVARIANCES[self.mixed.wanted]}, so it has "
                f"{COVARIANCES[self.mixed.covariance]}. If that is too simple, estimates and errors are biased.",
                serious=True,
            )

    def with_feasible_covariance(self, table: Table) -> Self:
        """The freest covariance that the observed values determine. It is settled once, so all copies share it."""
        assert self.mixed is not None
        forms = list(COVARIANCES)
        try:
            prepared = self.prepared(table, {})
        except FitError:
            return self  # imputation may supply what is lacking, and otherwise the fit itself will say so
        for form in forms[forms.index(self.mixed.covariance) :]:
            wanted = None if form == self.mixed.covariance else self.mixed.covariance
            trial = replace(self, mixed=replace(self.mixed, covariance=form, wanted=wanted))
            try:
                trial.fit_mixed(table, prepared)
            except FitError:
                continue
            return trial
        return self

    def complete_rows(self, table: Table, fills: Fills) -> tuple[Values, Mask]:
        values, used = super().complete_rows(table, fills)
        kept = np.isin(self.course.visit_of_row(table), self.course.kept)
        return {name: numbers[kept[used]] for name, numbers in values.items()}, used & kept

    def design(self, table: Table, values: Values, used: Mask) -> tuple[list[str], Floats]:
        super().design(table, values, used)  # refuses fills that lie between categories
        return self.course.design(values, self.course.visit_of_row(table)[used])

    def prepared(self, table: Table, fills: Fills) -> Prepared:
        names, x, y, used = self.problem(table, fills)
        if len(y) <= len(names):
            raise too_few_rows(len(names), len(y))
        if redundant := redundant_columns(x, self.formula.intercept):
            raise FitError(
                f"The rows with values cannot tell {listing(names[j] for j in redundant)} from the model's other "
                "terms. Remove one of the terms involved, or merge rare categories."
            )
        values = {name: table[name].filled(fills.get(name))[used] for name in self.columns}
        return Prepared(names, x, y, values, used, self.course.visit_of_row(table)[used])

    def grid(self, table: Table, used: Mask) -> Rows:
        """Where each row used stands among people and the visits kept, with -1 elsewhere."""
        person = table.with_role("id")
        assert person is not None
        rows = np.full((len(person.tally[0]), len(self.course.labels)), -1)
        who = person.tally[0].searchsorted(person.values[used])
        rows[who, self.course.visit_of_row(table)[used]] = range(used.sum())
        return rows[:, (rows >= 0).any(axis=0)]

    def fit_mixed(self, table: Table, prepared: Prepared) -> MmrmFit:
        assert self.mixed is not None
        form, rows = self.mixed.covariance, self.grid(table, prepared.used)
        try:
            return fit_mmrm(prepared.y, prepared.x, rows, form, self.mixed.likelihood == "reml")
        except NoMaximum:
            raise FitError(
                f"The mixed model cannot be fitted with {COVARIANCES[form]} or a simpler one: too few people have "
                f"values of {self.formula.response.name} at more than one visit, or their values never change."
            ) from None

    def fit(self, table: Table, fills: Fills) -> Estimates:
        if self.mixed is None:
            return self._with_contrasts(super().fit(table, fills), table, fills)
        prepared = self.prepared(table, fills)
        fit = self.fit_mixed(table, prepared)
        terms, weights = self.course.reported(prepared.names, prepared.values, prepared.visit)
        covariance = weights @ fit.covariance(self.mixed.df == "kenward-roger") @ weights.T
        return self.estimates(terms, weights @ fit.coefficients, covariance, fit.df(weights), len(prepared.y))

    def _with_contrasts(self, inner: Estimates, table: Table, fills: Fills) -> Estimates:
        assert inner.covariance is not None
        values, used = self.complete_rows(table, fills)
        first = {name: numbers[:1] for name, numbers in values.items()}
        visit = self.course.visit_of_row(table)[used]
        terms, weights = self.course.reported(self.course.design(first, visit[:1])[0], values, visit)
        if self.family == "ordinal":  # its cut-points stand in for the intercept
            kept = [j for j, term in enumerate(terms) if term != "Intercept"]
            terms, weights = [terms[j] for j in kept], weights[kept, 1:]
        elif self.family == "multinomial":
            terms = [f"{self.formula.response.name}[{label}]: {term}" for label, _ in self.levels[1:] for term in terms]
            weights = np.asarray(np.kron(np.eye(len(self.levels) - 1), weights), np.float64)
        absent = np.where((weights != 0) @ np.isnan(inner.estimate), np.nan, 0)
        covariance = weights @ np.nan_to_num(inner.covariance) @ weights.T + np.add.outer(absent, absent)
        estimate = weights @ np.nan_to_num(inner.estimate) + absent
        return self.estimates(terms, estimate, covariance, np.full(len(terms), inner.df[0]), int(used.sum()))

    def estimates(self, terms: list[str], estimate: Floats, covariance: Floats, df: Floats, rows: int) -> Estimates:
        ones, errors = np.ones(len(terms)), np.sqrt(covariance.diagonal())
        scales: tuple[Scale, ...] = ("ratio" if self.ratio else "plain",) * len(terms)
        return Estimates(
            tuple(terms), estimate, errors, df, df, rows * ones, ones < 0, covariance=covariance, scales=scales
        )
