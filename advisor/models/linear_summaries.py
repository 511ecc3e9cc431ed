"""Two ways to sum up a linear model: its Type III analysis of variance, and the share of variance that it explains."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import block_diag

from advisor.models.analysis import FitError
from advisor.models.estimable import empty_cells
from advisor.models.estimates import Estimates
from advisor.models.formula import Formula
from advisor.models.regression import Regression
from advisor.specs.errors import AdvisorError
from advisor.tables.table import Fills, Table

_ALMOST_NOTHING = 1e-12  # R squared is pooled by way of its root, whose slope at zero is infinite


@dataclass(frozen=True)
class OfLinearModel:
    regression: Regression
    family = "linear"
    ratio = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self.regression.columns


def _linear(table: Table, formula: Formula, what: str) -> Regression:
    if not (formula.intercept and formula.terms):
        raise AdvisorError(f"{what} needs a model with an intercept and at least one term.")
    return Regression.of(table, formula, "linear")


@dataclass(frozen=True)
class Anova(OfLinearModel):
    """With each factor's effects summing to zero, the test of a term's coefficients is its Type III test."""

    @classmethod
    def of(cls, table: Table, formula: Formula) -> "Anova":
        terms = tuple(tuple(replace(factor, summed=True) for factor in term) for term in formula.terms)
        present = {frozenset(factor.name for factor in term) for term in [*terms, ()]}
        for names in (sorted(names) for names in present if any(names - {name} not in present for name in names)):
            raise AdvisorError(
                f"An analysis of variance needs the parts of {':'.join(names)} too: {' * '.join(names)}."
            )
        return cls(_linear(table, replace(formula, terms=terms), "An analysis of variance"))

    @property
    def description(self) -> str:
        name = self.regression.formula.response.name
        return f"Type III analysis of variance of {name}, with effects as departures from the unweighted mean"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        values = self.regression.complete_rows(table, fills)[0]
        for cell in (cell for term in self.regression.formula.terms for cell in empty_cells(term, values)):
            raise FitError(f"No row used has {cell} (an empty cell). Merge categories, or drop the interaction.")
        found = self.regression.fit(table, fills)
        return replace(found, sets=self.regression.sets(whole=False), variance_table=True)


@dataclass(frozen=True)
class Explained(OfLinearModel):
    """The regression, followed by R squared. Fisher's z of R has the variance 1 / (n - 3) (Harel 2009)."""

    @classmethod
    def of(cls, table: Table, formula: Formula) -> "Explained":
        return cls(_linear(table, formula, "R squared"))

    @property
    def description(self) -> str:
        return f"{self.regression.description}, with the share of variance explained"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        found = self.regression.fit(table, fills)
        y = self.regression.formula.response.expression.evaluate(self.regression.complete_rows(table, fills)[0])
        rows, df = len(y), found.complete_df[0]
        if rows < 4 or not found.residual_variance > _ALMOST_NOTHING * y.var():
            raise FitError("The model fits these rows exactly, so R squared has no interval.")
        left = found.residual_variance / y.var(ddof=1)
        shares = np.maximum([1 - left * df / (rows - 1), 1 - left], _ALMOST_NOTHING)
        errors = 2 * np.sqrt(shares) * (1 - shares) / np.sqrt(rows - 3)
        count = len(found.terms)
        return replace(
            found,
            terms=(*found.terms, "R squared", "Adjusted R squared"),
            estimate=np.append(found.estimate, shares),
            std_error=np.append(found.std_error, errors),
            df=np.append(found.df, [np.inf] * 2),
            complete_df=np.append(found.complete_df, [np.inf] * 2),
            rows=np.full(count + 2, rows * 1.0),
            proportion=np.zeros(count + 2, dtype=np.bool_),
            covariance=block_diag(found.covariance, np.diag(errors**2)),
            scales=(*found.scales, "r-squared", "r-squared"),
            untested=np.arange(count + 2) >= count,
            sets={**found.sets, "the whole model": found.terms[1:]},
        )
