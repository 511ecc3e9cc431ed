"""Which columns predict each incomplete one (van Buuren 2018, section 6.3.2; Scheffer 5.8.4).

The model's columns always do. Others are ranked by their correlation with the column or with its being missing, and
taken while the observed rows can support them.
"""

from functools import cached_property

import numpy as np

from advisor.methods.encoding import Encoded
from advisor.methods.task import Task
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError, counted
from advisor.tables.column import Column

RANKING_ROWS = 20_000  # enough to rank correlations


class Selector:
    def __init__(self, task: Task, encoded: Encoded) -> None:
        self._task, self._encoded = task, encoded
        self._in_model = {*task.formula.columns, *encoded.terms} if task.formula else set()

    def predictors(self, column: Column) -> tuple[list[str], list[str]]:
        """The blocks to use, most important first, and those left out for want of rows."""
        blocks, settings = self._encoded.blocks, self._task.settings
        others = [name for name in blocks if column.name not in (name, *self._encoded.terms.get(name, ()))]
        chosen = [name for name in others if name in self._in_model and column.name in self._in_model]
        candidates = [name for name in others if name not in chosen]
        observed = int(column.known.sum())
        used = sum(len(blocks[name].indices) for name in chosen)
        if chosen and used + 2 >= observed:
            raise AdvisorError(
                f"{column.name} has {counted(observed, 'observed value')}, too few to learn its relation to the "
                f"model's {counted(used, 'other coefficient')}. Use a smaller model."
            )
        room = effective_rows(column) / settings.rows_per_predictor - used
        most = settings.most_predictors
        if self._task.options.get("predictors") == "all":
            most = len(candidates)
        elif self._task.formula:
            most = settings.auxiliary_columns + len(self._in_model) * (not chosen)
        first = [name for name in self._task.first_predictors if name in candidates]
        most += len(first)
        if len(candidates) <= most and sum(len(blocks[name].indices) for name in candidates) <= room:
            return chosen + candidates, []
        strength = self._strength(column) | {name: len(first) + 1.0 - place for place, name in enumerate(first)}
        crowded_out = []
        for name in sorted(candidates, key=lambda name: -strength[name])[:most]:
            if len(blocks[name].indices) <= room:
                chosen.append(name)
                room -= len(blocks[name].indices)
            else:
                crowded_out.append(name)
        return chosen, crowded_out

    @cached_property
    def _sample(self) -> tuple[slice, Floats, Floats, Floats]:
        matrix, blocks = self._encoded.matrix, self._encoded.blocks
        rows = slice(None, None, -(-len(matrix) // RANKING_ROWS))
        known = np.array([blocks[owner].known[rows] for owner in self._encoded.owners[1:]], dtype=np.float64).T
        return rows, matrix[rows, 1:], matrix[rows, 1:] ** 2, known

    def _strength(self, column: Column) -> dict[str, float]:
        """Each block's largest correlation with the column or its holes, less if it is missing where they are."""
        rows, x, squares, known = self._sample
        block = self._encoded.blocks[column.name]
        observed, holes = column.known[rows] * 1.0, column.holes[rows] * 1.0
        y = np.vstack([self._encoded.matrix[rows, block.slot].T, holes])
        counted_rows = np.vstack([np.tile(observed, (len(y) - 1, 1)), observed + holes])
        n = np.maximum(counted_rows @ known, 1)
        sum_x, sum_y = counted_rows @ x, y @ known
        spread = (counted_rows @ squares - sum_x**2 / n) * (y**2 @ known - sum_y**2 / n)
        correlation = np.abs(y @ x - sum_x * sum_y / n) / np.sqrt(np.maximum(spread, 1e-9))
        usable = (holes @ known + 1) / (holes.sum() + 1)
        # Taking off one standard error stops a pair seen together in three rows from looking strong.
        scores = (correlation - 1 / np.sqrt(n)).max(axis=0) * usable
        strength: dict[str, float] = {}
        for owner, score in zip(self._encoded.owners[1:], scores.tolist(), strict=True):
            strength[owner] = max(strength.get(owner, -1.0), score)
        return strength


def effective_rows(column: Column) -> int:
    """A lopsided categorical column carries about as much information as twice its rarer cases."""
    observed = column.values[column.known]
    if not column.categorical:
        return len(observed)
    return min(len(observed), 2 * (len(observed) - int(np.unique(observed, return_counts=True)[1].max())))
