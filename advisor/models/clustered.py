"""Regressions for rows in clusters: mixed models, and generalised estimating equations."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy import special

from advisor.models.analysis import FitError, unit_codes
from advisor.models.estimates import Estimates
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats
from advisor.numerics.exchangeable import fit_exchangeable
from advisor.numerics.nesting import Nesting
from advisor.numerics.quadrature import fit_logistic_mixed
from advisor.numerics.reml import fit_mixed
from advisor.numerics.sandwich import LoneCluster
from advisor.specs.errors import counted
from advisor.specs.plan import Family
from advisor.specs.running import Event
from advisor.tables.table import Fills, Table

CHANCE = 0.01  # that sound errors look too small for some term
LOGISTIC_VARIANCE = np.pi**2 / 3
CORRELATION = "Intraclass correlation"


@dataclass(frozen=True)
class _Problem:
    """One copy of the data. `x` is orthogonal, so that neither units nor related terms can upset a fit."""

    y: Floats
    x: Floats
    to_terms: Floats  # turns coefficients of `x` into those of the model's terms
    start: Floats  # the coefficients when rows are taken as independent
    nesting: Nesting
    df: Floats  # by counting: clusters for a cluster-level term, and rows within them for any other
    between_df: int
    values: dict[str, Floats]


Fitted = tuple[Floats, Floats, Floats, dict[str, float]]  # coefficients, covariance, df of each term, and components


@dataclass(frozen=True)
class Clustered(ABC):
    regression: Regression
    group: str
    events: tuple[Event, ...] = ()  # what the user should know of how well it suits the table

    @property
    def columns(self) -> tuple[str, ...]:
        return self.regression.columns

    @property
    def family(self) -> Family:
        return self.regression.family

    @property
    def ratio(self) -> str | None:
        return self.regression.ratio

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def _fit(self, problem: _Problem) -> Fitted: ...

    @property
    def _outcome(self) -> str:
        name, labels = self.regression.formula.response.name, [label for label, _ in self.regression.levels]
        return f"the odds that {name} is {labels[1]} and not {labels[0]}" if labels else name

    def _posed(self, table: Table, fills: Fills) -> tuple[Estimates, _Problem]:
        """The ordinary regression comes first: it checks the data, names the terms and gives a start."""
        plain, units = self.regression.fit(table, fills), unit_codes(table)
        values, used = self.regression.complete_rows(table, fills)
        if units is None or len(nesting := Nesting.of(units[used])) == used.sum():
            raise FitError(f"No {self.group} has two rows that the model can use. Choose the analysis regression.")
        present = ~np.isnan(plain.estimate)
        x, y = self.regression.design(table, values, used)[1][:, present], self._response(values)
        level = nesting.constant(x)
        if (between := len(nesting) - int(level.sum())) < 1:
            raise FitError(
                f"The model has {counted(int(level.sum()), 'coefficient')} for what never varies within one "
                f"{self.group}, and only {counted(len(nesting), 'cluster')} to learn them from. Use fewer such terms."
            )
        basis, triangle = np.linalg.qr(x)
        scale, df = np.sqrt(len(y)), np.where(level, between, max(len(y) - len(nesting) - int((~level).sum()), 1))
        to_terms, start = np.linalg.inv(triangle) * scale, triangle @ plain.estimate[present] / scale
        to_terms = np.asarray(to_terms, np.float64)
        return plain, _Problem(y, basis * scale, to_terms, start, nesting, df * 1.0, between, values)

    def fit(self, table: Table, fills: Fills) -> Estimates:
        plain, problem = self._posed(table, fills)
        present, to_terms = ~np.isnan(plain.estimate), problem.to_terms
        try:
            with np.errstate(all="ignore"):
                coefficients, covariance, term_df, components = self._fit(problem)
        except LoneCluster:
            raise FitError(
                f"Some term of the model rests on a single {self.group}, as with a category that only one of them has, "
                "so its robust error cannot be found. Merge rare categories, or use the analysis mixed."
            ) from None
        except np.linalg.LinAlgError:
            raise FitError(
                f"The {self.description} has no stable estimates. The usual cause is an outcome that hardly varies "
                f"within one {self.group}. Use fewer terms, or the analysis regression."
            ) from None
        estimate, dfs, full = np.nan * plain.estimate, plain.df.copy(), np.full((len(present),) * 2, np.nan)
        estimate[present], dfs[present] = to_terms @ coefficients, term_df
        full[np.ix_(present, present)] = to_terms @ covariance @ to_terms.T
        return replace(
            plain, estimate=estimate, std_error=np.sqrt(full.diagonal()), df=dfs, complete_df=dfs, covariance=full,
            components={"Clusters": float(len(problem.nesting))} | components,
        )  # fmt: skip

    def _response(self, values: dict[str, Floats]) -> Floats:
        y, levels = self.regression.formula.response.expression.evaluate(values), self.regression.levels
        return np.asarray((y == levels[1][1]) * 1.0) if levels else y


class Mixed(Clustered):
    FAMILIES = ("linear", "logistic")

    @property
    def description(self) -> str:
        slopes = "".join(f" and a random slope on {name}" for name in self.regression.formula.slopes)
        return f"{self.family} mixed model of {self._outcome}, with a random intercept{slopes} for each {self.group}"

    def _fit(self, problem: _Problem) -> Fitted:
        if self.family == "logistic":
            logistic = fit_logistic_mixed(problem.y, problem.x, problem.nesting, problem.start)
            components = {
                f"Variance between {self.group} (log odds)": logistic.variance,
                f"{CORRELATION} (latent scale)": logistic.variance / (logistic.variance + LOGISTIC_VARIANCE),
            }
            return logistic.coefficients, logistic.covariance, problem.df, components
        names, z, scales = self._random_terms(problem)
        fit = fit_mixed(problem.y, problem.x, z, problem.nesting)
        # With slopes, the variance between clusters depends on the covariates, and is averaged over the rows.
        between = float(((z @ fit.effects) * z).sum(axis=1).mean())
        components = {f"Variance between {self.group}" + " (at the mean)" * bool(names): float(fit.effects[0, 0])}
        for j, name in enumerate(names, 1):
            components[f"Variance of the slope on {name}"] = float(fit.effects[j, j] / scales[j] ** 2)
            for k, other in enumerate(["the intercept", *names[: j - 1]]):
                components[f"Covariance of the slope on {name} with {other}"] = float(
                    fit.effects[j, k] / scales[j] / scales[k]
                )
        components |= {f"Variance within {self.group}": fit.residual, CORRELATION: between / (between + fit.residual)}
        df = fit.df(problem.to_terms).clip(1, len(problem.y) - len(problem.start))
        return fit.coefficients, fit.covariance, df, components

    def understated(self, table: Table, ratio: float) -> list[str]:
        """The terms whose robust errors, in the complete rows, are `ratio` times the model's and beyond chance."""
        if self.family != "linear" or self.regression.formula.slopes:
            return []
        try:
            plain, problem = self._posed(table, {})
            fit = fit_mixed(problem.y, problem.x, np.ones((len(problem.y), 1)), problem.nesting)
            share = float(fit.effects[0, 0] / (fit.effects[0, 0] + fit.residual))
            robust = fit_exchangeable(problem.y, problem.x, problem.nesting, "linear", fit.coefficients, share)
        except (FitError, np.linalg.LinAlgError):
            return []
        squares = (robust.moves @ problem.to_terms.T) ** 2
        variances = (problem.to_terms @ fit.covariance * problem.to_terms).sum(axis=1)
        # The robust variance has fewer degrees of freedom if a few clusters make it up. Its correction inflates it.
        df = np.minimum(3 * squares.sum(axis=0) ** 2 / (squares**2).sum(axis=0), problem.between_df)
        by_chance = special.chdtri(df, CHANCE / len(df)) / df * (len(problem.nesting) / problem.between_df) ** 2
        beyond = squares.sum(axis=0) / variances > np.maximum(by_chance, ratio**2)
        return list(compress(compress(plain.terms, ~np.isnan(plain.estimate)), beyond))

    def _random_terms(self, problem: _Problem) -> tuple[list[str], Floats, Floats]:
        """The slopes' names, the standardised design of the random effects, and its columns' scales."""
        formula = self.regression.formula
        plain = (term[0] for term in formula.terms if len(term) == 1 and term[0].expression.plain)
        parts = [p for f in plain if f.expression.columns[0] in formula.slopes for p in f.expand(problem.values, True)]
        z = np.column_stack([np.ones(len(problem.y)), *(numbers - numbers.mean() for _, numbers in parts)])
        for (name, _), fixed in zip(parts, problem.nesting.constant(z)[1:], strict=True):
            if fixed:
                raise FitError(f"{name} never varies within one {self.group}, so it cannot have a random slope.")
        if len(problem.y) <= z.shape[1] * len(problem.nesting):
            raise FitError(f"Each {self.group} has too few rows for {counted(len(parts), 'random slope')}. Use fewer.")
        scales = np.sqrt((z**2).mean(axis=0))
        return [name for name, _ in parts], z / scales, scales


class Marginal(Clustered):
    FAMILIES = ("linear", "logistic", "poisson")

    @property
    def description(self) -> str:
        family = self.family.replace("poisson", "Poisson")
        return f"{family} regression of {self._outcome}, by estimating equations (GEE) clustered on {self.group}"

    def _fit(self, problem: _Problem) -> Fitted:
        fit = fit_exchangeable(problem.y, problem.x, problem.nesting, self.family, problem.start)
        df = np.full(len(problem.start), float(problem.between_df))
        return fit.coefficients, fit.covariance, df, {f"{CORRELATION} (working)": fit.correlation}
