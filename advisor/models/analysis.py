"""What every analysis offers, and the default one: means and proportions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from advisor.models.estimates import Estimates
from advisor.models.formula import levels_seen
from advisor.models.serial import FEW_UNITS, Timeline
from advisor.numerics.arrays import Floats, Rows, group_sums
from advisor.specs.errors import AdvisorError, counted
from advisor.tables.table import Fills, Table


class FitError(AdvisorError):
    """The model cannot be trusted on this copy of the data."""


def require_finite(named: Iterable[tuple[str, Floats]]) -> None:
    for name, numbers in named:
        if not np.isfinite(numbers).all():
            raise FitError(f"{name} cannot be computed in every row, as with the log of zero or a negative number.")


def too_few_rows(coefficients: int, rows: int) -> FitError:
    return FitError(f"The model has {counted(coefficients, 'coefficient')} and {counted(rows, 'complete row')}.")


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


def unit_codes(table: Table) -> Rows | None:
    """The clusters numbered from 0."""
    groups = clusters(table)
    return None if groups is None else np.unique(groups, return_inverse=True)[1]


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

    def series(self, table: Table, fills: Fills) -> Iterator[tuple[str, bool, Floats]]:
        """Each term, whether it is a share, and the numbers whose mean it is: NaN in the rows that lack it."""
        for name, levels in self.levels.items():
            values = table[name].filled(fills.get(name))
            if not levels:
                yield name, name in self.shares, values
            for label, point in levels:
                yield f"{name}[{label}]", True, np.where(np.isnan(values), np.nan, values == point)

    def fit(self, table: Table, fills: Fills) -> Estimates:
        few = table.grouping is None or len(table.grouping.tally[0]) < FEW_UNITS
        units = Timeline.of(table, these_units=few) or unit_codes(table)
        terms, shares, figures = [], [], []
        for term, share, values in self.series(table, fills):
            mean, rows, df, influence = means_of(values[None], units)
            terms.append(term)
            shares.append(share)
            figures.append((mean[0], np.sqrt(influence[0] @ influence[0]), df[0], rows[0]))
        estimate, std_error, df, rows = np.array(figures).reshape(-1, 4).T
        proportion = np.array(shares, dtype=bool)
        return Estimates(tuple(terms), estimate, std_error, df, df, rows, proportion, untested=proportion | True)


def means_of(series: Floats, units: Rows | Timeline | None) -> tuple[Floats, Floats, Floats, Floats]:
    """For each row of `series`, NaN where it has no value: the mean, the count of values and the degrees of freedom.

    The last array holds each independent unit's influence on each mean. Its cross-products are the means' covariance,
    which for one mean is s²/n, or with clusters the usual sandwich.
    """
    known = ~np.isnan(series)
    rows = known.sum(axis=1) * 1.0
    with np.errstate(all="ignore"):
        mean = np.where(known, series, 0).sum(axis=1) / rows
    influence, count = np.where(known, series - mean[:, None], 0) / np.maximum(rows, 1)[:, None], rows
    if isinstance(units, Timeline):
        parts, waves = units.condensed(influence)
        return mean, rows, np.where(rows > 1, waves, np.nan), parts
    if units is not None:
        influence = group_sums(influence, units)
        count = np.count_nonzero(group_sums(known * 1.0, units), axis=1) * 1.0
    df = np.where(count > 1, count - 1, np.nan)
    return mean, rows, df, influence * np.sqrt(count / df)[:, None]
