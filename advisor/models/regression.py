"""Regressions by statsmodels, with the checks that its `converged` flag does not make."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from advisor.models.analysis import FitError, clusters
from advisor.models.estimates import Estimates
from advisor.models.formula import Formula, levels_seen
from advisor.numerics.arrays import Floats, Mask, location_and_scale
from advisor.numerics.categorical import ProportionalOdds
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
    kind = table[formula.outcomes[0]].kind
    return _FAMILY_OF_KIND.get(kind, "linear") if formula.response.expression.plain else "linear"


@dataclass(frozen=True)
class Regression:
    formula: Formula
    family: Family
    levels: tuple[tuple[str, float], ...]  # of a categorical outcome

    @classmethod
    def of(cls, table: Table, formula: Formula, family: Family) -> "Regression":
        outcome, plain = table[formula.outcomes[0]], formula.response.expression.plain
        if family == "cox":
            raise AdvisorError("Cox models are not built yet, and imputing for one needs its cumulative hazard.")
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
        return {"linear": None, "poisson": "Rate ratio"}.get(self.family, "Odds ratio")

    @property
    def description(self) -> str:
        name, labels = self.formula.response.name, [label for label, _ in self.levels] or [""]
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

    def fit(self, table: Table, fills: Fills) -> Estimates:
        values, used = self.complete_rows(table, fills)
        names, x = self.design(table, values, used)
        y = self._outcome(values)
        for name, numbers in zip([self.formula.response.name, *names], [y, *x.T], strict=True):
            if not np.isfinite(numbers).all():
                raise FitError(f"{name} cannot be computed in every row, as with the log of zero or a negative number.")
        present = np.flatnonzero(x.any(axis=0))  # a level that these rows lack has no estimate
        if len(y) <= max(len(present), 1):
            raise FitError(f"The model has {counted(len(names), 'coefficient')} and {counted(len(y), 'complete row')}.")
        groups = clusters(table)
        coefficients, covariance, df = self._estimate(
            y,
            x[:, present],
            [names[j] for j in present],
            None if groups is None else np.unique(groups[used], return_inverse=True)[1],
        )
        estimate, std_error = np.full((2, len(coefficients), len(names)), np.nan)
        estimate[:, present], std_error[:, present] = (
            coefficients,
            np.sqrt(covariance.diagonal()).reshape(-1, len(present)),
        )
        full, places = np.full((estimate.size, estimate.size), np.nan), np.flatnonzero(~np.isnan(estimate))
        full[np.ix_(places, places)] = covariance
        terms = names
        if self.family == "multinomial":
            terms = [f"{self.formula.response.name}[{label}]: {name}" for label, _ in self.levels[1:] for name in names]
        shown = slice(1 if self.family == "ordinal" else 0, None)
        ones = np.ones(len(terms[shown]))
        test_df = df if self.family == "linear" or groups is not None else np.inf
        return Estimates(
            tuple(terms[shown]), estimate.ravel()[shown], std_error.ravel()[shown],
            test_df * ones, df * ones, len(y) * ones, ones < 0, covariance=full[shown, shown],
        )  # fmt: skip

    def _outcome(self, values: dict[str, Floats]) -> Floats:
        y = self.formula.response.expression.evaluate(values)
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

    def _estimate(self, y: Floats, x: Floats, names: list[str], groups: Any) -> tuple[Floats, Floats, int]:
        """Coefficients and errors, a row per equation. The fit is on standardised columns, so units cannot upset it."""
        center, scale = location_and_scale(x)
        if self.formula.intercept:
            center[0] = 0.0
        else:
            center, scale = 0 * center, np.sqrt((x**2).mean(axis=0))
        z = (x - center) / scale
        if cholesky(products := z.T @ z) is None:
            redundant = [name for j, name in enumerate(names) if j not in independent(products)]
            raise FitError(f"The model's other terms determine {listing(redundant)}. Remove one of the terms involved.")
        if groups is not None and len(np.unique(groups)) < 2:
            raise FitError("The rows used all belong to one cluster.")
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                coefficients, covariance, naive_errors = _FITTERS[self.family](y, z, groups)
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
        covariance = unscale @ covariance @ unscale.T
        parameters = len(coefficients) + (len(self.levels) - 2 if self.family == "ordinal" else 0)
        df = max(len(y) - parameters, 1) if groups is None else len(np.unique(groups)) - 1
        return (unscale @ coefficients).reshape(-1, len(names)), covariance, df


Fitted = tuple[Floats, Floats, Floats]  # coefficients, their covariance, and the model's own standard errors


def _summary(result: Any, groups: Any, robust: bool = False) -> Fitted:
    from statsmodels.stats.sandwich_covariance import cov_cluster, cov_white_simple

    covariance = result.cov_params()
    errors = np.sqrt(np.diag(covariance))
    if groups is not None:
        covariance = cov_cluster(result, groups)
    elif robust:
        covariance = cov_white_simple(result, use_correction=False)
    return np.ravel(result.params, order="F"), covariance, errors


def _linear(y: Floats, x: Floats, groups: Any) -> Fitted:
    from statsmodels.regression.linear_model import OLS

    return _summary(OLS(y, x, hasconst=True).fit(method="qr"), groups)


def _logistic(y: Floats, x: Floats, groups: Any) -> Fitted:
    from statsmodels.discrete.discrete_model import Logit

    return _summary(Logit(y, x, check_rank=False).fit(disp=False), groups)


def _multinomial(y: Floats, x: Floats, groups: Any) -> Fitted:
    from statsmodels.discrete.discrete_model import MNLogit

    return _summary(MNLogit(y, x, check_rank=False).fit(disp=False), groups)


def _poisson(y: Floats, x: Floats, groups: Any) -> Fitted:
    from statsmodels.genmod.families import Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    # Counts are usually more spread out than the Poisson model allows, which only robust errors survive.
    return _summary(GLM(y, x, Poisson()).fit(tol=1e-10), groups, robust=True)


def _ordinal(y: Floats, x: Floats, groups: Any) -> Fitted:
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    if x.shape[1] == 1:
        raise FitError("An ordinal regression needs at least one explaining column.")
    # Its optimisers are slow from a cold start and can stop short, so it is started at the answer.
    start = ProportionalOdds(y.astype(np.intp), x.shape[1], ridge=1e-8)
    start.fit(x, np.ones(len(y)), tolerance=1e-10)
    cuts, slopes = np.split(start.theta, [start.categories - 1])
    first_guess = np.concatenate([slopes, cuts[:1], np.log(np.diff(cuts))])
    result = OrderedModel(y, x[:, 1:], distr="logit").fit(first_guess, method="bfgs", disp=False)
    if result.normalized_cov_params is None:
        raise np.linalg.LinAlgError("the information matrix is singular")
    coefficients, covariance, errors = _summary(result, groups)
    # The cut-points stand in for the intercept and are not reported, so its place holds a zero.
    count = len(slopes)
    return np.pad(coefficients[:count], (1, 0)), np.pad(covariance[:count, :count], (1, 0)), errors[:count]


_FITTERS = {
    "linear": _linear,
    "logistic": _logistic,
    "multinomial": _multinomial,
    "poisson": _poisson,
    "ordinal": _ordinal,
}
