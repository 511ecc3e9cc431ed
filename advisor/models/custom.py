"""An analysis that the user wrote as a Python function."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from advisor.models.analysis import FitError
from advisor.models.estimates import Estimates
from advisor.specs.errors import AdvisorError, listing
from advisor.tables.table import Fills, Table
from advisor.tables.writing import to_frame

Function = Callable[[pd.DataFrame], Any]
_FAILURES = ("PerfectSeparationWarning", "ConvergenceWarning", "HessianInversionWarning", "SingularMatrixWarning")
_EXPECTED = (
    "The function must return (estimates, covariance), or those and their degrees of freedom, or a fitted "
    "statsmodels model."
)


@dataclass(frozen=True)
class Custom:
    function: Function
    columns: tuple[str, ...]
    description = "the user's own analysis"
    ratio = None

    def fit(self, table: Table, fills: Fills) -> Estimates:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                returned = self.function(to_frame(table, fills))
            except Exception as error:
                raise FitError(f"The function raised {type(error).__name__}: {error}") from error
        for warning in (warning for warning in caught if warning.category.__name__ in _FAILURES):
            raise FitError(f"The function's model did not fit: {warning.message}")
        if hasattr(returned, "cov_params"):
            # A model with clustered errors keeps its degrees of freedom for inference apart.
            df = getattr(returned, "df_resid_inference", None) or getattr(returned, "df_resid", None)
            returned = returned.params, returned.cov_params(), df
        return _as_estimates(returned, len(table))


def _as_estimates(returned: Any, rows: int) -> Estimates:
    if not isinstance(returned, tuple | list) or len(returned) not in (2, 3):
        raise AdvisorError(_EXPECTED)
    given, spread, stated_df = returned[0], returned[1], returned[2] if len(returned) == 3 else None
    try:
        named = pd.Series(given if isinstance(given, pd.Series | Mapping) else np.ravel(given), dtype=np.float64)
        if isinstance(spread, pd.DataFrame | pd.Series) and isinstance(given, pd.Series | Mapping):
            spread = spread.loc[named.index, named.index] if spread.ndim == 2 else spread[named.index]
        covariance = np.atleast_1d(np.asarray(spread, dtype=np.float64))
        df = np.broadcast_to(
            np.asarray(max(rows - len(named), 1) if stated_df is None else stated_df, float), len(named)
        )
    except (TypeError, ValueError, KeyError):
        raise AdvisorError(_EXPECTED) from None
    count, terms = len(named), tuple(map(str, named.index))
    if covariance.shape not in ((count, count), (count,)) or len(set(terms)) < count or not (df > 0).all():
        raise AdvisorError(f"{_EXPECTED} The covariance is a square matrix, or one variance for each estimate.")
    variances = covariance.diagonal() if covariance.ndim == 2 else covariance
    if faulty := [t for t, b, v in zip(terms, named, variances, strict=True) if not (np.isfinite(b + v) and v >= 0)]:
        raise FitError(f"The function gave no finite estimate and variance for {listing(faulty)}.")
    matrix = covariance.reshape(count, count) if covariance.size == count**2 else None
    ones = np.ones(count)
    return Estimates(terms, named.to_numpy(), np.sqrt(variances), df, df, rows * ones, ones < 0, covariance=matrix)
