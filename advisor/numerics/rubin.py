"""Combining m estimates and their variances (Rubin 1987; Barnard and Rubin 1999)."""

from dataclasses import dataclass
from math import ceil, exp, log, sqrt

import numpy as np

from advisor.numerics.arrays import Floats


@dataclass(frozen=True)
class Combined:
    estimate: Floats
    within_variance: Floats
    between_variance: Floats
    total_variance: Floats
    df: Floats
    missing_share: Floats  # of the total variance
    fmi: Floats


def combine(estimates: Floats, variances: Floats, complete_df: Floats, serial: bool = False) -> Combined:
    """`estimates` and `variances` have a row for each imputation and a column for each term.

    The degrees of freedom of a `serial` variance count its waves and not rows, so the holes take none of them away.
    """
    m, complete_df = len(estimates), np.minimum(complete_df, 1e12)  # a z test has infinitely many
    within, between = variances.mean(axis=0), estimates.var(axis=0, ddof=1)
    total = within + (1 + 1 / m) * between
    missing_share = (1 + 1 / m) * between / np.where(total > 0, total, 1.0)
    observed_df = (complete_df + 1) / (complete_df + 3) * complete_df * (1 - missing_share)
    observed_df = complete_df if serial else observed_df
    # The harmonic sum of (m - 1) / share^2 and the observed-data df, written so that a share of 0 is safe.
    df = (m - 1) * observed_df / (m - 1 + missing_share**2 * observed_df)
    fmi = missing_share + (1 - missing_share) * 2 / (df + 3) * (not serial)
    return Combined(estimates.mean(axis=0), within, between, total, df, missing_share, fmi)


def imputations_needed(missing_share: float, pilot_m: int, se_variation: float) -> int:
    """von Hippel's (2020) quadratic rule, at the upper 95% limit of the share of variance that is due to the holes.

    The fraction of missing information adds a term for few degrees of freedom, which more imputations cannot lessen.
    """
    share = min(max(missing_share, 1e-9), 1 - 1e-9)
    upper = 1 / (1 + exp(-(log(share / (1 - share)) + 1.96 * sqrt(2 / pilot_m))))
    return ceil(1 + 0.5 * (upper / se_variation) ** 2)
