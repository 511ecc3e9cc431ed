"""The likelihood of Diggle and Kenward (1994): normal visits, and a logistic chance of leaving before each.

That chance depends on the previous value and on the current one. A leaver's current value was not seen, so it is
integrated out over its normal distribution given their earlier visits, by Gauss-Hermite quadrature.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from advisor.numerics.arrays import Floats, Mask, Rows, distinct_rows
from advisor.numerics.differences import hessian

NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(40)
STRONGEST = 6.0  # log odds of leaving per unit of the current value; beyond it, leaving is all but a cut-off
SETTLED = 1e-4  # the largest slope of the mean log-likelihood at a maximum


@dataclass(frozen=True)
class _Pattern:
    """People who were seen at the same visits and left at the same one, or stayed."""

    visits: Rows  # those seen, then the one at which they left
    x: Floats  # (people, visits, predictors)
    y: Floats  # (people, visits seen)
    leaving: Floats | None  # their predictors of leaving, apart from the current value


class DropoutLikelihood:
    """The parameters: the mean's coefficients, the covariance's Cholesky factor with its diagonal logged, and the
    coefficients of leaving, which end with those of the previous and the current value.
    """

    def __init__(self, x: Floats, y: Floats, left: Mask, groups: Floats) -> None:
        """`y` and `left` are (people, visits); `left` marks the visit before which a person left, having been seen."""
        seen, size = ~np.isnan(y), y.shape[1]
        latest = np.maximum.accumulate(np.where(seen, np.arange(size), -1), axis=1)
        before = np.hstack([np.full((len(y), 1), -1), latest[:, :-1]])
        risky = np.flatnonzero(left.any(axis=0))  # at other visits the chance of leaving is estimated as zero

        def predictors(who: Rows, when: Rows) -> Floats:
            return np.column_stack([when[:, None] == risky, groups[who], y[who, before[who, when]]])

        who, when = np.nonzero(seen & (before >= 0) & left.any(axis=0))
        self._staying = np.column_stack([predictors(who, when), y[who, when]])
        self._patterns = []
        kinds, which, _ = distinct_rows(np.hstack([seen, left]))
        for number, kind in enumerate(kinds):
            people, visits = np.flatnonzero(which == number), np.flatnonzero(kind) % size
            leaving = predictors(people, np.full(len(people), visits[-1])) if kind[size:].any() else None
            self._patterns.append(_Pattern(visits, x[people][:, visits], y[people][:, kind[:size]], leaving))
        self._people, self._size, self._lower = len(y), size, np.tril_indices(size)
        self._cuts = [x.shape[2], x.shape[2] + len(self._lower[0])]
        self._odds = np.log(left.sum(axis=0) / np.maximum(seen.sum(axis=0), 1) + 1e-9)[risky]

    def start(self, coefficients: Floats, sigma: Floats) -> Floats:
        factor = np.linalg.cholesky(sigma)
        np.fill_diagonal(factor, np.log(factor.diagonal()))
        slopes = np.zeros(self._staying.shape[1] - len(self._odds))
        return np.concatenate([coefficients, factor[self._lower], self._odds, slopes])

    def __call__(self, theta: Floats) -> tuple[float, Floats]:
        """The log-likelihood, less a constant, and its gradient."""
        beta, packed, psi = np.split(theta, self._cuts)
        factor = np.zeros((self._size, self._size))
        factor[self._lower] = packed
        np.fill_diagonal(factor, np.exp(factor.diagonal()))
        sigma, scores = factor @ factor.T, self._staying @ psi
        value, by_psi = -np.logaddexp(0, scores).sum(), -special.expit(scores) @ self._staying
        by_beta, by_sigma = np.zeros(len(beta)), np.zeros_like(sigma)
        for pattern in self._patterns:
            cells, count = np.ix_(pattern.visits, pattern.visits), pattern.y.shape[1]
            own, means = sigma[cells], pattern.x @ beta
            inverse, residuals = np.linalg.inv(own[:count, :count]), pattern.y - means[:, :count]
            by_mean, by_own = np.zeros(means.shape), np.zeros(own.shape)
            by_mean[:, :count] = pulls = residuals @ inverse
            value += 0.5 * (len(means) * np.linalg.slogdet(inverse)[1] - np.vdot(pulls, residuals))
            by_own[:count, :count] = 0.5 * (pulls.T @ pulls - len(means) * inverse)
            if pattern.leaving is not None:
                contrast = np.append(-inverse @ own[:count, count], 1.0)  # the unseen value less its prediction
                spread = np.sqrt(contrast @ own @ contrast)
                current = (means[:, count] - residuals @ contrast[:count])[:, None] + spread * NODES
                chances = special.expit((pattern.leaving @ psi[:-1])[:, None] + psi[-1] * current)
                total = chances @ WEIGHTS
                slopes = chances * (1 - chances) * WEIGHTS / total[:, None]
                each = slopes.sum(axis=1)
                value += np.log(total / WEIGHTS.sum()).sum()
                by_psi += np.append(each @ pattern.leaving, np.vdot(slopes, current))
                by_own[:, :count] += psi[-1] * np.outer(contrast, each @ pulls)
                by_own += psi[-1] * (slopes @ NODES).sum() / (2 * spread) * np.outer(contrast, contrast)
                by_mean += psi[-1] * np.outer(each, contrast)
            by_beta += by_mean.ravel() @ pattern.x.reshape(-1, len(beta))
            by_sigma[cells] += by_own
        by_factor = (by_sigma + by_sigma.T) @ factor
        by_factor[np.diag_indices(self._size)] *= factor.diagonal()
        return float(value), np.concatenate([by_beta, by_factor[self._lower], by_psi])

    def maximise(self, start: Floats, free: bool, check: Callable[[], None]) -> tuple[Floats, float] | None:
        """The maximum and its value, or None if none was reached. Unless `free`, the last parameter stays as it is."""
        moving = np.arange(len(start)) < len(start) - (not free)

        def loss(theta: Floats) -> tuple[float, Floats]:
            check()
            try:
                value, gradient = self(theta)
            except np.linalg.LinAlgError:
                value, gradient = np.nan, theta
            if not (np.isfinite(value) and np.isfinite(gradient).all()):
                return np.inf, np.zeros(len(theta))
            return -value / self._people, -gradient * moving / self._people

        with np.errstate(all="ignore"):
            options = {"gtol": 1e-6 if free else SETTLED / 2, "ftol": 0, "maxiter": 1000, "maxcor": 30}
            bounds = [(None, None)] * (len(start) - 1) + [(-STRONGEST, STRONGEST)]
            found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
        slopes = found.jac[:-1] if abs(found.x[-1]) == STRONGEST else found.jac
        settled = np.isfinite(found.fun) and np.abs(slopes).max() < SETTLED
        return (found.x, -found.fun * self._people) if settled else None

    def information(self, theta: Floats) -> Floats:
        return -hessian(lambda at: self(at)[1], theta)
