"""A linear regression fitted together with a probit model of who gave the outcome (Heckman 1979; Scheffer 3.6)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from advisor.methods.consistent.terms import plain_factor
from advisor.methods.task import ColumnModel, Direct, Task
from advisor.models.analysis import FitError, clusters, require_finite, too_few_rows
from advisor.models.estimates import CONFIDENCE, Estimates
from advisor.models.formula import Formula
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats, Mask, location_and_scale
from advisor.numerics.heckman import Heckman, Peak
from advisor.numerics.linear import independent, without_redundant
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import MODELLED, Status

INSTRUMENT = "instrument"
CORRELATIONS = (-0.9, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 0.9)
GREATEST_CORRELATION = 0.99  # nearer to 1 the likelihood is not quadratic, and its standard errors mean nothing


@dataclass(frozen=True)
class Selected(Direct):
    instruments: tuple[str, ...]
    strength: float | None  # the Wald statistic of the instruments in the model of answering, per coefficient
    correlation: float  # positive when those who answer have higher values than similar cases who do not
    correlation_limits: tuple[float, float]
    p_value: float  # of the likelihood ratio against no correlation, which is MAR
    profile: dict[float, Estimates]  # with the correlation fixed at each of several values
    left_out: int  # rows that lack a covariate or an instrument

    def to_dict(self) -> dict[str, Any]:
        found = {
            "instruments": list(self.instruments),
            "instrument_strength": self.strength,
            "correlation": self.correlation,
            "correlation_limits": list(self.correlation_limits),
            "p_value": self.p_value,
            "rows_left_out": self.left_out,
            "profile": [{"correlation": rho, "estimates": found.to_records()} for rho, found in self.profile.items()],
        }
        return {"selection": found}


def run(task: Task) -> Selected:
    formula, instruments = _supported(task)
    table, explaining = task.table, (*formula.covariates, *instruments)
    due = np.all([table[name].status != Status.NOT_APPLICABLE for name in (*formula.columns, *instruments)], axis=0)
    rows = np.all([due, *(table[name].known for name in explaining)], axis=0)
    values = {name: table[name].values[rows] for name in (*formula.columns, *instruments)}
    seen = np.all([~np.isnan(values[name]) for name in formula.outcomes], axis=0)
    terms, x = formula.design(values)
    y = formula.response.expression.evaluate(values)
    z = [numbers for name in instruments for _, numbers in plain_factor(table[name]).expand(values, True)]
    w, y, unscale, origin = _standardised(formula, terms, np.column_stack([x, *z]), y, seen)
    if instruments and w.shape[1] == len(terms):
        raise FitError(f"The model's terms determine {listing(instruments)}, so it cannot be the instrument.")
    model = Heckman(y, w[:, : len(terms)], w, seen, task.monitor.check)
    profile = model.profile(CORRELATIONS)
    best = _highest_peak(model, profile)

    def estimates(peak: Peak) -> Estimates:
        (beta, covariance), ones = model.coefficients(peak), np.ones(len(terms))
        covariance, df = unscale @ covariance @ unscale.T, (seen.sum() - len(terms) - 1) * ones
        errors, estimate = np.sqrt(covariance.diagonal()), unscale @ beta + origin
        return Estimates(tuple(terms), estimate, errors, df, df, len(y) * ones, ones < 0, covariance=covariance)

    covariance, own = np.linalg.inv(best.information), slice(len(terms), w.shape[1])
    wald = float(best.theta[own] @ np.linalg.solve(covariance[own, own], best.theta[own]))
    half = special.ndtri((1 + CONFIDENCE) / 2) * np.sqrt(covariance[-1, -1])
    fixed = profile | {best.rho: replace(best, information=best.information[:-1, :-1])}
    result = Selected(
        estimates(best),
        instruments=instruments,
        strength=wald / (own.stop - own.start) if instruments else None,
        correlation=best.rho,
        correlation_limits=(float(np.tanh(best.theta[-1] - half)), float(np.tanh(best.theta[-1] + half))),
        p_value=float(special.chdtrc(1, max(2 * (best.log_likelihood - profile[0.0].log_likelihood), 0))),
        profile={rho: estimates(fixed[rho]) for rho in sorted(fixed)},
        left_out=int(due.sum() - rows.sum()),
        models=(ColumnModel(formula.response.name, "selection model; not filled", explaining),),
    )
    return replace(result, events=_left_out(task, result, explaining))


def _supported(task: Task) -> tuple[Formula, tuple[str, ...]]:
    formula, analysis, table = task.formula, task.analysis, task.table
    if clusters(table) is not None or any(table.with_role(role) for role in ("weight", "strata", "psu")):
        raise AdvisorError("selection-model is for independent rows without weights. Use delta-adjustment.")
    if not (formula and type(analysis) is Regression and analysis.family == "linear" and formula.intercept):
        raise AdvisorError(
            'selection-model needs a linear regression with an intercept; for a mean, use the model "y ~ 1". '
            "The method delta-adjustment serves other analyses."
        )
    instruments: tuple[str, ...] = task.options[INSTRUMENT] or ()
    for column in (table[name] for name in instruments):
        if column.name in formula.columns:
            raise AdvisorError(f"{column.name} is in the model, and an instrument must have no part in the outcome.")
        if column.kind not in MODELLED or len(column.tally[0]) < 2:
            raise AdvisorError(f"{column.name} cannot be the instrument: that takes numbers or categories which vary.")
    return formula, instruments


def _standardised(
    formula: Formula, terms: list[str], w: Floats, y: Floats, seen: Mask
) -> tuple[Floats, Floats, Floats, Floats]:
    """The design and the outcome without units, and the matrix and offset that give the coefficients theirs again."""
    outcome, count = formula.response.name, len(terms)
    if seen.all():
        raise FitError(
            f"selection-model is for holes in the outcome, and {outcome} has none in the rows whose other columns are "
            "complete. Use delta-adjustment."
        )
    if seen.sum() <= w.shape[1] + 2:
        raise too_few_rows(count, int(seen.sum()))
    require_finite(zip([outcome, *terms], [y[seen], *w.T], strict=False))
    (center, scale), (middle, spread) = location_and_scale(w), location_and_scale(y[seen])
    center[0] = 0.0
    w, y = (w - center) / scale, (y - middle) / spread
    among_seen = np.column_stack([w[seen, :count], y[seen]])
    kept = independent(among_seen.T @ among_seen)
    if redundant := [name for j, name in enumerate([*terms, outcome]) if j not in kept]:
        raise FitError(f"In the rows that have {outcome}, the model's other terms determine {listing(redundant)}.")
    unscale = np.diag(1 / scale[:count])
    unscale[0] -= center[:count] / scale[:count]
    return without_redundant(w), y, spread * unscale, middle * np.eye(count)[0]


def _highest_peak(model: Heckman, profile: dict[float, Peak]) -> Peak:
    """Climb from each correlation that is better than its neighbours."""
    points = list(profile.values())
    heights = np.pad([peak.log_likelihood for peak in points], 1, constant_values=-np.inf)
    tops = [peak for j, peak in enumerate(points) if heights[j + 1] >= heights[j : j + 3].max()]
    peaks = [peak for top in tops if (peak := model.climb(top.theta))]
    best = max(peaks, key=lambda peak: peak.log_likelihood, default=None)
    if (
        not best
        or 0 not in profile
        or abs(best.rho) > GREATEST_CORRELATION
        or best.log_likelihood < heights.max() - 1e-6
    ):
        raise FitError(
            "The selection model has no sound maximum: these data cannot say how answering goes with the value, or "
            "they tie the two completely. Few rows, a skewed outcome or a weak instrument can cause that. "
            "Use delta-adjustment."
        )
    return best


def _left_out(task: Task, result: Selected, explaining: tuple[str, ...]) -> tuple[Event, ...]:
    if not result.left_out:
        return ()
    names = listing(name for name in explaining if task.table[name].holes.any())
    message = (
        f"The selection model left out {counted(result.left_out, 'row')} for holes in {names}. That is sound only if "
        "those holes have nothing to do with the outcome, or with giving it, among cases that are otherwise alike."
    )
    return (Event(message, serious=True),)
