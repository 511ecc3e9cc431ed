"""How the results move when the imputed values are shifted away from what MAR implies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from advisor.inference.refits import Refits, Shifts, Surface
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats


@dataclass(frozen=True)
class Scenario:
    shifts: Shifts
    estimates: Estimates | None  # None where the shifted data could not be analysed

    @property
    def shifted(self) -> bool:
        return any(shift.distance for shift in self.shifts)


@dataclass(frozen=True)
class Sweep:
    """Some values shifted together over a range, while the other columns keep their main-analysis values."""

    steps: Shifts  # of one standard deviation
    scenarios: tuple[Scenario, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(step.column.name for step in self.steps)

    @property
    def failed(self) -> list[str]:
        return [f"{s.shifts[0].key} {s.shifts[0].size}" for s in self.scenarios if s.estimates is None]

    def changed_terms(self, main: Estimates) -> list[str]:
        """The terms whose interval is not on the same side of zero in every scenario as in the main result."""
        sides = [side(scenario.estimates) for scenario in self.scenarios if scenario.estimates]
        changed = np.any(np.array(sides).reshape(-1, len(main.terms)) != side(main), axis=0)
        return [term for term in effects(main) if changed[main.terms.index(term)] and "Intercept" not in term]


def effects(estimates: Estimates) -> list[str]:
    """The terms about which there is a conclusion to draw."""
    usable = estimates.tested & np.isfinite(estimates.std_error)
    return [term for term, own in zip(estimates.terms, usable, strict=True) if own and not term.endswith("Intercept")]


def side(estimates: Estimates) -> Floats:
    """For each term, 1 or -1 if its interval lies above or below zero, and otherwise 0."""
    low, high = estimates.limits
    return (low > 0) * 1.0 - (high < 0)


def sweep(refits: Refits, steps: Shifts, sizes: Sequence[float]) -> Sweep:
    scenarios = [tuple(step.times(size) for step in steps) for size in sorted({0.0, *sizes})]
    if len(steps) == 1 and (line := Surface(refits, *steps)).exact:
        return Sweep(steps, tuple(Scenario(shifts, line.pooled(*shifts)) for shifts in scenarios))
    refits.prepare(scenarios)
    return Sweep(steps, tuple(Scenario(shifts, refits.pooled(shifts)) for shifts in scenarios))
