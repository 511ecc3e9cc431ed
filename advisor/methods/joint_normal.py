"""A table as one multivariate normal sample: numbers as they are, and labels as dummies."""

from collections.abc import Iterable

import numpy as np

from advisor.methods.columnwise import fillable, holds_numbers, within_range
from advisor.methods.encoding import Encoded
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.em import NormalFit, fit_normal
from advisor.numerics.linear import independent
from advisor.specs.running import Event
from advisor.tables.column import Column

RIDGE_SHARE = 0.01  # imaginary uncorrelated rows, as a share of the real ones


class JointNormal:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.targets, events = fillable(task, holds_numbers, "numbers")
        self.events = list(events)
        columns = [column for column in task.informative if column.known.any()]
        varying = [column for column in columns if np.nanmin(column.values) < np.nanmax(column.values)]
        self.encoded = Encoded(varying or columns[:1])
        in_use = np.any([column.known for column in columns], axis=0)
        values = with_holes_open(self.encoded.matrix.copy(), self.encoded, varying)
        self.kept = informative(values[in_use])
        values[~in_use] = np.nan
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


def with_holes_open(matrix: Floats, encoded: Encoded, columns: Iterable[Column]) -> Floats:
    """Puts NaN, in place, wherever a column that is to be filled has no value."""
    for column in columns:
        if len(column.missing_rows):
            matrix[~column.known, encoded.blocks[column.name].slot] = np.nan
    return matrix


def informative(values: Floats) -> Rows:
    """The columns other than the intercept and the redundant complete ones. A ridge must see to incomplete ones."""
    products = values.T @ values
    complete = np.flatnonzero(~np.isnan(products.diagonal()))
    redundant = np.delete(complete, independent(products[np.ix_(complete, complete)]))
    return np.setdiff1d(np.arange(1, values.shape[1]), redundant)
