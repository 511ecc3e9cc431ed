"""Each mean and covariance comes from the rows that have the columns concerned (Scheffer 5.2.2).

A linear regression is solved from those covariances: slopes = inv(S_xx) S_xy.
"""

import numpy as np
import pandas as pd

from advisor.methods.task import Direct, Task
from advisor.models.analysis import FitError, require_finite
from advisor.models.estimates import Estimates
from advisor.models.formula import Formula, columns_of
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats
from advisor.numerics.linear import cholesky
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.table import Table

_IMPOSSIBLE = (
    "The matrix of pairwise covariances is not positive definite: columns determine each other, are too seldom seen "
    "together, or have correlations that no complete table could have."
)


def run(task: Task) -> Direct:
    analysis, table = task.analysis, task.table
    if isinstance(analysis, Regression):
        if analysis.family != "linear" or not analysis.formula.intercept:
            raise AdvisorError(
                "Pairwise covariances give only a linear regression with an intercept. The method mice serves others."
            )
        return Direct(_regression(analysis.formula, table))
    numbers = [c.values for c in table.modelled if not c.coded and len(np.unique(c.values[c.known])) > 1]
    possible = len(numbers) < 2 or _positive_definite(_covariances(np.column_stack(numbers)))
    note = Event(f"{_IMPOSSIBLE} The means are not affected.")
    return Direct(analysis.fit(table, {}), events=() if possible else (note,))


def _regression(formula: Formula, table: Table) -> Estimates:
    values, names, parts = {name: table[name].values for name in formula.columns}, ["Intercept"], []
    for term in (*formula.terms, (formula.response,)):
        known = np.all([table[name].known for name in columns_of(term)], axis=0)
        expanded = formula.expand(term, values) if term in formula.terms else term[0].expand(values, False)
        for name, numbers in expanded:
            require_finite([(name, numbers[known])])
            names.append(name)
            parts.append(np.where(known, numbers, np.nan))
    matrix = np.column_stack(parts)
    covariances = _covariances(matrix)
    if not _positive_definite(covariances):
        raise FitError(
            f"{_IMPOSSIBLE} No regression can be fitted from it. The methods mice and em do not have this fault."
        )
    slopes, means = np.linalg.solve(covariances[:-1, :-1], covariances[:-1, -1]), np.nanmean(matrix, axis=0)
    estimate = np.append(means[-1] - means[:-1] @ slopes, slopes)
    known, ones = ~np.isnan(matrix) * 1.0, np.ones(len(estimate))
    df = max((known.T @ known).min() - len(estimate), 1) * ones
    # The standard errors are left to the bootstrap.
    return Estimates(tuple(names[:-1]), estimate, np.nan * ones, df, df, known.any(axis=1).sum() * ones, ones < 0)


def _covariances(matrix: Floats) -> Floats:
    return pd.DataFrame(matrix).cov().to_numpy()


def _positive_definite(covariances: Floats) -> bool:
    spread = np.sqrt(np.diag(covariances))
    usable = np.isfinite(covariances).all() and spread.all()
    return bool(usable) and cholesky(covariances / np.outer(spread, spread)) is not None
