"""Design-based estimates: weighted, with Taylor standard errors and the design's degrees of freedom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from advisor.models.analysis import FitError, Means
from advisor.models.estimates import Estimates
from advisor.models.families import weighted_fit
from advisor.models.groups import Groups
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.linearisation import covariance
from advisor.specs.errors import counted, listing
from advisor.tables.survey import Survey
from advisor.tables.table import Fills, Table

FAMILIES = ("linear", "logistic", "poisson")


def design_of(table: Table) -> Survey:
    return table.survey or Survey.simple(len(table))


@dataclass(frozen=True)
class _Quotient:
    """The weighted total of `top` in some rows, over that of `bottom` if there is one."""

    term: str
    rows: Mask
    top: Floats
    bottom: Floats | float | None
    share: bool = False


@dataclass(frozen=True)
class SurveyMeans:
    means: Means
    groups: Groups
    totals: bool = False
    ratio = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self.means.columns + self.groups.columns

    @property
    def description(self) -> str:
        what = "means, proportions and totals" if self.totals else "means and proportions"
        return f"survey-weighted {what} of {listing(self.means.columns)}{_by(self.groups)}"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        series, domains = list(self.means.series(table, fills)), list(_domains(self.groups, table, fills))
        parts = [
            _Quotient(term + suffix, rows & ~np.isnan(values), values, 1.0, share)
            for term, share, values in series
            for suffix, rows in domains
        ]
        totals = [replace(part, term=f"total {part.term}", bottom=None, share=False) for part in parts]
        return _estimates(design_of(table), parts + totals * self.totals)


@dataclass(frozen=True)
class SurveyRatio:
    top: str
    bottom: str
    groups: Groups
    ratio = None

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.top, self.bottom, *self.groups.columns)

    @property
    def description(self) -> str:
        return f"the ratio of the survey-weighted totals of {self.top} and {self.bottom}{_by(self.groups)}"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        top, bottom = (table[name].filled(fills.get(name)) for name in (self.top, self.bottom))
        parts = [
            _Quotient(f"{self.top} / {self.bottom}{suffix}", rows & ~np.isnan(top + bottom), top, bottom)
            for suffix, rows in _domains(self.groups, table, fills)
        ]
        return _estimates(design_of(table), parts)


def _by(groups: Groups) -> str:
    return f", overall and by {groups.name}" if groups.name else ""


def _domains(groups: Groups, table: Table, fills: Fills) -> Iterator[tuple[str, Mask]]:
    yield "", np.ones(len(table), dtype=np.bool_)
    if groups.name:
        yield from zip(groups.suffixes, groups.members(table, fills), strict=True)


def _estimates(survey: Survey, parts: Sequence[_Quotient]) -> Estimates:
    """A row's influence on a total is its value y. On a ratio R of the totals of y and x it is (y - R x) / total x."""
    weights = survey.weights
    influence, figures = np.zeros((len(parts), len(weights))), []
    for own, part in zip(influence, parts, strict=True):
        used = part.rows & (weights > 0)
        own[used] = part.top[used]
        estimate = weights @ own if used.any() else np.nan
        if part.bottom is not None:
            bottom = np.where(used, part.bottom, 0.0)
            size = weights @ bottom or np.nan
            estimate /= size
            own[:] = np.nan_to_num((own - estimate * bottom) / size)
        # Within one sampling unit a mean's residuals cancel, which would pass for certainty.
        spread = survey.units_in(used) > 1 and not np.isnan(estimate)
        figures.append((estimate, max(survey.df(used), 1) if spread else np.nan, used.sum()))
    estimates, df, rows = np.array(figures).reshape(-1, 3).T
    matrix = covariance(survey, influence.T)
    matrix[np.isnan(df), np.isnan(df)] = np.nan
    shares = np.array([part.share for part in parts], dtype=np.bool_)
    return Estimates(
        tuple(part.term for part in parts), estimates, np.sqrt(matrix.diagonal()), df, df, rows, shares,
        covariance=matrix, untested=shares | True,
    )  # fmt: skip


@dataclass(frozen=True)
class SurveyRegression(Regression):
    """Pseudo-likelihood (Binder 1983): a row's influence is inv(X'WX) x (y - mean), W being the working weights."""

    @property
    def description(self) -> str:
        return f"survey-weighted {super().description.removesuffix(', with robust standard errors')}"

    def complete_rows(self, table: Table, fills: Fills) -> tuple[dict[str, Floats], Mask]:
        values, used = super().complete_rows(table, fills)
        weighted = design_of(table).weights > 0
        return {name: numbers[weighted[used]] for name, numbers in values.items()}, used & weighted

    def fit(self, table: Table, fills: Fills) -> Estimates:
        # Positive weights change neither redundancy nor separation, so the plain fit makes the checks and the start.
        plain, survey = super().fit(table, fills), design_of(table)
        _, x, y, used = self.problem(table, fills)
        present = np.flatnonzero(~np.isnan(plain.estimate))
        if (df := survey.df(used) + self.formula.intercept - len(present)) < 1:
            raise FitError(
                f"The model has {counted(len(present), 'coefficient')}, and the survey's design has only "
                f"{counted(survey.df(used), 'degree')} of freedom (sampling units less strata). Use fewer terms."
            )
        # Orthogonal columns, so that units cannot upset the fit.
        basis, triangle = np.linalg.qr(x[:, present])
        weights, start = survey.weights[used], triangle @ plain.estimate[present]
        coefficients, means, variances = weighted_fit(self.family, y, basis, weights, start)
        own = (basis * (y - means)[:, None]) @ np.linalg.inv((basis.T * (weights * variances)) @ basis)
        back, influence = np.linalg.inv(triangle), np.zeros((len(table), len(present)))
        influence[used] = own @ back.T
        estimate, matrix = plain.estimate.copy(), np.full((len(plain.terms),) * 2, np.nan)
        estimate[present], matrix[np.ix_(present, present)] = back @ coefficients, covariance(survey, influence)
        dfs = np.full(len(estimate), float(df))
        return replace(
            plain, estimate=estimate, std_error=np.sqrt(matrix.diagonal()), df=dfs, complete_df=dfs, covariance=matrix,
            residual_variance=np.nan,
        )  # fmt: skip
