"""Log-linear models with two-way terms, fitted and sampled without their table (Scheffer 3.7.3 and chapter 8).

    log p(y) = constant + sum_j a_j(y_j) + sum_{j<k} f_j(y_j)' B_jk f_k(y_k)

The features f_j of a level are its dummies, or for linear-by-linear association its score. The constant is a sum over
the whole table, but it cancels from each column's distribution given the others, so those are all that is used.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from advisor.numerics.arrays import Floats, Rows, draw_by_scores
from advisor.numerics.choice import chances_of
from advisor.numerics.contingency import Categories, Location
from advisor.numerics.newton import INTERCEPT_RIDGE, WEAK_RIDGE, NewtonFit


def design_of(features: Sequence[Floats], codes: Rows) -> Floats:
    """`features` holds a (levels, features) matrix for each column."""
    return np.hstack([matrix[codes[:, j]] for j, matrix in enumerate(features)])


def association_count(features: Sequence[Floats]) -> int:
    widths = [matrix.shape[1] for matrix in features]
    return (sum(widths) ** 2 - sum(width**2 for width in widths)) // 2


class TwoWay(NewtonFit):
    """Maximises the pseudo-likelihood, the product of those conditional distributions (Besag 1975).

    The parameters are each column's a_j less its first entry, then the associations.
    """

    def __init__(
        self,
        data: Categories,
        features: Sequence[Floats],
        ridge: float = WEAK_RIDGE,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        self.data, self._features, self.codes, self._check = data, features, data.codes, check
        owner = np.repeat(np.arange(len(features)), [matrix.shape[1] for matrix in features])
        self._slots = [np.flatnonzero(owner == j) for j in range(len(features))]
        mains = np.concatenate([np.log(shares[1:] / shares[0]) for shares in data.shares])
        self._mains = np.split(np.arange(len(mains)), np.cumsum(np.array(data.levels) - 1)[:-1])
        self._free = owner[:, None] < owner
        self._place = np.zeros(self._free.shape, dtype=np.intp)  # of each entry of B among the parameters
        self._place[self._free] = len(mains) + np.arange(self._free.sum())
        self._place += self._place.T
        none = np.zeros(self._free.sum())
        super().__init__(np.r_[mains, none], np.r_[0 * mains + INTERCEPT_RIDGE, none + ridge])

    def associations(self, theta: Floats) -> Floats:
        """B, symmetric, with zeros within each column's own block."""
        return np.asarray(theta[self._place] * (self._free | self._free.T))

    def refit(self, codes: Rows, weights: Floats, tolerance: float) -> None:
        if self.data.cells < len(codes):  # rows in the same cell count as one, with their weights added
            totals = np.bincount(np.ravel_multi_index(tuple(codes.T), self.data.levels), weights)
            cells = np.flatnonzero(totals)
            codes, weights = np.transpose(np.unravel_index(cells, self.data.levels)), totals[cells].astype(np.float64)
        self.codes = codes
        self.fit(design_of(self._features, codes), weights, tolerance)

    def impute(self, codes: Rows, rng: np.random.Generator, location: Location | None = None) -> Rows:
        """One Gibbs sweep over the holes. `location` has coefficients for an intercept and the features."""
        codes, x, associations = codes.copy(), design_of(self._features, codes), self.associations(self.theta)
        for j, (features, slot) in enumerate(zip(self._features, self._slots, strict=True)):
            if not len(rows := np.flatnonzero(self.data.missing[:, j])):
                continue
            x[rows[:, None], slot] = 0.0
            scores = self._scores(self.theta, j, (x[rows] @ associations[:, slot]).T)
            if location:
                intercept, slopes = location.coefficients[0], location.coefficients[1:]
                shifts, rest = features @ slopes[slot], location.values[rows] - intercept - x[rows] @ slopes
                weighted = shifts @ location.precision
                scores += weighted @ rest.T - (weighted * shifts).sum(axis=1, keepdims=True) / 2
            codes[rows, j] = draw_by_scores(scores[: self.data.drawable[j]], rng)
            x[rows[:, None], slot] = features[codes[rows, j]]
        return codes

    def _scores(self, theta: Floats, j: int, pull: Floats) -> Floats:
        """log p(y_j | the rest) up to a constant, as (levels, rows)."""
        scores: Floats = self._features[j] @ pull if len(pull) > 1 else self._features[j] * pull
        scores[1:] += theta[self._mains[j], None]
        return scores

    def _chances(self, theta: Floats, x: Floats) -> list[Floats]:
        self._check()
        pull = self.associations(theta) @ x.T
        return [chances_of(self._scores(theta, j, pull[slot])) for j, slot in enumerate(self._slots)]

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        value, gradient, residuals, rows = 0.0, np.empty(len(theta)), x.T.copy(), np.arange(len(x))
        for j, chances in enumerate(self._chances(theta, x)):
            value += float(weights @ np.log(chances[self.codes[:, j], rows] + 1e-300))
            gradient[self._mains[j]] = (np.bincount(self.codes[:, j], weights, len(chances)) - chances @ weights)[1:]
            residuals[self._slots[j]] -= self._features[j].T @ chances
        by_entry = (residuals * weights) @ x
        gradient[self._place[self._free]] = (by_entry + by_entry.T)[self._free]
        return value, gradient

    def _information(self, x: Floats, weights: Floats) -> Floats:
        information = np.zeros((len(self.theta), len(self.theta)))
        for j, chances in enumerate(self._chances(self.theta, x)):
            mains, slot, weighted = self._mains[j], self._slots[j], chances * weights
            others = np.setdiff1d(np.arange(x.shape[1]), slot)
            rest, places = x[:, others], self._place[np.ix_(slot, others)]
            features = self._features[j].T
            means = features @ chances
            information[np.ix_(mains, mains)] = (np.diag(weighted.sum(axis=1)) - weighted @ chances.T)[1:, 1:]
            for place, feature, mean in zip(places, features, means, strict=True):
                information[np.ix_(mains, place)] = (weighted * (feature[:, None] - mean))[1:] @ rest
                information[np.ix_(place, mains)] = information[np.ix_(mains, place)].T
            for a, b in combinations_with_replacement(range(len(slot)), 2):
                self._check()
                covariance = (features[a] * features[b]) @ weighted - weights * means[a] * means[b]
                block = (rest.T * covariance) @ rest
                for first, second in {(a, b), (b, a)}:
                    information[np.ix_(places[first], places[second])] += block
        return information
