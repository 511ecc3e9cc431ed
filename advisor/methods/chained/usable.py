"""Which columns have enough different values to be modelled."""

import numpy as np

from advisor.methods.task import ColumnModel, Task
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError, counted
from advisor.specs.running import Event
from advisor.tables.column import Column


class Usable:
    def __init__(self, task: Task) -> None:
        self.columns: list[Column] = []
        self.fixed: dict[str, Floats] = {}  # the columns that have one value, as they will be once filled
        self.constants: dict[str, Floats] = {}  # their fills
        self.events: list[Event] = []
        for column in task.informative:
            self._sort(column, task.settings.fewest_observed)
        if not self.columns:
            raise AdvisorError("No column has enough different values to build a model from.")

    @property
    def models(self) -> list[ColumnModel]:
        return [ColumnModel(name, "its only value") for name in self.constants]

    def _sort(self, column: Column, fewest: int) -> None:
        name, observed, holes = column.name, column.values[column.known], len(column.missing_rows)
        if len(observed) < fewest:
            if len(observed) and holes:
                self.events.append(Event(f"{name} has only {counted(len(observed), 'value')}, too few to model."))
        elif observed.min() < observed.max():
            self.columns.append(column)
        else:
            if holes:
                self.constants[name] = np.full(holes, observed[0])
                self.events.append(Event(f"{name} has one value wherever it is seen, and its holes got that value."))
            self.fixed[name] = column.filled(self.constants.get(name))
