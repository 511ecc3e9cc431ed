"""Sampling for the two-level cumulative logit model, which with two categories is logistic regression.

    logit P(y <= k) = cut_k - x'b - τ v,    v ~ N(0, 1) for each cluster

A step draws each v by Metropolis, redraws τ and the cluster-level coefficients given the clusters' whole intercepts,
and then refits everything with v as a predictor. Large clusters need the first kind of move and small ones the second
(Yu and Meng 2011). The fit's ridge gives τ a half-normal prior.
"""

import numpy as np

from advisor.numerics.arrays import Floats, Rows, bootstrap_weights
from advisor.numerics.categorical import ProportionalOdds
from advisor.numerics.nesting import Nesting
from advisor.numerics.newton import WEAK_RIDGE

TAILS = 8  # degrees of freedom of the proposal, whose tails must be heavier than the target's
MOST_STEPS = 30
LONGEST_STEP = 1.5  # on the logit scale; Newton's method overshoots where a cluster's answers are all alike


class LogitEffects:
    """One chain. Categories are numbered from 0 with every one present, and column 0 of `x` is the intercept."""

    def __init__(self) -> None:
        self.spread, self.effects = 1.0, np.empty(0)  # τ, and each cluster's τ v, which the caller starts at zero
        self._modes, self._width = np.empty(0), 0

    def step(self, y: Rows, x: Floats, levels: Rows, nesting: Nesting, rng: np.random.Generator, steps: int) -> None:
        """`levels` are the columns of `x` that do not vary within clusters, the intercept first."""
        self._nesting = nesting
        if len(self._modes) != len(nesting):
            self._modes = np.zeros(len(nesting))
        if self._width != x.shape[1]:
            self._fit, self._width = ProportionalOdds(y, x.shape[1] + 1), x.shape[1]
            self._refit(x, rng)
        self._fit.observe(y)
        cuts = self._fit.categories - 1
        level = x[nesting.first_rows][:, levels]
        ridge = np.r_[0.0, np.full(len(levels) - 1, WEAK_RIDGE)]
        for _ in range(steps):
            self._draw_effects(self.linear(x), rng)
            whole = self.effects + level[:, 1:] @ self._fit.theta[cuts + levels[1:] - 1]
            information = level.T @ level / self.spread**2 + np.diag(ridge)
            noise = np.linalg.cholesky(information) @ rng.standard_normal(len(levels))
            drawn = np.linalg.solve(information, level.T @ whole / self.spread**2 + noise)
            self._fit.theta[:cuts] -= drawn[0]
            self._fit.theta[cuts + levels[1:] - 1] = drawn[1:]
            self.effects = whole - level @ drawn
            spread = float(np.sqrt(self.effects @ self.effects / rng.chisquare(max(len(nesting) - 1, 1))))
            if rng.standard_exponential() > WEAK_RIDGE * (spread**2 - self.spread**2) / 2:
                self.spread = spread
            self._refit(x, rng)

    def _refit(self, x: Floats, rng: np.random.Generator) -> None:
        unit = self.effects / self.spread
        self._fit.theta[-1] = self.spread
        self._fit.fit(np.column_stack([x, unit[self._nesting.of_row]]), bootstrap_weights(len(x), rng))
        if unit.any():
            self.spread, self.effects = max(abs(float(self._fit.theta[-1])), 1e-4), unit * self._fit.theta[-1]

    def linear(self, x: Floats) -> Floats:
        return np.asarray(x[..., 1:] @ self._fit.theta[self._fit.categories - 1 : -1])

    def fresh(self, count: int, rng: np.random.Generator) -> Floats:
        """Effects for clusters of which nothing was observed."""
        return rng.normal(0, self.spread, count)

    @property
    def _cuts(self) -> Floats:
        return np.concatenate([[-np.inf], self._fit.theta[: self._fit.categories - 1], [np.inf]])

    def _posterior(self, y: Rows, linear: Floats, nesting: Nesting) -> "EffectPosterior":
        return EffectPosterior(np.array([self._cuts[y + 1], self._cuts[y]]) - linear, nesting, self.spread)

    def _draw_effects(self, linear: Floats, rng: np.random.Generator) -> None:
        posterior = self._posterior(self._fit.y, linear, self._nesting)
        self._modes, widths = posterior.peak(self._modes)
        proposed = self._modes + widths * rng.standard_t(TAILS, len(widths))
        new, old = (
            posterior.log_density(effects) + (TAILS + 1) / 2 * np.log1p(((effects - self._modes) / widths) ** 2 / TAILS)
            for effects in (proposed, self.effects)
        )
        # Before the first step the effects are all zero, which is no draw to hold on to.
        taken = (rng.standard_exponential(len(widths)) > old - new) | (self.effects == 0)
        self.effects = np.where(taken, proposed, self.effects)

    def log_marginal(self, y: Rows, linear: Floats, nesting: Nesting) -> Floats:
        """Each cluster's log-likelihood with its effect integrated out, by Laplace's approximation."""
        posterior = self._posterior(y, linear, nesting)
        modes, widths = posterior.peak(np.zeros(len(nesting)))
        return np.asarray(posterior.log_density(modes) + np.log(widths))


class EffectPosterior:
    """Of every cluster's effect. `edges` holds the logits above and below each row's own category."""

    def __init__(self, edges: Floats, nesting: Nesting, spread: float) -> None:
        self._edges, self._nesting, self._precision = edges, nesting, spread**-2

    def _cumulative(self, effects: Floats) -> Floats:
        return np.asarray(0.5 + 0.5 * np.tanh((self._edges - effects[self._nesting.of_row]) / 2))

    def log_density(self, effects: Floats) -> Floats:
        upper, lower = self._cumulative(effects)
        rows = np.log(np.maximum(upper - lower, 1e-100))
        return np.asarray(np.bincount(self._nesting.of_row, rows) - self._precision * effects**2 / 2)

    def peak(self, modes: Floats, tolerance: float = 0.5) -> tuple[Floats, Floats]:
        """The modes and standard deviations. The search stops at a squared step of `tolerance` variances."""
        longest, last = np.full(len(modes), LONGEST_STEP), np.zeros(len(modes))
        for _ in range(MOST_STEPS):
            upper, lower = self._cumulative(modes)
            information = np.bincount(self._nesting.of_row, upper * (1 - upper) + lower * (1 - lower)) + self._precision
            step = (np.bincount(self._nesting.of_row, upper + lower - 1) - self._precision * modes) / information
            longest[step * last < 0] /= 2
            modes, last = modes + step.clip(-longest, longest), step
            if (step**2 * information).max() < tolerance:
                break
        return modes, information**-0.5
