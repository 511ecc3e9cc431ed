"""What every analysis offers, and the default one: means and proportions."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from advisor.models.estimates import Estimates
from advisor.models.formula import levels_seen
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError
from advisor.tables.table import Fills, Table


class FitError(AdvisorError):
    """The model cannot be trusted on this copy of the data."""


class Analysis(Protocol):
    @property
    def columns(self) -> tuple[str, ...]: ...

    @property
    def description(self) -> str: ...

    @property
    def ratio(self) -> str | None:
        """What an exponentiated coefficient is called, if readers expect one."""

    def fit(self, table: Table, fills: Fills) -> Estimates:
        """Analyse the rows that are complete once the fills are in. Raises FitError."""


def clusters(table: Table) -> Floats | None:
    """Which group each row belongs to, when rows come in groups that resemble each other."""
    column = table.grouping
    if column is None or len(np.unique(column.values, equal_nan=False)) == len(table):
        return None
    if column.known.all():
        return column.values
    if any(other.known[~column.known].any() for other in table.modelled):
        raise AdvisorError(f"{column.name} says which rows belong together, so it cannot be blank in a row with data.")
    return np.where(column.known, column.values, np.nanmin(column.values))  # empty rows enter no analysis


@dataclass(frozen=True)
class Means:
    """The mean of each numeric column and the share of each label, each from all the rows that have it."""

    levels: dict[str, tuple[tuple[str, float], ...]]  # by column; empty for a numeric one
    shares: frozenset[str]  # numeric columns of zeros and ones
    description = "means and proportions"
    ratio = None

    @classmethod
    def of(cls, table: Table, names: list[str]) -> "Means":
        levels = {name: levels_seen(table[name]) if table[name].coded else () for name in names}
        return cls(levels, frozenset(n for n in names if not table[n].coded and table[n].points.tolist() == [0, 1]))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.levels)

    def fit(self, table: Table, fills: Fills) -> Estimates:
        groups = clusters(table)
        terms, proportion, figures = [], [], []
        for name, levels in self.levels.items():
            values = table[name].filled(fills.get(name))
            known = ~np.isnan(values)
            for label, point in levels or [(None, None)]:
                terms.append(name if label is None else f"{name}[{label}]")
                proportion.append(bool(levels) or name in self.shares)
                series = values[known] if point is None else (values[known] == point) * 1.0
                figures.append((*_mean(series, None if groups is None else groups[known]), len(series)))
        estimate, std_error, df, rows = np.array(figures).reshape(-1, 4).T
        return Estimates(tuple(terms), estimate, std_error, df, df, rows, np.array(proportion, dtype=bool))


def _mean(values: Floats, groups: Floats | None) -> tuple[float, float, float]:
    from statsmodels.regression.linear_model import OLS
    from statsmodels.stats.weightstats import DescrStatsW

    units = len(values) if groups is None else len(np.unique(groups))
    if units < 2:
        return (float(values.mean()) if units else np.nan), np.nan, np.nan
    if groups is None:
        summary = DescrStatsW(values)
        return summary.mean, summary.std_mean, units - 1
    fit = OLS(values, np.ones(len(values))).fit(
        cov_type="cluster", cov_kwds={"groups": np.unique(groups, return_inverse=True)[1]}
    )
    return fit.params[0], fit.bse[0], units - 1
