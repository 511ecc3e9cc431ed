"""Analyse each imputed copy, and combine the results."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from advisor.methods.task import Multiple
from advisor.models.analysis import Analysis, FitError
from advisor.models.estimates import Estimates
from advisor.models.scales import linked, unlinked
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
    """Rubin's rules, on the scale on which each term is nearly normal."""
    first, m = fits[0], len(fits)
    estimates, errors = np.array([fit.normal for fit in fits]).transpose(1, 0, 2)
    with np.errstate(invalid="ignore"):
        combined = combine(estimates, errors**2, np.mean([fit.complete_df for fit in fits], axis=0))
    estimate = unlinked(combined.estimate, first.scales)
    slope = linked(estimate, first.scales)[1]
    covariance = None
    if first.covariance is not None:
        within = sum(fit.covariance for fit in fits if fit.covariance is not None) / m
        covariance = within + (1 + 1 / m) * np.atleast_2d(np.cov([fit.estimate for fit in fits], rowvar=False))
    return replace(
        first,
        estimate=estimate,
        std_error=np.sqrt(combined.total_variance) / slope,
        df=combined.df,
        rows=np.mean([fit.rows for fit in fits], axis=0),
        fmi=combined.fmi,
        mc_error=np.sqrt(combined.between_variance / m) / slope,
        covariance=covariance,
        components={name: float(np.mean([fit.components[name] for fit in fits])) for name in first.components},
    )
