"""Drawing the gaps of a series of categories: a Markov chain whose steps depend on the season and the other series.

Each gap is drawn whole, given the categories on both sides of it (Chib 1996).
"""

from collections.abc import Sequence

import numpy as np

from advisor.methods.series.hiding import runs
from advisor.methods.series.layout import Series
from advisor.methods.series.links import State, regressors
from advisor.methods.series.seasons import harmonics
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights, draw_categories
from advisor.numerics.categorical import Multinomial

_STICKY = 4.0  # widens the prior on the previous category's effect, so that a state can last for years


class Labels:
    def __init__(self, series: Series, others: Sequence[Series], periods: Sequence[float] | None, most: int) -> None:
        self.series, self._due = series, np.flatnonzero(series.known | series.wanted)
        self._points, self._known = np.unique(series.values[series.known]), series.known[self._due]
        self._chain = len(self._points) <= most
        self.others = others if self._chain else ()
        self.words = "a Markov chain of its categories" if self._chain else "the category on one side of the gap"
        seasons = {period: min(int(period / 2), 3) for period in periods or () if 4 * period <= len(series.values)}
        self._waves = harmonics(seasons, len(series.values))
        self._starts, self._lengths = runs(~self._known)

    def draw(self, state: State, rng: np.random.Generator) -> Floats:
        values = state.get(self.series.key, self.series.draft).copy()
        codes = self._points.searchsorted(values[self._due])
        if self._chain:
            self._bridge(codes, self._transitions(codes, state, rng), rng)
        else:
            seen = np.flatnonzero(self._known)
            along = np.interp(np.arange(len(codes)), seen, np.arange(len(seen)))
            codes = codes[seen[(along + rng.random()).astype(np.intp).clip(max=len(seen) - 1)]]
        values[self._due] = self._points[codes]
        return values

    def _transitions(self, codes: Rows, state: State, rng: np.random.Generator) -> Floats:
        """The chances of each step in or just after a gap, as (steps, from, to). Other steps are not worked out."""
        count, known = len(self._points), self._known
        rest = np.hstack([self._waves, regressors(self.series, self.others, state)])[self._due]
        shares = np.bincount(codes[known]) / known.sum()

        def design(before: Rows, rows: Rows) -> Floats:
            previous = _STICKY * (np.eye(count)[before] - shares) * (rows > 0)[:, None]
            return np.column_stack([np.ones(len(rows)), previous, rest[rows]])

        seen = np.flatnonzero(known)
        x = design(codes[seen - 1], seen)
        model = Multinomial(codes[seen], x.shape[1])
        model.fit(x, bootstrap_weights(len(seen), rng))
        needed = self._needed
        chances = [model.probabilities(design(np.full(len(needed), before), needed)).T for before in range(count)]
        return np.stack(chances, axis=1) + 1e-12

    @property
    def _needed(self) -> Rows:
        return np.flatnonzero(~self._known | ~np.append(True, self._known[:-1]))

    def _bridge(self, codes: Rows, transitions: Floats, rng: np.random.Generator) -> None:
        starts, lengths, slot = self._starts, self._lengths, self._needed.searchsorted(np.arange(len(codes)))
        ahead = np.ones(transitions.shape[:2])  # the chance of the category after the gap, from each one here
        after = (starts + lengths)[starts + lengths < len(codes)]
        ahead[slot[after] - 1] = transitions[slot[after], :, codes[after]]
        for back in range(2, lengths.max() + 1):
            here = slot[(starts + lengths - back)[lengths >= back]]
            chance = (transitions[here + 1] @ ahead[here + 1][..., None])[..., 0]
            ahead[here] = chance / chance.sum(axis=1, keepdims=True)
        for depth in range(lengths.max()):
            rows = starts[lengths > depth] + depth
            codes[rows] = draw_categories((transitions[slot[rows], codes[rows - 1]] * ahead[slot[rows]]).T, rng)
