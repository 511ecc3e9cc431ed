"""Logistic regression with a random intercept, by maximum likelihood with adaptive Gauss-Hermite quadrature.

    logit P(y = 1) = x'b + τ v,    v ~ N(0, 1) for each cluster

statsmodels has only Bayesian approximations to this model, whose errors are too small.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats
from advisor.numerics.logit_effects import EffectPosterior
from advisor.numerics.nesting import Nesting

NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(15)
MOST_STEPS = 60
LARGEST_SPREAD = 10.0  # beyond it nearly every cluster is all yes or all no


@dataclass(frozen=True)
class LogisticFit:
    coefficients: Floats
    covariance: Floats
    variance: float


def fit_logistic_mixed(y: Floats, x: Floats, nesting: Nesting, start: Floats) -> LogisticFit:
    """Newton's method. Raises LinAlgError if there is no maximum."""
    theta, step, best = np.r_[start, 0.7], np.zeros(len(start) + 1), -np.inf
    for _ in range(MOST_STEPS):
        value, score, information = _derivatives(y, x, nesting, theta + step)
        if not value > best - 1e-3:  # the quadrature itself is no more exact than this
            step = step / 2
            continue
        theta, best = theta + step, value
        sizes, axes = np.linalg.eigh(information)
        covariance = axes / np.abs(sizes) @ axes.T
        step = covariance @ score
        if abs(theta[-1]) > LARGEST_SPREAD:
            break
        if step @ score < 1e-9 and sizes[0] > 0:
            return LogisticFit(theta[:-1], covariance[:-1, :-1], float(theta[-1] ** 2))
        step = step / max(np.abs(step).max(), 1.0)
    raise np.linalg.LinAlgError("the likelihood has no maximum")


def _derivatives(y: Floats, x: Floats, nesting: Nesting, theta: Floats) -> tuple[float, Floats, Floats]:
    """The log-likelihood, its gradient, and the information by Louis's (1982) formula."""
    linear, spread, sign = x @ theta[:-1], np.copysign(max(abs(theta[-1]), 1e-8), theta[-1]), 2 * y - 1
    edges = np.array([np.where(y, np.inf, -linear), np.where(y, -linear, -np.inf)])
    modes, widths = EffectPosterior(edges, nesting, spread).peak(np.zeros(len(nesting)), 1e-8)
    nodes = (modes[:, None] + widths[:, None] * NODES) / spread
    at_rows = nodes[nesting.of_row]
    own = special.expit(sign[:, None] * (linear[:, None] + spread * at_rows))  # the chance of each row's own answer
    logs = nesting.sums(np.log(own + 1e-300)) + (NODES**2 - nodes**2) / 2 + np.log(WEIGHTS)
    totals = special.logsumexp(logs, axis=1)
    shares, residuals = np.exp(logs - totals[:, None]), sign[:, None] * (1 - own)
    scores = np.concatenate([nesting.products(x, residuals), (nesting.sums(residuals) * nodes)[:, None]], axis=1)
    mean = (scores * shares[:, None]).sum(axis=2)
    scatter = (scores - mean[:, :, None]) * np.sqrt(shares)[:, None]
    weights = own * (1 - own) * shares[nesting.of_row]
    cross = (weights * at_rows).sum(axis=1) @ x
    complete = np.block([[(x.T * weights.sum(axis=1)) @ x, cross[:, None]], [cross, (weights * at_rows**2).sum()]])
    value = float(totals.sum() + np.log(widths / abs(spread)).sum())
    return value, mean.sum(axis=0), complete - np.tensordot(scatter, scatter, ([0, 2], [0, 2]))
