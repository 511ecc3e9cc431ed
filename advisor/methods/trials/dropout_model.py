"""The mixed model, with a chance of leaving that may depend on the unseen value (Diggle and Kenward 1994).

Only the assumed normal shape identifies that dependence. So the model is also fitted with it held at several
strengths, which shows how much rests on it and finds any second maximum.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.methods.likelihood.mixed_model import over_visits, rows_used
from advisor.methods.task import Direct, Task
from advisor.models.analysis import FitError
from advisor.models.estimates import CONFIDENCE
from advisor.models.visits.analysis import ByVisit
from advisor.numerics.arrays import Floats, Mask, Rows, skewness, to_the_end
from advisor.numerics.dropout import STRONGEST, DropoutLikelihood
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event

HELD_ODDS_RATIOS = (1 / 16, 1 / 4, 1.0, 4.0, 16.0)  # of leaving, per standard deviation of the current value
RIVAL = special.chdtri(1, 1 - CONFIDENCE) / 2  # a fit this close to the best in log-likelihood cannot be ruled out
RUNAWAY_ERROR = 2.0  # of the log odds ratio; its interval would span a factor of 2,500
_INSTEAD = "Use delta-adjustment, which lets you state the dependence."


@dataclass(frozen=True)
class Held:
    odds_ratio: float
    estimate: tuple[float, ...]  # of each term
    deviance: float  # twice its shortfall in log-likelihood


@dataclass(frozen=True)
class DropoutFit(Direct):
    odds_ratio: tuple[float, float, float]  # with its confidence limits
    unit: float  # the outcome's standard deviation about its fitted mean
    held: tuple[Held, ...]


def run(task: Task) -> DropoutFit:
    analysis = _analysis(task)
    problem = _Problem(task, analysis)
    profile, (theta, best) = _search(task, problem)
    information = problem.likelihood.information(theta)
    covariance = np.linalg.pinv(information, hermitian=True)
    if np.linalg.eigvalsh(information)[0] < -1e-6 or not 0 < covariance[-1, -1] < RUNAWAY_ERROR**2:
        raise FitError(_unidentified(analysis, "the likelihood has no clear peak"))
    weights, width = problem.weights, problem.weights.shape[1]
    reported = weights @ covariance[:width, :width] @ weights.T
    half = special.ndtri((1 + CONFIDENCE) / 2) * np.sqrt(covariance[-1, -1])
    ratio, low, high = np.exp(theta[-1] + np.array([0, -half, half])).tolist()
    return DropoutFit(
        analysis.estimates(problem.terms, problem.reported(theta), reported, problem.df, problem.rows),
        odds_ratio=(ratio, low, high),
        unit=problem.unit,
        held=tuple(
            Held(odds, tuple(problem.reported(at).tolist()), 2 * (best - v)) for odds, (at, v) in profile.items()
        ),
        events=(*rows_used(task, analysis), *problem.events()),
    )


def _analysis(task: Task) -> ByVisit:
    analysis = over_visits(task, "The dropout model")
    if analysis.mixed is None or analysis.mixed.wanted:
        raise AdvisorError(
            "The dropout model needs a linear model of a measurement, and enough people at each visit for an "
            f"unstructured covariance. {_INSTEAD}"
        )
    if lacking := [name for name in analysis.formula.covariates if len(task.table[name].missing_rows)]:
        raise AdvisorError(f"The dropout model needs complete covariates, and {listing(lacking)} has holes. {_INSTEAD}")
    return analysis


def _unidentified(analysis: ByVisit, why: str) -> str:
    name = analysis.formula.response.name
    return f"These data do not determine how leaving depends on the unseen {name}: {why}. {_INSTEAD}"


def _search(task: Task, problem: "_Problem") -> tuple[dict[float, tuple[Floats, float]], tuple[Floats, float]]:
    """The fits at each held strength, working outwards from MAR, and the best free fit started from their peaks."""
    likelihood, profile = problem.likelihood, dict[float, tuple[Floats, float]]()
    task.monitor.begin("Fitting the dropout model", len(HELD_ODDS_RATIOS))
    for odds in sorted(HELD_ODDS_RATIOS, key=lambda odds: abs(np.log(odds))):
        start = profile[min(profile, key=lambda other: abs(np.log(other / odds)))][0] if profile else problem.start
        if found := likelihood.maximise(np.append(start[:-1], np.log(odds)), False, task.monitor.check):
            profile[odds] = found
        task.monitor.step()
    profile = dict(sorted(profile.items()))
    values = np.array([-np.inf, *(value for _, value in profile.values()), -np.inf])
    peaks = [at for j, (at, value) in enumerate(profile.values()) if value >= values[j : j + 3].max()]
    fits = sorted(
        filter(None, (likelihood.maximise(at, True, task.monitor.check) for at in peaks)), key=lambda f: -f[1]
    )
    if not fits or fits[0][1] < values.max() - 0.01:
        raise FitError(_unidentified(problem.analysis, "the fit did not converge"))
    theta, best = fits[0]
    if abs(theta[-1]) == STRONGEST:
        raise FitError(
            _unidentified(problem.analysis, "the estimate grows without limit, as it can with skewed values")
        )
    if min(values[1], values[-2]) > best - RIVAL:
        raise FitError(_unidentified(problem.analysis, "a strong dependence either way fits about as well"))
    for other, value in fits[1:]:
        if value > best - RIVAL and abs(other[-1] - theta[-1]) > 0.1:
            ratios = f"{np.exp(theta[-1]):.2g} and {np.exp(other[-1]):.2g}"
            raise FitError(_unidentified(problem.analysis, f"odds ratios of {ratios} fit about equally well"))
    return profile, (theta, best)


class _Problem:
    """The likelihood on orthonormal predictors and a standardised outcome, with the way back to the terms reported."""

    def __init__(self, task: Task, analysis: ByVisit) -> None:
        table, self.analysis = task.table, analysis
        observed = analysis.prepared(table, {})
        mar = analysis.fit_mixed(table, observed)
        # Any value in the outcome's holes will do to get the design of the visits at which people left.
        outcomes = [table[name] for name in analysis.formula.outcomes]
        due = analysis.prepared(table, {c.name: np.full(len(c.missing_rows), c.tally[0][-1]) for c in outcomes})
        grid = analysis.grid(table, due.used)
        seen = (grid >= 0) & observed.used[due.used][grid]
        ever = seen.any(axis=1)
        self._never, grid, seen = int(((grid >= 0).any(axis=1) & ~ever).sum()), grid[ever], seen[ever]
        after = (grid >= 0) & to_the_end(~seen)
        left = after & (after.cumsum(axis=1) == 1)
        self._left, self._missed = int(left.sum()), int(((grid >= 0) & ~seen & ~after).sum())
        if self._left < task.options["fewest_leavers"]:
            raise AdvisorError(
                f"Only {self._left} of the people left after a first visit, too few to model leaving. {_INSTEAD}"
            )
        self.unit, self.rows = float(np.sqrt(mar.sigma.diagonal().mean())), len(observed.y)
        # Centring keeps the odds of leaving well scaled, and an intercept absorbs it.
        center = float(observed.y.mean()) * analysis.formula.intercept
        scale = np.sqrt((due.x**2).sum(axis=0))
        back = np.linalg.inv(np.linalg.qr(due.x / scale, mode="r") * scale) * np.sqrt(len(grid))
        y = np.where(seen, (due.y[grid] - center) / self.unit, np.nan)
        self.likelihood = DropoutLikelihood((due.x @ back)[grid], y, left, self._groups(task, due.used, grid))
        origin = center * (np.arange(len(back)) == 0)
        coefficients = np.linalg.solve(back, mar.coefficients - origin) / self.unit
        self.start = self.likelihood.start(coefficients, mar.sigma / self.unit**2)
        self.terms, weights = analysis.course.reported(observed.names, observed.values, observed.visit)
        self.weights, self._origin, self.df = weights @ back * self.unit, weights @ origin, mar.df(weights)
        first = (due.y - due.x @ mar.coefficients)[grid[seen[:, 0], 0]]
        self._skewness, self._first = skewness(first), len(first)

    def _groups(self, task: Task, used: Mask, grid: Rows) -> Floats:
        """Each group that is compared has its own rate of leaving."""
        name = self.analysis.course.compared
        values = task.table[name].values[used][grid.max(axis=1)] if name else np.zeros(len(grid))
        return np.asarray(values[:, None] == np.unique(values)[1:], np.float64)

    def reported(self, theta: Floats) -> Floats:
        return np.asarray(self._origin + self.weights @ theta[: self.weights.shape[1]])

    def events(self) -> Iterator[Event]:
        name = self.analysis.formula.response.name
        yield Event(
            f"The model of leaving rests on {self._left:,} people. Another {self._never:,} with no visit, and "
            f"{self._missed:,} visits missed by people who came back, were taken as missing at random."
        )
        message = (
            f"This model tells how leaving depends on the unseen {name} only by assuming that {name} is normal. Skew "
            "or a few outliers can pass for such dependence, so report it as a sensitivity analysis."
        )
        if abs(self._skewness) > 2 * np.sqrt(6 / self._first):
            message += f" Here {name} is already skewed at the first visit ({self._skewness:.1f}): do not rely on it."
        yield Event(message, serious=True)
