"""Heckman's selection model by maximum likelihood, which statsmodels lacks.

The value is y = x'beta + sigma e, and it is seen when w'gamma + v > 0, where e and v are standard normal with
correlation rho. The parameters here are gamma, b = beta / sigma, tau = 1 / sigma and a = atanh(rho). With
u = tau y - x'b, a row that is seen adds log(tau phi(u) Phi(cosh(a) w'gamma + sinh(a) u)), and one that is not adds
log Phi(-w'gamma). At a fixed `a` that is concave, so a profile over `a` finds the highest of several peaks.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.linear import cholesky, solve

MOST_STEPS = 100
RIDGE = 1e-6  # keeps gamma finite for a group in which everyone answered, and moves nothing else
TOLERANCE = 1e-10  # the squared length of the step that is left, in standard errors


@dataclass(frozen=True)
class Peak:
    theta: Floats
    log_likelihood: float
    information: Floats  # over the parameters that were free

    @property
    def rho(self) -> float:
        return float(np.tanh(self.theta[-1]))


class Heckman:
    def __init__(self, y: Floats, x: Floats, w: Floats, seen: Mask, check: Callable[[], None] = lambda: None) -> None:
        self._outcome = np.column_stack([-x[seen], y[seen]])  # times (b, tau), this gives u
        self._seen, self._unseen, self._check = w[seen], w[~seen], check
        self._products = self._outcome.T @ self._outcome
        self._gamma, self._b = slice(0, w.shape[1]), slice(w.shape[1], -1)
        beta = np.linalg.lstsq(x[seen], y[seen])[0]
        sigma = np.std(y[seen] - x[seen] @ beta)
        self._start = np.concatenate([np.zeros(w.shape[1]), beta / sigma, [1 / sigma, 0.0]])

    def profile(self, rhos: Sequence[float]) -> dict[float, Peak]:
        """The best fit at each fixed correlation that has one. Each starts from its neighbour nearer to zero."""
        found: dict[float, Peak] = {}
        for rho in sorted(rhos, key=abs):
            start = found[min(found, key=lambda other: abs(other - rho))].theta if found else self._start
            if peak := self.climb(np.append(start[:-1], np.arctanh(rho)), fixed_rho=True):
                found[rho] = peak
        return dict(sorted(found.items()))

    def climb(self, theta: Floats, fixed_rho: bool = False) -> Peak | None:
        """Newton's method, with the step halved until it gains. None if it finds no peak."""
        free = len(theta) - fixed_rho
        for _ in range(MOST_STEPS):
            self._check()
            value, (gradient, information) = self.log_likelihood(theta), self._derivatives(theta)
            gradient, information = gradient[:free], information[:free, :free]
            factor = cholesky(information)
            if factor is not None and gradient @ solve(factor, gradient) < TOLERANCE:
                return Peak(theta, value, information)
            sizes, directions = np.linalg.eigh(information)
            step = np.pad(directions @ (directions.T @ gradient / np.abs(sizes).clip(1e-8)), (0, int(fixed_rho)))
            trials = (theta + step / 2**halving for halving in range(30))
            better = next((t for t in trials if self.log_likelihood(t) >= value - 1e-12 * abs(value)), None)
            if better is None:
                return None
            theta = better
        return None

    def log_likelihood(self, theta: Floats) -> float:
        if theta[-2] <= 0 or abs(theta[-1]) > 10:
            return -np.inf
        u, _, index = self._indices(theta)
        seen = len(u) * np.log(theta[-2] / np.sqrt(2 * np.pi)) - u @ u / 2 + special.log_ndtr(index).sum()
        gamma = theta[self._gamma]
        return float(seen + special.log_ndtr(-self._unseen @ gamma).sum() - RIDGE * gamma @ gamma / 2)

    def coefficients(self, peak: Peak) -> tuple[Floats, Floats]:
        """beta and, by the delta method, its covariance."""
        b, tau = peak.theta[self._b][:-1], peak.theta[-2]
        derivatives = np.zeros((len(b), len(peak.theta)))
        derivatives[:, self._b] = np.column_stack([np.eye(len(b)) / tau, -b / tau**2])
        derivatives = derivatives[:, : len(peak.information)]
        return b / tau, derivatives @ np.linalg.solve(peak.information, derivatives.T)

    def _indices(self, theta: Floats) -> tuple[Floats, Floats, Floats]:
        u, z = self._outcome @ theta[self._b], self._seen @ theta[self._gamma]
        return u, z, np.cosh(theta[-1]) * z + np.sinh(theta[-1]) * u

    def _derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """The gradient, and minus the Hessian."""
        (u, z, index), cosh, sinh = self._indices(theta), np.cosh(theta[-1]), np.sinh(theta[-1])
        slope, curvature = _log_ndtr_derivatives(index)
        along = np.column_stack([cosh * self._seen, sinh * self._outcome, sinh * z + cosh * u])
        gradient, information = slope @ along, along.T @ (curvature[:, None] * along)
        crossed = np.concatenate([sinh * (slope @ self._seen), cosh * (slope @ self._outcome)])
        information[-1, :-1] -= crossed
        information[:-1, -1] -= crossed
        information[-1, -1] -= slope @ index

        gradient[self._b] -= u @ self._outcome
        gradient[-2] += len(u) / theta[-2]
        information[self._b, self._b] += self._products
        information[-2, -2] += len(u) / theta[-2] ** 2

        slope, curvature = _log_ndtr_derivatives(-self._unseen @ theta[self._gamma])
        gradient[self._gamma] -= slope @ self._unseen + RIDGE * theta[self._gamma]
        information[self._gamma, self._gamma] += self._unseen.T @ (curvature[:, None] * self._unseen)
        information[self._gamma, self._gamma] += RIDGE * np.eye(self._gamma.stop)
        return gradient, information


def _log_ndtr_derivatives(index: Floats) -> tuple[Floats, Floats]:
    """The inverse Mills ratio, and minus its derivative."""
    mills = np.sqrt(2 / np.pi) / special.erfcx(-index / np.sqrt(2))
    return mills, mills * (mills + index)
