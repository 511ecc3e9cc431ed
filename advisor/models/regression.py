"""Regressions, with the checks that a `converged` flag does not make."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from advisor.models.analysis import FitError, clusters, require_finite, too_few_rows
from advisor.models.estimates import Estimates
from advisor.models.families import FITTERS, NO_INTERCEPT
from advisor.models.formula import Formula, levels_seen
from advisor.models.hypotheses import WITH_INTERACTIONS
from advisor.models.serial import Sandwich, Timeline
from advisor.numerics.arrays import Floats, Mask, Rows, location_and_scale
from advisor.numerics.cox import signed
from advisor.numerics.linear import cholesky, independent
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.plan import Family
from advisor.tables.table import Fills, Table

# On the log-odds or log scale, per standard deviation of a predictor. Only separation gives an error this large.
RUNAWAY_ERROR = 50.0
_FAMILY_OF_KIND: dict[str, Family] = {
    "binary": "logistic",
    "ordinal": "ordinal",
    "nominal": "multinomial",
    "count": "poisson",
}
_CATEGORICAL = ("logistic", "ordinal", "multinomial")


def default_family(formula: Formula, table: Table) -> Family:
    if formula.ending:
        return "cox"
    kind = table[formula.outcomes[0]].kind
    return _FAMILY_OF_KIND.get(kind, "linear") if formula.response.expression.plain else "linear"


def redundant_columns(x: Floats, intercept: bool) -> list[int]:
    """The places in a design of the columns that earlier ones determine, whatever their units."""
    center, scale = location_and_scale(x)
    z = (x - center * intercept * (np.arange(x.shape[1]) > 0)) / scale
    return sorted(set(range(x.shape[1])) - set(independent(z.T @ z).tolist()))


@dataclass(frozen=True)
class Regression:
    formula: Formula
    family: Family
    levels: tuple[tuple[str, float], ...]  # of a categorical outcome

    @classmethod
    def of(cls, table: Table, formula: Formula, family: Family) -> "Regression":
        outcome, plain = table[formula.outcomes[0]], formula.response.expression.plain
        if (family == "cox") != bool(formula.ending):
            raise AdvisorError(
                f"Only a Cox model takes Surv() as its outcome, and it takes no other, so the family {family} does not "
                'suit this model. Write a Cox model like "Surv(time, status == 1) ~ age + sex".'
            )
        levels = levels_seen(outcome) if family in _CATEGORICAL and plain else ()
        observed = outcome.values[outcome.known]
        fault = None
        if family in _CATEGORICAL and not 2 <= len(levels) <= (2 if family == "logistic" else 50):
            fault = f"it has {counted(len(levels), 'distinct value')}" if plain else "it is a computed number"
        elif family not in _CATEGORICAL and outcome.coded:
            fault = "it holds labels and not numbers"
        elif family == "poisson" and (not plain or (observed < 0).any() or (observed % 1).any()):
            fault = "it is not a count"
        elif family == "ordinal" and not formula.intercept:
            fault = "the model has no intercept"
        elif family in NO_INTERCEPT and not formula.terms:
            fault = "the model needs at least one explaining column"
        if fault:
            raise AdvisorError(
                f"{formula.response.name} cannot be the outcome of a {family} regression: {fault}. "
                "Choose another family, or correct the column's kind."
            )
        return cls(formula, family, levels)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.formula.columns

    @property
    def ratio(self) -> str | None:
        return {"linear": None, "poisson": "Rate ratio", "cox": "Hazard ratio"}.get(self.family, "Odds ratio")

    @property
    def description(self) -> str:
        name, labels = self.formula.response.name, [label for label, _ in self.levels] or [""]
        if ending := self.formula.ending:
            return f"Cox regression of {name} until {ending.column} is {ending.label}, with Efron's method for ties"
        return {
            "linear": f"linear regression of {name}",
            "logistic": f"logistic regression of the odds that {name} is {labels[-1]} and not {labels[0]}",
            "ordinal": f"proportional-odds regression of the odds that {name} is higher ({' < '.join(labels)})",
            "multinomial": f"multinomial logistic regression of {name}, against {labels[0]}",
            "poisson": f"Poisson regression of {name}, with robust standard errors",
        }[self.family]

    def complete_rows(self, table: Table, fills: Fills) -> tuple[dict[str, Floats], Mask]:
        """The model's columns in the rows that have them all, and which rows those are."""
        values = {name: table[name].filled(fills.get(name)) for name in self.columns}
        used = ~np.any([np.isnan(numbers) for numbers in values.values()], axis=0)
        return {name: numbers[used] for name, numbers in values.items()}, used

    def design(self, table: Table, values: dict[str, Floats], used: Mask) -> tuple[list[str], Floats]:
        for factor in (factor for term in self.formula.terms for factor in term if factor.levels):
            if not np.isin(values[name := factor.expression.columns[0]], [point for _, point in factor.levels]).all():
                raise FitError(
                    f"The model treats {name} as categories, but it was filled with values between them. "
                    "Make the column nominal, or use the method mice."
                )
        return self.formula.design(values)

    def problem(self, table: Table, fills: Fills) -> tuple[list[str], Floats, Floats, Mask]:
        """The names of the design's columns, the design, the outcome, and the rows that they come from."""
        values, used = self.complete_rows(table, fills)
        names, x = self.design(table, values, used)
        y = self._outcome(values)
        require_finite(zip([self.formula.response.name, *names], [y, *x.T], strict=True))
        return names, x, y, used

    def terms_of(self, names: Sequence[str]) -> tuple[str, ...]:
        """What the coefficients of these columns of the design are called."""
        if self.family == "multinomial":
            return tuple(f"{self.formula.response.name}[{label}]: {n}" for label, _ in self.levels[1:] for n in names)
        return tuple(name for name in names if name != "Intercept" or self.family not in NO_INTERCEPT)

    def sets(self, whole: bool = True) -> dict[str, tuple[str, ...]]:
        """The coefficients of each term of the model.

        Tested alone, a term that also enters an interaction would be tested only at the other column's zero or first
        level. So if `whole`, it takes its interactions with it.
        """
        formula, sets = self.formula, {}
        nothing = dict.fromkeys(formula.columns, np.empty(0))
        parts = {term: frozenset(factor.name for factor in term) for term in formula.terms}
        for term, own in parts.items():
            family = [other for other in parts if other is term or (whole and own < parts[other])]
            name = ":".join(factor.name for factor in term) + WITH_INTERACTIONS * (len(family) > 1)
            sets[name] = self.terms_of([column for other in family for column, _ in formula.expand(other, nothing)])
        return sets

    @cached_property
    def _sets(self) -> dict[str, tuple[str, ...]]:
        return self.sets()

    def fit(self, table: Table, fills: Fills) -> Estimates:
        names, x, y, used = self.problem(table, fills)
        present = np.flatnonzero(x.any(axis=0))  # a level that these rows lack has no estimate
        if len(y) <= max(len(present), 1):
            raise too_few_rows(len(names), len(y))
        groups, x = clusters(table), x[:, present]
        units: Rows | Sandwich | None = None if groups is None else np.unique(groups[used], return_inverse=True)[1]
        if timeline := Timeline.about(table, self.columns):
            units = Sandwich(timeline.take(used), x)
        coefficients, own_covariance, df = self._estimate(y, x, [names[j] for j in present], units)
        equations = len(coefficients) // len(present)
        places = (present + len(names) * np.arange(equations)[:, None]).ravel()
        estimate = np.full(equations * len(names), np.nan)
        covariance = np.full((len(estimate), len(estimate)), np.nan)
        estimate[places], covariance[places[:, None], places] = coefficients, own_covariance
        terms = self.terms_of(names)
        shown, ones = slice(len(estimate) - len(terms), None), np.ones(len(terms))
        test_df = df if self.family == "linear" or units is not None else np.inf
        ordinary = self.family == "linear" and units is None
        return Estimates(
            terms, estimate[shown], np.sqrt(covariance.diagonal()[shown]), test_df * ones, df * ones, len(y) * ones,
            ones < 0, covariance=covariance[shown, shown], scales=("ratio" if self.ratio else "plain",) * len(terms),
            sets=self._sets, residual_variance=np.sum((y - x @ coefficients) ** 2) / df if ordinary else np.nan,
            serial=timeline is not None,
        )  # fmt: skip

    def _outcome(self, values: dict[str, Floats]) -> Floats:
        y = self.formula.response.expression.evaluate(values)
        if ending := self.formula.ending:
            if not np.isin(values[ending.column], [ending.event, ending.censored]).all() or (y < 0).any():
                raise FitError(f"{listing(self.formula.outcomes)} were filled with values that cannot occur. Use mice.")
            if not (event := values[ending.column] == ending.event).any():
                raise FitError(f"No row used has {ending.column} equal to {ending.label}.")
            return signed(y, event)
        if not self.levels:
            return y
        points, name = np.array([point for _, point in self.levels]), self.formula.response.name
        if not np.isin(y, points).all():
            raise FitError(
                f"{name} was filled with values between its categories, which a {self.family} model cannot use."
            )
        if absent := [label for label, point in self.levels if point not in y]:
            raise FitError(f"No row used has {name} equal to {listing(absent)}.")
        return points.searchsorted(y).astype(np.float64)

    def _estimate(
        self, y: Floats, x: Floats, names: list[str], groups: Rows | Sandwich | None
    ) -> tuple[Floats, Floats, float]:
        """Coefficients by equation, their covariance and df. Columns are standardised, so units cannot upset it."""
        center, scale = location_and_scale(x)
        if self.formula.intercept:
            center[0] = 0.0
        else:
            center, scale = 0 * center, np.sqrt((x**2).mean(axis=0))
        z = (x - center) / scale
        if cholesky(products := z.T @ z) is None:
            redundant = [name for j, name in enumerate(names) if j not in independent(products)]
            raise FitError(f"The model's other terms determine {listing(redundant)}. Remove one of the terms involved.")
        if self.family in NO_INTERCEPT and len(names) == 1:
            raise FitError("The rows used do not differ in any of the model's predictors.")
        if isinstance(groups, np.ndarray) and len(np.unique(groups)) < 2:
            raise FitError("The rows used all belong to one cluster.")
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                coefficients, covariance, naive_errors = FITTERS[self.family](y, z, groups)
            except np.linalg.LinAlgError:
                naive_errors = np.array([np.inf])
        if self.family != "linear" and not (naive_errors < RUNAWAY_ERROR).all():
            raise FitError(
                f"Some values of the predictors determine {self.formula.response.name} exactly (separation), so the "
                "model has no finite estimates. Use fewer terms, or merge rare categories."
            )
        one_equation = np.diag(1 / scale)
        one_equation[0] -= center / scale
        unscale = np.kron(np.eye(len(coefficients) // len(names)), one_equation)
        parameters = len(coefficients) + (len(self.levels) - 2 if self.family == "ordinal" else 0)
        # A Cox model learns only from its events, and has no intercept to spend one on.
        rows = np.count_nonzero(y > 0) + 1 if self.family == "cox" else len(y)
        if isinstance(groups, Sandwich):
            df = groups.df
        else:
            df = max(int(rows) - parameters, 1) if groups is None else len(np.unique(groups)) - 1
        return unscale @ coefficients, unscale @ covariance @ unscale.T, df
