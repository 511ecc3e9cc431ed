"""How each family of regression is fitted, given its outcome and a design whose first column is the intercept."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import lapack

from advisor.models.analysis import FitError
from advisor.models.serial import Sandwich
from advisor.numerics.arrays import Floats, Rows, group_sums
from advisor.numerics.categorical import Multinomial, ProportionalOdds
from advisor.numerics.cox import ProportionalHazards
from advisor.numerics.newton import NewtonFit

Fitted = tuple[Floats, Floats, Floats]  # coefficients, their covariance, and the model's own standard errors
Dependence = Rows | Sandwich | None  # each row's cluster, or the rows' order in time
CONVERGED = 1e-12  # the square of the step left, in standard errors
NO_INTERCEPT = ("ordinal", "cox")  # cut-points or a baseline hazard take its place


def likelihood_of(family: str, y: Floats, predictors: int) -> NewtonFit:
    """For the families other than linear and Poisson."""
    if family == "cox":
        return ProportionalHazards(np.abs(y), y > 0, predictors)
    return (ProportionalOdds if family == "ordinal" else Multinomial)(y.astype(np.intp), predictors).unpenalised()


def _summary(result: Any, groups: Dependence, robust: bool = False) -> Fitted:
    from statsmodels.stats.sandwich_covariance import cov_cluster, cov_white_simple

    covariance = result.cov_params()
    errors = np.sqrt(np.diag(covariance))
    if isinstance(groups, Sandwich):
        covariance = groups.of_result(result)
    elif groups is not None:
        covariance = cov_cluster(result, groups)
    elif robust:
        covariance = cov_white_simple(result, use_correction=False)
    return np.ravel(result.params, order="F"), covariance, errors


def _linear(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    from statsmodels.regression.linear_model import OLS

    return _summary(OLS(y, x, hasconst=True).fit(method="qr"), groups)


def _logistic(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    from statsmodels.discrete.discrete_model import Logit

    return _summary(Logit(y, x, check_rank=False).fit(disp=False), groups)


def _multinomial(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    from statsmodels.discrete.discrete_model import MNLogit

    return _summary(MNLogit(y, x, check_rank=False).fit(disp=False), groups)


def _poisson(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    from statsmodels.genmod.families import Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    # Counts are usually more spread out than the Poisson model allows, which only robust errors survive.
    return _summary(GLM(y, x, Poisson()).fit(tol=1e-10), groups, robust=True)


def _by_newton(fit: ProportionalOdds | ProportionalHazards, x: Floats, groups: Dependence) -> Fitted:
    """statsmodels takes many times as long over these two, as it differentiates by steps or loops over times."""
    fit.fit(x, np.ones(len(x)), CONVERGED)
    factor, failed = lapack.dpotrf(fit.information(x), lower=True)
    if failed:
        raise np.linalg.LinAlgError("the information matrix is singular")
    covariance = lapack.dpotrs(factor, np.eye(len(factor)), lower=True)[0]
    errors, slopes = np.sqrt(covariance.diagonal()), slice(1 - x.shape[1], None)
    if isinstance(groups, Sandwich):
        covariance = groups.covariance(fit.scores(x) @ covariance)
    elif groups is not None:
        totals = group_sums((fit.scores(x) @ covariance).T, groups)
        count = totals.shape[1]
        covariance = totals @ totals.T * count / (count - 1) * (len(x) - 1) / (len(x) - len(totals))
    # What stands in for the intercept is not reported, so its place holds a zero.
    return np.pad(fit.theta[slopes], (1, 0)), np.pad(covariance[slopes, slopes], (1, 0)), errors[slopes]


def _ordinal(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    return _by_newton(ProportionalOdds(y.astype(np.intp), x.shape[1]).unpenalised(), x, groups)


def _cox(y: Floats, x: Floats, groups: Dependence) -> Fitted:
    # In order of time, the running totals walk through memory. A series must keep the order that its sandwich knows.
    order = np.arange(len(y)) if isinstance(groups, Sandwich) else np.argsort(np.abs(y))
    fit = ProportionalHazards(np.abs(y[order]), y[order] > 0, x.shape[1])
    return _by_newton(fit, x[order], groups[order] if isinstance(groups, np.ndarray) else groups)


def weighted_fit(
    family: str, y: Floats, x: Floats, weights: Floats, start: Floats | None = None
) -> tuple[Floats, Floats, Floats]:
    """Coefficients, and each row's mean and variance function, for a linear, logistic or Poisson model."""
    from statsmodels.genmod import families
    from statsmodels.genmod.generalized_linear_model import GLM

    if family == "linear":
        coefficients = np.asarray(np.linalg.solve((x.T * weights) @ x, (weights * y) @ x), np.float64)
        return coefficients, x @ coefficients, np.ones(len(y))
    own = families.Binomial() if family == "logistic" else families.Poisson()
    with warnings.catch_warnings(action="ignore"):
        result = GLM(y, x, own, var_weights=weights / weights.mean()).fit(start, tol=1e-10)
    if not result.converged:
        raise FitError("The weighted fit did not settle. A few very large weights are the usual cause.")
    return result.params, result.mu, own.variance(result.mu)


FITTERS: dict[str, Callable[[Floats, Floats, Dependence], Fitted]] = {
    "linear": _linear,
    "logistic": _logistic,
    "multinomial": _multinomial,
    "poisson": _poisson,
    "ordinal": _ordinal,
    "cox": _cox,
}
