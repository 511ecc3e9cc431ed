"""Analyse each imputed copy, and combine the results."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from advisor.methods.task import Multiple
from advisor.models.analysis import Analysis, FitError
from advisor.models.estimates import Estimates
from advisor.numerics.rubin import combine
from advisor.specs.running import Monitor
from advisor.tables.table import Table


def fit_copies(analysis: Analysis, table: Table, imputation: Multiple, monitor: Monitor) -> list[Estimates]:
    """A copy that fails ends the analysis: leaving it out would bias the rest, and averaging it in would be worse."""
    fits = []
    for index in range(imputation.m):
        try:
            fits.append(analysis.fit(table, imputation.copy(index)))
        except FitError as error:
            raise FitError(f"The model failed on an imputed copy of the table. {error}") from None
        monitor.step()
    return fits


def pool(fits: Sequence[Estimates]) -> Estimates:
    estimates = np.array([fit.estimate for fit in fits])
    combined = combine(estimates, np.array([fit.std_error for fit in fits]) ** 2, fits[0].complete_df)
    return replace(
        fits[0],
        estimate=combined.estimate,
        std_error=np.sqrt(combined.total_variance),
        df=combined.df,
        fmi=combined.fmi,
        mc_error=np.sqrt(combined.between_variance / len(fits)),
    )
