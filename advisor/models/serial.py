"""Standard errors for rows that follow each other in time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats, Mask, Rows, group_sums
from advisor.numerics.long_run import long_run
from advisor.tables.table import Table

FEW_UNITS = 10


@dataclass(frozen=True, eq=False)
class Timeline:
    """With several series, those at one time count together (Driscoll and Kraay 1998)."""

    moments: Rows  # each row's rank in time
    units: Rows | None  # its series, if the series stand for others like them

    @classmethod
    def of(cls, table: Table, these_units: bool = False) -> "Timeline | None":
        """With `these_units`, the analysis is about the very series in the table."""
        if table.structure != "time-series":
            return None
        time, unit = table.with_role("time"), table.grouping
        times = np.arange(len(table)) if time is None else time.values
        if table.period:
            times = times + 1j * table[table.period].values
        several = unit and unit.repeats and not these_units
        units = np.unique(unit.values, return_inverse=True)[1] if unit and several else None
        return cls(np.unique(times, return_inverse=True)[1], units)

    @classmethod
    def about(cls, table: Table, columns: tuple[str, ...]) -> "Timeline | None":
        """An analysis that gives each series a term of its own is about these very series."""
        return cls.of(table, table.grouping is not None and table.grouping.name in columns)

    def take(self, rows: Mask) -> "Timeline":
        return Timeline(self.moments[rows], None if self.units is None else self.units[rows])

    def condensed(self, influence: Floats, x: Floats | None = None) -> tuple[Floats, float]:
        """From each row's influence on some estimates: rows whose cross-products are their covariance, and its df.

        If the series stand for others, each estimate gets the wider of this interval and the one between series.
        """
        moments = self.moments - self.moments.min()
        if moments.max() < 2:
            return influence[:, :1] * np.nan, np.nan
        fitted = None
        if x is not None:
            fitted = group_sums(np.linalg.qr(x)[0].T, moments) / np.sqrt(np.bincount(moments).clip(1))
        within, df = long_run(group_sums(influence, moments), fitted)
        if self.units is None:
            return within, df
        count = int(np.count_nonzero(np.bincount(self.units, influence.any(axis=0))))
        between = group_sums(influence, self.units) * np.sqrt(count / max(count - 1, 1))
        widths = [
            special.stdtrit(own, 0.975) ** 2 * (part**2).sum(axis=1)
            for part, own in ((within, df), (between, count - 1))
        ]
        wider = (widths[1] > widths[0])[:, None]
        dfs = np.where(wider, count - 1, df)
        return np.hstack([within * ~wider, between * wider]), float(dfs.min())


class Sandwich:
    """The covariance of a fit to some rows of a series. Finding it also settles `df`."""

    def __init__(self, timeline: Timeline, x: Floats) -> None:
        self._timeline, self._x, self.df = timeline, x, np.nan

    def covariance(self, influence: Floats) -> Floats:
        """`influence` has a row for each row of the fit."""
        parts, self.df = self._timeline.condensed(influence.T, self._x)
        return np.asarray(parts @ parts.T)

    def of_result(self, result: Any) -> Floats:
        """For a fit by statsmodels."""
        model = result.model
        if hasattr(model, "score_obs"):
            scores = model.score_obs(result.params.ravel("F"))
        else:
            scores = model.exog * result.resid[:, None]
        return self.covariance(scores @ result.normalized_cov_params)
