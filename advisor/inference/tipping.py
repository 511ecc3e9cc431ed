"""The smallest shift of the imputed values that changes whether an effect is significant (van Buuren 2018, ch. 9).

The margin of an effect is how far its interval clears zero. The search steps outwards in both directions until the
margin changes sign, and then closes in on the root.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from advisor.inference.pooling import pool
from advisor.inference.refits import Refits, Shifts, Surface
from advisor.inference.sensitivity import Scenario, side
from advisor.methods.not_at_random.delta_adjustment import reached
from advisor.methods.not_at_random.shifts import Shift
from advisor.models.estimates import CONFIDENCE, Estimates
from advisor.numerics.arrays import Floats
from advisor.numerics.rubin import combine

LADDER = (0.25, 0.5, 1, 2, 4, 8, 16, 32)  # in steps
EXTREME_LOG_ODDS = 30.0  # moves every cell to the last category
MOST_REFINEMENTS = 8
CLOSE = 0.003  # standard errors
GRID_WORK = 5_000_000  # rows times copies, above which a grid that needs a fit for each cell is not worth the wait

# found; no possible values would do it; nothing within the observed range would; the model failed on the way
Outcome = Literal["found", "impossible", "beyond", "failed"]


@dataclass(frozen=True)
class TippingPoint:
    outcome: Outcome
    shift: Shift  # the one found, or else the furthest that was analysed
    step: Shift
    mc_error: float  # of the shift's amount
    tried: tuple[Scenario, ...]  # in order of size

    @property
    def steps(self) -> float:
        return self.shift.distance / self.step.distance


@dataclass(frozen=True)
class Tipping:
    term: str
    unshifted: Estimates
    points: tuple[TippingPoint, ...]  # for each group on its own
    grid: tuple[tuple[Scenario, ...], ...]  # both at once: a row for each shift of the second group

    def side(self, estimates: Estimates) -> float:
        return float(side(estimates)[estimates.terms.index(self.term)])

    @property
    def significant(self) -> bool:
        return bool(self.side(self.unshifted))

    def changed(self, scenario: Scenario) -> bool:
        return scenario.estimates is not None and self.side(scenario.estimates) != self.side(self.unshifted)


def search(refits: Refits, term: str, steps: Shifts) -> Tipping | None:
    """None if the analysis fails with no shift at all."""
    if (unshifted := refits.pooled(tuple(step.at(0) for step in steps))) is None:
        return None
    points = tuple(_Search(Surface(refits, step), unshifted, term).run() for step in steps)
    return Tipping(term, unshifted, points, _grid(Surface(refits, *steps), points) if len(steps) == 2 else ())


class _Search:
    def __init__(self, line: Surface, unshifted: Estimates, term: str) -> None:
        self.line, self.step, self.place = line, line.steps[0], unshifted.terms.index(term)
        self.side, self.error = side(unshifted)[self.place], unshifted.normal[1][self.place]
        self.tried: dict[float, Scenario] = {0.0: Scenario((self.step.at(0),), unshifted)}

    def run(self) -> TippingPoint:
        ends = [self._outwards(direction) for direction in (1, -1)]
        for size in (-1, 1):  # so that the curve covers the sweep's range
            self._margin(self.step.times(size).distance)
        order = ("found", "failed", "beyond", "impossible")
        # Of two directions that find nothing, the one that came closer is the one to report.
        outcome, distance = min(
            (end for end in ends if end),
            key=lambda end: (order.index(end[0]), abs(end[1]) if end[0] == "found" else self._margin(end[1])),
        )
        error = self._mc_error(distance) if outcome == "found" else np.nan
        shift, tried = self.step.at(distance), tuple(self.tried[at] for at in sorted(self.tried))
        return TippingPoint(outcome, shift, self.step, error * (shift.amount if shift.multiplies else 1), tried)

    def _outwards(self, direction: int) -> tuple[Outcome, float] | None:
        """None for the direction in which a significant effect only grows."""
        reach, possible = self._reach(direction)
        rungs = [self.step.times(direction * size).distance for size in LADDER]
        inner = 0.0
        for outer in [*(rung for rung in rungs if abs(rung) < reach), direction * reach]:
            if not self._margin(outer) > 0:
                return self._close_in(inner, outer)
            # Further out, a shift that strengthens the effect could undo it only by inflating its variance.
            if abs(outer) >= abs(rungs[2]) and self._grows(outer) and not self._grows(-outer):
                return None
            inner = outer
        return "impossible" if possible else "beyond", inner

    def _grows(self, distance: float) -> bool:
        self._margin(distance)
        there, here = self.tried[distance].estimates, self.tried[0].estimates
        return bool(there and here and self.side * (there.estimate - here.estimate)[self.place] > 0)

    def _reach(self, direction: int) -> tuple[float, bool]:
        """How far to look, and whether that puts every imputed value at the end of what is possible."""
        column, imputation = self.step.column, self.line.refits.imputation
        if column.categorical:
            return EXTREME_LOG_ODDS, True
        observed, limit = column.tally[0], column.possible[direction > 0]
        if self.step.ratio:
            return max(float(np.log(observed[-1] / observed[0])), self.step.distance), False
        if not np.isfinite(limit):
            return max(float(np.ptp(observed)), self.step.distance), False
        fills = {**imputation.fills, **imputation.drawn, **imputation.unshifted}
        return float(np.abs(limit - fills[column.name][reached(self.step, fills)]).max(initial=0)), True

    def _close_in(self, inner: float, outer: float) -> tuple[Outcome, float]:
        """The Illinois form of false position. A shift that cannot be analysed is approached by halving."""
        near, far, last = self._margin(inner), self._margin(outer), 0
        for _ in range(MOST_REFINEMENTS):
            middle = (inner + outer) / 2 if np.isnan(far) else inner + (outer - inner) * near / (near - far)
            margin = self._margin(middle)
            if abs(margin) < CLOSE * self.error:
                return "found", middle
            if margin > 0:
                inner, near, far, last = middle, margin, far / (1 + (last > 0)), 1
            else:
                outer, far, near, last = middle, margin, near / (1 + (last < 0)), -1
            if abs(outer - inner) < (0.1 if np.isnan(far) else 0.01) * abs(outer):
                break
        return ("failed", inner) if np.isnan(far) else ("found", outer)

    def _margin(self, distance: float) -> float:
        """Positive while the conclusion is that of no shift, and NaN where the analysis fails."""
        if distance not in self.tried:
            shift = self._shift(distance)
            self.tried[distance] = Scenario((shift,), self.line.pooled(shift))
        if (found := self.tried[distance].estimates) is None:
            return np.nan
        estimate, error = found.normal
        return float(self._clearance(estimate[self.place], error[self.place], found.df[self.place]))

    def _shift(self, distance: float) -> Shift:
        """A rung keeps its round amount, so that the sweep's fits serve again."""
        rungs = (self.step.times(sign * size) for size in LADDER for sign in (1, -1))
        return next((rung for rung in rungs if rung.distance == distance), self.step.at(distance))

    def _clearance(self, estimate: Floats, error: Floats, df: Floats) -> Floats:
        half = special.stdtrit(df, (1 + CONFIDENCE) / 2) * error
        return np.asarray(self.side * estimate - half if self.side else half - np.abs(estimate))

    def _mc_error(self, root: float) -> float:
        """The jackknife error of the margin over the imputations, divided by the margin's slope."""
        fits = self.line.fits(self._shift(root))
        apart = 0.1 * max(abs(root), LADDER[0] * self.step.distance)
        others = [at for at, scenario in self.tried.items() if abs(at - root) >= apart and scenario.estimates]
        if not fits or len(fits) < 3 or not others:
            return np.nan
        other, m = min(others, key=lambda at: abs(at - root)), len(fits)
        slope = (self._margin(other) - self._margin(root)) / (other - root)
        estimates, errors = np.array([fit.normal for fit in fits])[:, :, self.place].T
        kept = (np.arange(1, m)[:, None] + np.arange(m)) % m  # each column leaves one imputation out
        combined = combine(estimates[kept], errors[kept] ** 2, pool(fits).complete_df[self.place])
        margins = self._clearance(combined.estimate, np.sqrt(combined.total_variance), combined.df)
        return float(np.sqrt((m - 1) * margins.var()) / abs(slope)) if slope else np.nan


def _grid(plane: Surface, points: tuple[TippingPoint, ...]) -> tuple[tuple[Scenario, ...], ...]:
    """Each side runs from no shift to a little past its tipping point, and when cells cost nothing both ways."""
    refits = plane.refits
    if not plane.exact and len(refits.task.table) * refits.imputation.m > GRID_WORK:
        return ()
    sides = []
    for point in points:
        wanted = abs(point.steps) if point.outcome == "found" else 1.5
        unit = next((size for size in (0.125, *LADDER) if 3 * size >= wanted), LADDER[-1]) * (point.steps >= 0 or -1)
        if plane.exact and not point.step.multiplies:
            width = np.copysign(_round_number(abs(unit) * point.step.distance / 2), unit)
            sides.append([point.step.at(float(at) + 0.0) for at in sorted(width * np.arange(-2, 7))])
        else:  # the sweep has already fitted most of these
            sides.append([point.step.times(float(size)) for size in sorted(unit * np.arange(4))])
    plane.prepare((first, second) for second in sides[1] for first in sides[0])
    return tuple(
        tuple(Scenario((first, second), plane.pooled(first, second)) for first in sides[0]) for second in sides[1]
    )


def _round_number(least: float) -> float:
    power = 10.0 ** np.floor(np.log10(least))
    return float(next(power * lead for lead in (1, 1.5, 2, 2.5, 3, 4, 5, 10) if power * lead >= least))
