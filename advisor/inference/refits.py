"""The analysis repeated on every imputed copy under other shifts, with as few fits as will give the exact answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations_with_replacement

import numpy as np

from advisor.inference.pooling import fit_copies, pool
from advisor.methods.consistent.layer import constrained, with_shifts
from advisor.methods.not_at_random.delta_adjustment import stated
from advisor.methods.not_at_random.shifts import Shift
from advisor.methods.task import Multiple, Task
from advisor.models.analysis import Analysis, FitError
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats

Fits = list[Estimates] | None  # one for each copy, or None where some copy could not be analysed
Shifts = tuple[Shift, ...]
EXACT = 1e-5  # of a standard error, which allows for the tolerance of an iterative fit


class Refits:
    """Shifts that are tried replace those stated for the same column. Those stated for other columns stay."""

    def __init__(self, task: Task, analysis: Analysis, imputation: Multiple) -> None:
        self.task, self.analysis, self.imputation = replace(task, copies=range(imputation.m)), analysis, imputation
        self._stated = stated(task)
        self._known: dict[Shifts, Fits] = {}

    def fits(self, shifts: Shifts) -> Fits:
        self.prepare([shifts])
        return self._known[self._in_force(shifts)]

    def pooled(self, shifts: Shifts) -> Estimates | None:
        fits = self.fits(shifts)
        return pool(fits) if fits else None

    def prepare(self, scenarios: Iterable[Shifts]) -> None:
        """Fit several at once, so that they can share the cores."""
        new = [shifts for shifts in dict.fromkeys(map(self._in_force, scenarios)) if shifts not in self._known]
        work = partial(_fit, self.task, self.analysis, self.imputation, new)
        self._known.update(zip(new, self.task.map(work, range(len(new))), strict=True))

    def _in_force(self, shifts: Shifts) -> Shifts:
        names = {shift.column.name for shift in shifts}
        kept = (shift for shift in self._stated if shift.column.name not in names)
        return tuple(shift for shift in (*kept, *shifts) if shift.distance)


def _fit(task: Task, analysis: Analysis, imputation: Multiple, scenarios: Sequence[Shifts], index: int) -> Fits:
    try:
        return fit_copies(analysis, task.table, with_shifts(task, imputation, scenarios[index]), task.monitor)
    except FitError:
        return None


class Surface:
    """The fits as a function of the sizes of one or two shifts, each given as its step of one standard deviation.

    Least squares on a shifted outcome gives estimates that are linear in the shifts and variances that are quadratic.
    Where real fits bear that out, with some to spare, the rest are read off the quadratic.
    """

    def __init__(self, refits: Refits, *steps: Shift) -> None:
        self.refits, self.steps = refits, steps

    @property
    def exact(self) -> bool:
        return self._quadratic is not None

    def prepare(self, scenarios: Iterable[Shifts]) -> None:
        if not self.exact:
            self.refits.prepare(scenarios)

    def fits(self, *shifts: Shift) -> Fits:
        origin = self.refits.fits(tuple(step.at(0) for step in self.steps))
        if self._quadratic is None or origin is None or not any(shift.distance for shift in shifts):
            return self.refits.fits(shifts)
        estimates, variances = np.tensordot(self._powers(shifts), self._quadratic, 1)
        return [
            replace(fit, estimate=estimate, std_error=np.sqrt(variance.clip(0)), covariance=None)
            for fit, estimate, variance in zip(origin, estimates, variances, strict=True)
        ]

    def pooled(self, *shifts: Shift) -> Estimates | None:
        fits = self.fits(*shifts)
        return pool(fits) if fits else None

    def _powers(self, shifts: Shifts) -> Floats:
        sizes = [1.0, *(shift.distance / step.distance for shift, step in zip(shifts, self.steps, strict=True))]
        return np.array([first * second for first, second in combinations_with_replacement(sizes, 2)])

    @cached_property
    def _quadratic(self) -> Floats | None:
        limited = constrained(self.refits.task.table)  # a limit may start to bite beyond the shifts that were checked
        if any(step.column.kind != "continuous" or step.column.name in limited for step in self.steps):
            return None
        sizes: list[tuple[float, ...]] = [(0,), (-1,), (1,), (0.5,)]
        if len(self.steps) == 2:
            if not all(Surface(self.refits, step).exact for step in self.steps):
                return None
            sizes = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (1, 1), (-1, 1)]
        nodes = [tuple(step.times(size) for step, size in zip(self.steps, own, strict=True)) for own in sizes]
        self.refits.prepare(nodes)
        found = [fits for node in nodes if (fits := self.refits.fits(node))]
        if len(found) < len(nodes) or not np.allclose([f[0].complete_df for f in found], found[0][0].complete_df, 1e-3):
            return None
        values = np.array([[[fit.estimate for fit in fits], [fit.std_error**2 for fit in fits]] for fits in found])
        powers = np.array([self._powers(node) for node in nodes])
        coefficients = np.tensordot(np.linalg.pinv(powers), values, 1)
        gaps, variances = np.abs(np.tensordot(powers, coefficients, 1) - values), values[0, 1]
        return coefficients if (gaps <= EXACT * np.array([np.sqrt(variances), variances])).all() else None
