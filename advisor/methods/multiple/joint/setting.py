"""The rows and columns that a joint model is fitted to."""

import numpy as np

from advisor.methods.chained.usable import Usable
from advisor.methods.task import ColumnModel, Task
from advisor.numerics.arrays import Rows
from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Column


class Setting(Usable):
    def __init__(self, task: Task) -> None:
        if task.column_models:
            raise AdvisorError(
                f"A column model was given for {listing(task.column_models)}, but this method fits one model to all "
                "columns. The method mice takes a model for each."
            )
        super().__init__(task)
        self.task = task
        self.targets = [column for column in self.columns if len(column.missing_rows)]
        in_use = np.any([column.known for column in self.columns], axis=0)
        for column in self.targets:
            in_use[column.missing_rows] = True
        self.rows = np.flatnonzero(in_use)

    def holes_of(self, column: Column) -> Rows:
        """Where a column's holes are among the rows in use."""
        return self.rows.searchsorted(column.missing_rows)

    def described(self, model: str, notes: dict[str, str]) -> list[ColumnModel]:
        names = [column.name for column in self.columns]
        return self.models + [
            ColumnModel(c.name, model + notes.get(c.name, ""), tuple(name for name in names if name != c.name))
            for c in self.targets
        ]
