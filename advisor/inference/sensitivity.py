"""How the results move when the imputed values are shifted away from what MAR implies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from advisor.inference.pooling import fit_copies, pool
from advisor.methods.consistent.layer import with_shifts
from advisor.methods.not_at_random.delta_adjustment import stated
from advisor.methods.not_at_random.shifts import Shift
from advisor.methods.task import Multiple, Task
from advisor.models.analysis import Analysis, FitError
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats


@dataclass(frozen=True)
class Scenario:
    steps: float  # in standard deviations
    shifts: tuple[Shift, ...]
    estimates: Estimates | None  # None where the shifted data could not be analysed


@dataclass(frozen=True)
class Sweep:
    """One column shifted while the others keep their main-analysis values. Without a model, all move at once."""

    columns: tuple[str, ...]
    scenarios: tuple[Scenario, ...]

    @property
    def failed(self) -> list[str]:
        return [f"{s.shifts[0].key} {s.shifts[0].size}" for s in self.scenarios if s.estimates is None]

    def changed_terms(self, main: Estimates) -> list[str]:
        """The terms whose interval is not on the same side of zero in every scenario as in the main result."""
        sides = [_side(scenario.estimates) for scenario in self.scenarios if scenario.estimates]
        changed = np.any(np.array(sides).reshape(-1, len(main.terms)) != _side(main), axis=0)
        return [term for term, moved in zip(main.terms, changed, strict=True) if moved and "Intercept" not in term]


def _side(estimates: Estimates) -> Floats:
    low, high = estimates.limits
    return (low > 0) * 1.0 - (high < 0)


def sweep(task: Task, analysis: Analysis, imputation: Multiple, names: Sequence[str]) -> list[Sweep]:
    settings = task.settings
    task = replace(task, copies=range(imputation.m))
    # Each mean depends on its own column alone, so one sweep serves them all. A derived column follows its parts.
    following = {i.column for i in task.table.relations.identities if not set(i.formula.columns).isdisjoint(names)}
    groups = [(name,) for name in names] if task.formula else [tuple(n for n in names if n not in following)]
    factors = (
        [task.formula.response, *(factor for term in task.formula.terms for factor in term)] if task.formula else []
    )
    logged = {name for f in factors if re.search(r"\b(log\w*|sqrt)\(", f.name) for name in f.expression.columns}
    steps = sorted({0.0, *settings.sweep_steps})
    task.monitor.begin("Trying shifts of the imputed values", len(groups) * len(steps) * imputation.m)

    def scenario(group: tuple[str, ...], step: float) -> Scenario:
        shifts = tuple(
            Shift.one_step(task.table[name], settings.sweep_odds_ratio, name in logged).times(step) for name in group
        )
        copies = with_shifts(task, imputation, [*(s for s in stated(task) if s.column.name not in group), *shifts])
        try:
            return Scenario(step, shifts, pool(fit_copies(analysis, task.table, copies, task.monitor)))
        except FitError:
            return Scenario(step, shifts, None)

    return [Sweep(group, tuple(scenario(group, step) for step in steps)) for group in groups]
