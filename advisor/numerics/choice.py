"""McFadden's choice model: each row picks one of its own candidates.

It stays consistent when the candidates are only a sample of the possible ones, provided that they include the one
picked and that the offsets hold their sampling weights (McFadden 1978).
"""

import numpy as np

from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.newton import NewtonFit


def chances_of(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


class ChoiceModel(NewtonFit):
    """score = offset + the sum over the parameters of theta · a trait of the candidate · a column of the row's x."""

    def __init__(self, offsets: Floats, traits: Floats, picked: Rows, pairs: Rows, ridge: float) -> None:
        """`traits` is (traits, candidates, rows), and `pairs` holds each parameter's trait and then its column."""
        self._offsets, self._traits, self._picked = offsets, traits, (picked, np.arange(len(picked)))
        self._trait, self._column = pairs
        super().__init__(np.zeros(pairs.shape[1]), np.full(pairs.shape[1], ridge))

    def tilt(self, traits: Floats, x: Floats, theta: Floats | None = None) -> Floats:
        slopes = np.zeros((len(traits), x.shape[1]))
        slopes[self._trait, self._column] = self.theta if theta is None else theta
        return np.asarray(np.einsum("tkr,tr->kr", traits, slopes @ x.T))

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        scores = self._offsets + self.tilt(self._traits, x, theta)
        scores -= scores.max(axis=0)
        odds = np.exp(scores)
        surprise = self._traits[:, *self._picked] - np.einsum("tkr,kr->tr", self._traits, odds) / odds.sum(axis=0)
        value = weights @ (scores[self._picked] - np.log(odds.sum(axis=0)))
        return float(value), (surprise * weights @ x)[self._trait, self._column]

    def _information(self, x: Floats, weights: Floats) -> Floats:
        chances = chances_of(self._offsets + self.tilt(self._traits, x))
        centred = self._traits - np.einsum("tkr,kr->tr", self._traits, chances)[:, None]
        rooted = (centred * np.sqrt(chances * weights)).transpose(2, 0, 1)
        covariances, columns = rooted @ rooted.mT, x[:, self._column]
        information = np.empty((len(self.theta), len(self.theta)))
        for trait in np.unique(self._trait):
            own = self._trait == trait
            information[own] = columns[:, own].T @ (covariances[:, trait, self._trait] * columns)
        return information
