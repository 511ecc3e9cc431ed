"""Testing several parameters at once after multiple imputation (van Buuren 2018, section 5.3).

Each rule gives an F statistic, its denominator degrees of freedom, and the relative increase in variance that is due
to the holes. The numerator degrees of freedom are k, the number of parameters.
"""

import numpy as np

from advisor.numerics.arrays import Floats

Pooled = tuple[float, float, float]
_NO_INCREASE = 1e-12


def wald(estimate: Floats, covariance: Floats) -> float:
    """The chi-squared statistic, or NaN if the parameters are not all estimated and distinct."""
    errors = np.sqrt(covariance.diagonal())
    if not (np.isfinite(covariance).all() and np.isfinite(estimate).all() and errors.all()):
        return np.nan
    sizes, directions = np.linalg.eigh(covariance / np.outer(errors, errors))
    return float(((estimate / errors) @ directions) ** 2 @ (1 / sizes)) if sizes[0] > 1e-10 else np.nan


def d1(estimates: Floats, covariances: Floats, complete_df: float) -> Pooled:
    """From the estimates and their covariances (Li, Raghunathan and Rubin 1991)."""
    m, k = estimates.shape
    mean, within = estimates.mean(axis=0), covariances.mean(axis=0)
    deviations = estimates - mean
    increase = (1 + 1 / m) * float(np.linalg.solve(within, deviations.T @ deviations).trace()) / (m - 1) / k
    return wald(mean, within) / (k * (1 + increase)), _small_sample_df(k, m, increase, complete_df), increase


def d2(statistics: Floats, k: int) -> Pooled:
    """From the chi-squared statistics alone (Li, Meng, Raghunathan and Rubin 1991)."""
    m = len(statistics)
    increase = (1 + 1 / m) * float(np.sqrt(statistics).var(ddof=1))
    statistic = (statistics.mean() / k - (m + 1) / (m - 1) * increase) / (1 + increase)
    return max(statistic, 0.0), k ** (-3 / m) * (m - 1) * (1 + 1 / max(increase, _NO_INCREASE)) ** 2, increase


def d3(own: Floats, at_pooled: Floats, k: int) -> Pooled:
    """From each copy's likelihood ratio statistic at its own estimates and at the pooled ones (Meng and Rubin 1992)."""
    m = len(own)
    increase = max((m + 1) / (k * (m - 1)) * float(own.mean() - at_pooled.mean()), 0.0)
    return max(float(at_pooled.mean()), 0.0) / (k * (1 + increase)), _large_sample_df(k, m, increase), increase


def _large_sample_df(k: int, m: int, increase: float) -> float:
    t, increase = k * (m - 1), max(increase, _NO_INCREASE)
    return 4 + (t - 4) * (1 + (1 - 2 / t) / increase) ** 2 if t > 4 else t * (1 + 1 / k) * (1 + 1 / increase) ** 2 / 2


def _small_sample_df(k: int, m: int, increase: float, complete_df: float) -> float:
    """Reiter (2007). Where his expansion does not hold, the two limits are joined as Barnard and Rubin join them."""
    if np.isinf(complete_df):
        return _large_sample_df(k, m, increase)
    t, adjusted = k * (m - 1), (complete_df + 1) / (complete_df + 3) * complete_df
    a = increase * t / max(t - 2, 1)
    c1, c2 = adjusted - 2 * (1 + a), adjusted - 4 * (1 + a)
    if t <= 4 or c2 <= 0:
        return 1 / (1 / _large_sample_df(k, m, increase) + (1 + increase) / adjusted)
    parts = c1 / ((1 + a) ** 2 * c2) + 8 * c1 / ((1 + a) * c2**2) + 4 / ((1 + a) * c2)
    parts += 4 / (c2 * c1) + 16 * c1 / c2**3 + 8 / c2**2
    return 4 + 1 / (1 / c2 + a**2 * parts / (t - 4))
