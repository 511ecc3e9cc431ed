"""The columns that a regression method imputes on a Box-Cox scale (Scheffer 3.3.1)."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from advisor.methods.encoding import Encoded
from advisor.methods.task import Task
from advisor.models.formula import columns_of
from advisor.numerics import box_cox
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.column import Column


@dataclass(frozen=True)
class Transform:
    column: Column
    power: float

    @property
    def unit(self) -> float:
        """Measuring in it changes no fill, and keeps the transformed values well scaled."""
        return box_cox.unit_of(self.column.values[self.column.known])

    @property
    def transformed(self) -> Column:
        values = special.boxcox(self.column.values / self.unit, self.power)
        return replace(self.column, values=values, bounds=(-np.inf, np.inf))

    def draw(self, z: Floats) -> Floats:
        return self.unit * box_cox.inverse(z, self.power)

    def mean(self, z: Floats, variance: Floats) -> Floats:
        return self.unit * box_cox.retransformed_mean(z, variance, self.power)

    @property
    def event(self) -> Event:
        return Event(f"{self.column.name} was modelled on a Box-Cox scale with power {self.power:g}.")


def transformed(task: Task) -> tuple[Task, dict[str, Transform]]:
    """The task with the columns of its option `box_cox` transformed, and the way back."""
    columns, power = [task.table[name] for name in task.options["box_cox"] or ()], task.options["power"]
    if power is not None and not columns:
        raise AdvisorError("A Box-Cox power was given without columns. Name them in the option 'box_cox'.")
    for column in columns:
        _require_transformable(task, column)
    transforms = {column.name: Transform(column, power or 0.0) for column in columns}
    # Each power depends on the scales of the other columns, so a second round follows the first.
    for column in columns * min(len(columns), 2) if power is None else ():
        transforms[column.name] = Transform(column, _best_power(_under(task, transforms), column))
    return _under(task, transforms), transforms


def _under(task: Task, transforms: dict[str, Transform]) -> Task:
    return replace(task, table=task.table.with_columns(transform.transformed for transform in transforms.values()))


def _best_power(task: Task, column: Column) -> float:
    others = [other for other in task.informative if other.name != column.name and other.known.any()]
    x = Encoded(others).matrix if others else np.ones((len(column.values), 1))
    complete = column.known & ~np.any([other.holes for other in others], axis=0)
    # Without enough complete rows, holes in the predictors stand at their means.
    rows = complete if complete.sum() >= task.settings.rows_per_predictor * x.shape[1] else column.known
    if rows.sum() <= x.shape[1] + 1:
        raise AdvisorError(f"{column.name} has too few values to estimate a Box-Cox power. Give the option 'power'.")
    return box_cox.best_power(column.values[rows], x[rows])


def _require_transformable(task: Task, column: Column) -> None:
    observed, formula = column.values[column.known], task.formula
    if not column.modelled or column.kind != "continuous" or not len(observed) or observed.min() <= 0:
        raise AdvisorError(
            f"A Box-Cox scale needs measurements above zero, which rules out {column.name}. The method pmm keeps the "
            "shape of any column."
        )
    if formula and column.name in columns_of(*formula.nonlinear_terms, (formula.response,) * formula.nonlinear):
        raise AdvisorError(
            f"The model has an interaction or transformation that involves {column.name}, so it cannot be imputed on "
            "a Box-Cox scale as well. Leave it out of the option 'box_cox'."
        )
