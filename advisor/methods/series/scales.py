"""The scale on which a series is modelled as normal, and the way back to its own units."""

import numpy as np
from scipy import special

from advisor.methods.series.layout import Series
from advisor.models.estimates import CONFIDENCE
from advisor.numerics.arrays import Floats

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(21)
_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()
WORDS = {"raw": "", "log": "on the log scale", "ranks": "on the normal scores of its ranks"}


class Scale:
    def __init__(self, kind: str, series: Series) -> None:
        self.kind, observed = kind, series.values[series.known]
        low, self._high = series.column.possible
        self._low = max(low, 0.0) if observed.min() >= 0 else low
        self._offset = 0.0 if observed.min() > 0 or kind != "log" else observed[observed > 0].min()  # lets in zeros
        if kind == "ranks":
            # Ties are broken at random, so that a heap of zeros takes its true share of the normal curve.
            order = np.lexsort((np.random.default_rng(0).random(len(observed)), observed))
            self._sorted, self._scores = observed[order], special.ndtri((np.arange(len(order)) + 0.5) / len(order))
            observed = self._scores[np.argsort(order)]
        elif kind == "log":
            observed = np.log(observed + self._offset)
        self._centre, self._spread = observed.mean(), observed.std()
        self.values = np.full(len(series.values), np.nan)
        self.values[series.known] = (observed - self._centre) / self._spread
        # The mean log of the slope of this change of scale, by which likelihoods on two scales can be compared.
        self.log_slope = float(-np.log(self._spread) - (self._centre if kind == "log" else 0))

    def back(self, values: Floats) -> Floats:
        values = self._centre + self._spread * values
        if self.kind == "ranks":
            values = np.interp(values, self._scores, self._sorted)
        elif self.kind == "log":
            values = np.exp(values.clip(max=self._centre + 30)) - self._offset
        return np.asarray(values.clip(self._low, self._high))

    def summary(self, mean: Floats, variance: Floats, df: float) -> Floats:
        """Rows of means, standard errors, and lower and upper limits, in the series' own units."""
        error = np.sqrt(variance)
        points = self.back(mean[:, None] + error[:, None] * _NODES)
        value = points @ _WEIGHTS
        half = special.stdtrit(max(df, 3), (1 + CONFIDENCE) / 2) * error * np.sqrt(1 - 2 / max(df, 3))
        spread = np.sqrt((points - value[:, None]) ** 2 @ _WEIGHTS)
        return np.array([value, spread, self.back(mean - half), self.back(mean + half)])
