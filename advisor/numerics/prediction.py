"""Predictions for any cell from whatever else its row has, under one normal model fitted by EM.

Labels enter as dummies. A number gets its linear regression, and a label the class chosen by linear discriminant
analysis, which is the same model read in the other direction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.conditional import Conditionals
from advisor.numerics.em import NormalFit, fit_normal

# Imaginary uncorrelated rows, as a share of the real ones: for columns that determine each other, and for few rows.
SLIGHT_RIDGE, FIRM_RIDGE = 1e-6, 0.01
TOLERANCE = 1e-7


@dataclass(frozen=True)
class Coding:
    """How a matrix of numbers and label codes becomes one of numbers and dummies. Constant columns get no slot."""

    slots: tuple[slice, ...]
    levels: tuple[Floats | None, ...]  # the codes seen in each column of labels
    lowest: Floats

    @classmethod
    def of(cls, values: Floats, labels: Mask) -> Self:
        lowest, highest = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
        levels = [np.unique(v[~np.isnan(v)]) if label else None for v, label in zip(values.T, labels, strict=True)]
        widths = [
            varies * 1 if seen is None else len(seen) - 1 for seen, varies in zip(levels, lowest < highest, strict=True)
        ]
        stops = np.cumsum(widths).tolist()
        return cls(tuple(map(slice, [0, *stops], stops)), tuple(levels), lowest)

    def encode(self, values: Floats) -> Floats:
        matrix = np.empty((self.slots[-1].stop, len(values)))
        for column, slot, levels in zip(values.T, self.slots, self.levels, strict=True):
            matrix[slot] = column if levels is None else np.where(np.isnan(column), np.nan, column == levels[1:, None])
        return np.ascontiguousarray(matrix.T)


@dataclass(frozen=True)
class Predictor:
    coding: Coding
    normal: NormalFit
    ridge: float

    @classmethod
    def fit(cls, values: Floats, labels: Mask, rows_per_predictor: float, check: Callable[[], None]) -> Self:
        """Every column of `values` holds at least one value."""
        coding = Coding.of(values, labels)
        matrix = coding.encode(values)
        if not matrix.size:
            return cls(coding, NormalFit(np.zeros(0), np.zeros((0, 0)), 0, True), 0.0)
        supported = (~np.isnan(matrix)).sum(axis=0).min() >= rows_per_predictor * matrix.shape[1]
        for ridge in (0.0, SLIGHT_RIDGE) if supported else (0.0,):
            try:
                return cls(coding, fit_normal(matrix, ridge * len(matrix), TOLERANCE, check=check), ridge)
            except np.linalg.LinAlgError:
                continue
        return cls(coding, fit_normal(matrix, FIRM_RIDGE * len(matrix), TOLERANCE, check=check), FIRM_RIDGE)

    def predict(self, values: Floats) -> Floats:
        """`values` with a prediction in each hole. No row's predictions depend on another row."""
        matrix, filled = self.coding.encode(values), values.copy()
        expected = self.normal.complete(matrix) if matrix.size else matrix
        for j, (slot, levels) in enumerate(zip(self.coding.slots, self.coding.levels, strict=True)):
            holes = np.flatnonzero(np.isnan(values[:, j]))
            if slot.start == slot.stop or not len(holes):
                filled[holes, j] = self.coding.lowest[j]
            elif levels is None:
                filled[holes, j] = expected[holes, slot.start]
            else:
                filled[holes, j] = levels[self._likeliest(matrix[holes], slot)]
        return filled

    def variance(self, values: Floats, column: int) -> Floats:
        """The variance about the prediction of one numeric column, for rows that lack it."""
        matrix, slot = self.coding.encode(values), self.coding.slots[column]
        step = np.sqrt(self.normal.covariance[slot, slot][0, 0])
        # The squared distance is a parabola in the missing value, and its curvature is the inverse of the variance.
        low, middle, high = self._distances(matrix, slot, self.normal.mean[slot] + step * np.array([[-1], [0], [1]]))
        return np.asarray(2 * step**2 / (low - 2 * middle + high))

    def _likeliest(self, matrix: Floats, slot: slice) -> Rows:
        """Maximises P(k) f(x | k), where f(x | k) is the joint density at k's dummies over the dummies' own."""
        shares = self.normal.mean[slot]
        corners = np.vstack([np.zeros(len(shares)), np.eye(len(shares))])
        own = ((corners - shares) * np.linalg.solve(self.normal.covariance[slot, slot], (corners - shares).T).T).sum(1)
        prior = np.log(np.append(1 - shares.sum(), shares).clip(1e-9))
        return np.asarray(((prior + own / 2)[:, None] - self._distances(matrix, slot, corners) / 2).argmax(axis=0))

    def _distances(self, matrix: Floats, slot: slice, trials: Floats) -> Floats:
        """For each trial value of the slot, each row's squared Mahalanobis distance over the cells it then has."""
        scale, precision = np.sqrt(np.diag(self.normal.covariance)), self.normal.inverse_correlation()
        missing = np.isnan(matrix)
        missing[:, slot] = False
        conditionals, centred = Conditionals(missing), np.nan_to_num((matrix - self.normal.mean) / scale)
        distances = []
        for trial in trials:
            centred[:, slot] = (trial - self.normal.mean[slot]) / scale[slot]
            filled = conditionals.expect(centred.copy(), precision)[0]
            distances.append(((filled @ precision) * filled).sum(axis=1))
        return np.array(distances)
