"""The variance of a weighted total under a stratified sample of units drawn with replacement (Taylor's method).

    V = sum over strata of  n / (n - 1)  sum over its n units of  (t - mean t)(t - mean t)',   t = sum of w z in a unit

Any smooth estimate has this variance once z is its influence. Of the survey libraries, samplics is no longer
maintained, and svy would add 230 MB (Polars and two compiled extensions) for these few lines.
"""

import numpy as np
from scipy import sparse

from advisor.numerics.arrays import Floats, Rows
from advisor.tables.survey import Survey


def covariance(survey: Survey, influence: Floats) -> Floats:
    """`influence` has a row for each of the table's rows, zero in those not used, and a column for each estimate."""
    whole = np.zeros((len(survey.units), influence.shape[1]))
    whole[survey.rows] = influence
    if survey.adjustment:
        whole = survey.adjustment.carried_back(whole)
    totals = indicators(survey.units, len(survey.strata)).T @ (survey.design_weights[:, None] * whole)
    sizes = np.bincount(survey.strata)
    means = indicators(survey.strata).T @ totals / sizes[:, None]
    deviations = (totals - means[survey.strata]) * np.sqrt(sizes / (sizes - 1))[survey.strata, None]
    return np.asarray(deviations.T @ deviations)


def indicators(classes: Rows, count: int | None = None) -> sparse.csr_array:
    """A column of zeros and ones for each class."""
    rows = len(classes)
    return sparse.csr_array((np.ones(rows), classes, np.arange(rows + 1)), (rows, count or classes.max() + 1))
