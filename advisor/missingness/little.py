"""Little's (1988) test of whether rows with different holes share one mean (Scheffer 3.4)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from advisor.numerics.arrays import distinct_rows
from advisor.numerics.em import fit_normal
from advisor.numerics.parallel import one_thread
from advisor.tables.column import Column, Status

# EM's cost for one step is about rows x holes^3. Past this, the test would take minutes.
MOST_WORK = 2e9
# A wide table that has not settled in a few dozen steps is heading for a singular covariance, slowly.
MOST_STEPS_BY_COLUMNS = 12_000


@dataclass(frozen=True)
class McarTest:
    statistic: float
    df: int
    p_value: float
    columns: tuple[str, ...]
    patterns: int
    rows: int

    @property
    def weak(self) -> bool:
        """Whether most patterns have too few rows to have a mean worth comparing."""
        return self.patterns > self.rows / 2


class Untestable(Exception):
    """Says why the test cannot be made."""


def little_test(columns: Sequence[Column]) -> McarTest:
    """Uses every column of numbers or ordered labels that varies and applies to all rows, complete ones included."""
    usable = [
        column
        for column in columns
        if (not column.coded or column.kind == "ordinal")
        and not (column.status == Status.NOT_APPLICABLE).any()
        and column.known.any()
        and np.nanmin(column.values) < np.nanmax(column.values)
    ]
    if len(usable) < 2:
        raise Untestable("it needs two numeric columns")
    values = np.array([column.values for column in usable]).T
    values = values[~np.isnan(values).all(axis=1)]
    patterns, which, counts = distinct_rows(np.isnan(values))
    df = int((~patterns).sum()) - len(usable)
    if df == 0:
        raise Untestable("the numeric columns have only one pattern of holes between them")
    if (patterns.sum(axis=1) ** 3.0).sum() > MOST_WORK:
        raise Untestable("the table has too many different patterns of holes")
    try:
        with one_thread():
            fit = fit_normal(values, most_iterations=min(600, MOST_STEPS_BY_COLUMNS // len(usable) + 20))
    except np.linalg.LinAlgError:
        raise Untestable("some columns determine others, or there are too few rows for so many columns") from None
    if not fit.converged:
        raise Untestable("the estimates that it rests on did not settle")
    averaging = sparse.csr_array((1 / counts[which], (which, np.arange(len(values)))))
    # With the holes of a pattern's mean set to their expected values, its distance over all columns equals its
    # distance over the observed ones, so one inverse serves every pattern.
    gaps = (fit.complete(averaging @ values) - fit.mean) / np.sqrt(np.diag(fit.covariance))
    statistic = float(counts @ ((gaps @ fit.inverse_correlation()) * gaps).sum(axis=1))
    names = tuple(column.name for column in usable)
    return McarTest(statistic, df, float(special.chdtrc(df, statistic)), names, len(counts), len(values))
