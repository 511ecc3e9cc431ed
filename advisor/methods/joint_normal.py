"""A table as one multivariate normal sample: numbers as they are, and labels as dummies."""

import numpy as np

from advisor.methods.columnwise import fillable, holds_numbers, within_range
from advisor.methods.encoding import Encoded
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.em import NormalFit, fit_normal
from advisor.numerics.linear import independent
from advisor.specs.running import Event

RIDGE_SHARE = 0.01  # imaginary uncorrelated rows, as a share of the real ones


class JointNormal:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.targets, events = fillable(task, holds_numbers, "numbers")
        self.events = list(events)
        columns = [column for column in task.informative if column.known.any()]
        varying = [column for column in columns if np.nanmin(column.values) < np.nanmax(column.values)]
        self.encoded = Encoded(varying or columns[:1])
        values = self.encoded.matrix.copy()
        for column in varying:
            if len(column.missing_rows):
                values[~column.known, self.encoded.blocks[column.name].slot] = np.nan
        in_use = np.any([column.known for column in columns], axis=0)
        # Redundant complete columns are dropped. Redundancy among incomplete ones is left to the ridge.
        complete = np.flatnonzero(~np.isnan(values[in_use]).any(axis=0))
        block = values[np.ix_(in_use, complete)]
        redundant = np.delete(complete, independent(block.T @ block))
        values[~in_use] = np.nan
        self.kept = np.setdiff1d(np.arange(1, values.shape[1]), redundant)
        self.values = values[:, self.kept]

    def fit(self) -> NormalFit:
        check = self.task.monitor.check
        try:
            fit = fit_normal(self.values, tolerance=1e-7, check=check)
        except np.linalg.LinAlgError:
            fit = fit_normal(self.values, ridge=RIDGE_SHARE * len(self.values), tolerance=1e-7, check=check)
            self.events.append(Event("The columns' covariance matrix was singular, so a small ridge was added to it."))
        if not fit.converged:
            self.events.append(Event(f"EM had not settled after {fit.iterations} steps.", serious=True))
        return fit

    def single(self, model: str, rng: np.random.Generator | None = None) -> Single:
        """Each hole's expected value given the rest of its row, or with `rng` a draw."""
        completed = self.fit().complete(self.values, rng) if len(self.kept) else self.values
        names = tuple(dict.fromkeys(self.encoded.owners[index] for index in self.kept))
        fills, models = {}, []
        for column in self.targets:
            if column.name not in names:
                fills[column.name] = np.full(len(column.missing_rows), np.nanmin(column.values))
                models.append(ColumnModel(column.name, "its only value"))
                continue
            block = self.encoded.blocks[column.name]
            standard = completed[column.missing_rows, self.kept.searchsorted(block.slot.start)]
            fills[column.name], moved = within_range(column, block.decode(standard))
            self.events += moved
            models.append(ColumnModel(column.name, model, tuple(name for name in names if name != column.name)))
        return Single(fills, models=tuple(models), events=tuple(self.events))
