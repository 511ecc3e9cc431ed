"""The likelihood ratio statistics that the test D3 pools (Meng and Rubin 1992)."""

from collections.abc import Iterator, Sequence

import numpy as np

from advisor.methods.task import Multiple
from advisor.models.analysis import Analysis, clusters
from advisor.models.families import CONVERGED, likelihood_of
from advisor.models.linear_summaries import OfLinearModel
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats, location_and_scale
from advisor.specs.errors import AdvisorError
from advisor.tables.table import Table


def regression_with_likelihood(analysis: Analysis, table: Table) -> Regression:
    model = analysis.regression if isinstance(analysis, OfLinearModel) else analysis
    if type(model) is not Regression:
        raise AdvisorError("D3 compares the likelihoods of two regressions, and this analysis has none. Use D1.")
    if model.family == "poisson" or clusters(table) is not None or table.structure == "time-series":
        why = (
            "counts are no more spread out than Poisson's" if model.family == "poisson" else "the rows are independent"
        )
        raise AdvisorError(f"D3 would assume that {why}, which the standard errors here do not. Use D1.")
    return model


def likelihood_ratios(
    analysis: Analysis, table: Table, imputation: Multiple, dropped: Sequence[str]
) -> tuple[Floats, Floats]:
    """Each copy's statistic at its own estimates, and at the pooled ones. Every parameter is pooled, variances too."""
    model = regression_with_likelihood(analysis, table)

    def copies() -> Iterator[tuple[list[str], Floats, Floats]]:
        return (model.problem(table, imputation.copy(index))[:3] for index in range(imputation.m))

    names, x, _ = next(copies())
    owned = {name: model.terms_of([name]) for name in names}
    kept = [j for j, name in enumerate(names) if not (owned[name] and set(owned[name]) <= set(dropped))]
    if (
        not model.formula.intercept
        or 0 not in kept
        or len(model.terms_of(names)) - len(dropped) != len(model.terms_of([names[j] for j in kept]))
    ):
        raise AdvisorError("D3 needs an intercept, and drops a predictor from every equation of the model. Use D1.")
    # One scaling serves every copy, so pooling on it is the same as pooling in the columns' own units.
    center, scale = location_and_scale(x)
    center[0] = 0.0
    statistics = []
    for columns in (list(range(len(names))), kept):
        present = [j for j in columns if x[:, j].any()]
        fits = [_maximum(model.family, y, ((z - center) / scale)[:, present]) for _, z, y in copies()]
        pooled = np.mean([theta for theta, _ in fits], axis=0)
        at_pooled = [_value(model.family, pooled, y, ((z - center) / scale)[:, present]) for _, z, y in copies()]
        statistics.append(np.array([[value for _, value in fits], at_pooled]))
    own, fixed = 2 * (statistics[0] - statistics[1])
    return own, fixed


def _maximum(family: str, y: Floats, x: Floats) -> tuple[Floats, float]:
    if family == "linear":
        coefficients = np.linalg.lstsq(x, y)[0]
        theta = np.append(coefficients, np.mean((y - x @ coefficients) ** 2))
    else:
        fit = likelihood_of(family, y, x.shape[1])
        if len(fit.theta):
            fit.fit(x, np.ones(len(y)), CONVERGED)
        theta = fit.theta
    return theta, _value(family, theta, y, x)


def _value(family: str, theta: Floats, y: Floats, x: Floats) -> float:
    if family == "linear":
        return float(-(len(y) * np.log(theta[-1]) + np.sum((y - x @ theta[:-1]) ** 2) / theta[-1]) / 2)
    return likelihood_of(family, y, x.shape[1]).log_likelihood(theta, x)
