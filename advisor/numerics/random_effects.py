"""Gibbs sampling for the multivariate linear mixed model (Schafer and Yucel 2002), with all clusters drawn at once.

    Y = X β + Z b + E,    rows of E ~ N(0, Σ),    each cluster's b ~ N(0, Ψ)

The outcomes are standardised, so the priors do not depend on units. β is flat. Ψ = S Ω S, with standard normal scales
S and Ω ~ inverse Wishart(d + 1, I), which makes each standard deviation half-t and each correlation uniform (Huang and
Wand 2013). Drawing S, and moving b against the cluster-level terms, keeps the chain quick for any size of Ψ.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.linear import solve
from advisor.numerics.multivariate import MultivariateFit
from advisor.numerics.nesting import Nesting

FLOOR = 1e-10  # a ridge per row that keeps Σ invertible


@dataclass(frozen=True, eq=False)
class Design:
    x: Floats  # no column may be redundant
    z: Floats  # the first column is the intercept
    nesting: Nesting
    factor: Floats  # Cholesky factor of x'x
    zx: Floats
    zz: Floats
    bases: Sequence[Floats]  # for each random term, what of the cluster-level predictors `x` lets it depend on

    @classmethod
    def of(cls, x: Floats, z: Floats, nesting: Nesting, level: Floats) -> "Design":
        """`level` has a row for each cluster, and holds cluster-level predictors that `x` spans."""
        factor = np.asarray(np.linalg.cholesky(x.T @ x), np.float64)
        bases = [orthonormal(level)]
        for slope in z.T[1:]:
            crossed = level[nesting.of_row] * slope[:, None]
            on_x, squares = x.T @ crossed, (crossed**2).sum(axis=0)
            bases.append(orthonormal(level[:, (on_x * solve(factor, on_x)).sum(axis=0) > (1 - 1e-9) * squares]))
        return cls(x, z, nesting, factor, nesting.products(z, x), nesting.products(z, z), bases)


def orthonormal(matrix: Floats) -> Floats:
    """Orthonormal columns that span those of `matrix`, which may be redundant."""
    left, sizes, _ = np.linalg.svd(matrix, full_matrices=False)
    return np.asarray(left[:, sizes > 1e-7 * sizes.max(initial=0)])


class LinearEffects:
    """One chain. The design and outcomes may change between calls, as other columns are filled."""

    def __init__(self, clusters: int, slopes: int, outcomes: int) -> None:
        width = (1 + slopes) * outcomes
        self.effects = np.zeros((clusters, 1 + slopes, outcomes))
        self.coefficients = np.empty((0, outcomes))
        self.precision = np.eye(outcomes)  # of a row's residuals
        self._scales, self._inner = np.full(width, 0.5), np.eye(width)  # S, and the inverse of Ω
        self._effect, self._outcome = np.divmod(np.arange(width), outcomes)

    @property
    def root(self) -> Floats:
        """A square root of Ψ."""
        return np.asarray(self._scales[:, None] * np.linalg.inv(np.linalg.cholesky(self._inner)).T)

    def fresh(self, count: int, rng: np.random.Generator) -> Floats:
        """Effects for clusters of which nothing was observed."""
        return (rng.standard_normal((count, len(self._scales))) @ self.root.T).reshape(count, *self.effects.shape[1:])

    def redraw(self, clusters: Rows, outcome: int, rng: np.random.Generator) -> None:
        """One outcome's effects given the others', in clusters where it was never observed.

        Drawn given its own fills instead, they would hardly move from one step to the next.
        """
        own, unit = self._outcome == outcome, self.effects[clusters].reshape(len(clusters), -1) / self._scales
        factor = np.asarray(np.linalg.cholesky(self._inner[own][:, own]), np.float64)
        pull = factor @ rng.standard_normal((len(factor), len(clusters))) - self._inner[own][:, ~own] @ unit[:, ~own].T
        self.effects[clusters, :, outcome] = solve(factor, pull).T * self._scales[own]

    def step(self, design: Design, y: Floats, rng: np.random.Generator, steps: int = 1) -> None:
        """Each step ends with β and Σ, and begins with them too, since the design may be new."""
        xy, yy, zy = design.x.T @ y, y.T @ y, design.nesting.products(design.z, y)
        self._draw_fixed(design, xy, yy, zy, rng)
        for _ in range(steps):
            unit = self._draw_unit_effects(design, zy, rng)
            self._recentre(unit, design.bases, rng)
            width = unit.shape[1]
            spread = np.linalg.inv(np.linalg.cholesky(unit.T @ unit + np.eye(width)))
            wishart = rng.standard_normal((len(unit) + width + 1, width)) @ spread
            self._inner = wishart.T @ wishart
            self._draw_scales(unit, design, xy, zy, rng)
            self.effects = (unit * self._scales).reshape(self.effects.shape)
            self._draw_fixed(design, xy, yy, zy, rng)

    def _draw_fixed(self, design: Design, xy: Floats, yy: Floats, zy: Floats, rng: np.random.Generator) -> None:
        (rows, width), outcomes = design.x.shape, len(yy)
        flat = self.effects.reshape(-1, outcomes)
        xy = xy - design.zx.reshape(-1, width).T @ flat
        half = flat.T @ (zy - design.zz @ self.effects / 2).reshape(-1, outcomes)
        coefficients = solve(design.factor, xy)
        squares = yy - half - half.T - coefficients.T @ xy + FLOOR * rows * np.eye(outcomes)
        fit = MultivariateFit(coefficients, squares, max(rows - width, outcomes + 1), design.factor)
        self.coefficients, self.precision = fit.draw(rng)

    def _draw_unit_effects(self, design: Design, zy: Floats, rng: np.random.Generator) -> Floats:
        """b over its scales, as (clusters, effects times outcomes)."""
        count, width = len(zy), len(self._scales)
        explained = (design.zx.reshape(-1, design.zx.shape[2]) @ self.coefficients).reshape(zy.shape)
        pull = ((zy - explained).reshape(-1, zy.shape[2]) @ self.precision).reshape(count, width) * self._scales
        per_row = self.precision[self._outcome][:, self._outcome] * np.outer(self._scales, self._scales)
        noise = rng.standard_normal((count, width))
        if design.z.shape[1] == 1:
            # The clusters' precisions differ only by their sizes, so one rotation makes them all diagonal.
            gains, axes, _ = lapack.dsygv(per_row, self._inner)
            precisions = 1 + design.zz[:, 0] * np.maximum(gains, 0)
            return np.asarray((pull @ axes / precisions + noise / np.sqrt(precisions)) @ axes.T)
        precisions = self._inner + design.zz[:, self._effect][:, :, self._effect] * per_row
        noise = np.linalg.cholesky(precisions) @ noise[:, :, None]
        return np.asarray(np.linalg.solve(precisions, pull[:, :, None] + noise)[:, :, 0])

    def _recentre(self, unit: Floats, bases: Sequence[Floats], rng: np.random.Generator) -> None:
        """Trade between the effects and the cluster-level terms, which leaves every fitted value as it is."""
        outcomes = len(self.precision)
        for effect, basis in enumerate(bases):
            own = slice(effect * outcomes, (effect + 1) * outcomes)
            factor = lapack.dpotrf(self._inner[own, own], lower=True)[0]
            pull = self._inner[own] @ (unit.T @ basis) + factor @ rng.standard_normal((outcomes, basis.shape[1]))
            unit[:, own] -= basis @ solve(factor, pull).T

    def _draw_scales(self, unit: Floats, design: Design, xy: Floats, zy: Floats, rng: np.random.Generator) -> None:
        """The scales are the coefficients of the unit effects, in a regression from which X is projected out."""
        effect, outcome, by_effect = self._effect, self._outcome, unit.reshape(self.effects.shape)
        slots = range(design.z.shape[1])
        with_x, with_y = (np.vstack([by_effect[:, k].T @ sums[:, k] for k in slots]) for sums in (design.zx, zy))
        among = np.vstack([by_effect[:, k].T @ (unit * design.zz[:, k, effect]) for k in slots])
        on_x = solve(design.factor, with_x.T).T
        information = (among - on_x @ with_x.T) * self.precision[outcome][:, outcome] + np.eye(len(effect))
        factor = np.asarray(np.linalg.cholesky(information), np.float64)
        pull = ((with_y - on_x @ xy) * self.precision[outcome]).sum(axis=1)
        self._scales = solve(factor, pull + factor @ rng.standard_normal(len(effect)))

    def log_marginal(self, residuals: Floats, z: Floats, nesting: Nesting) -> Floats:
        """One outcome's log-likelihood in each cluster with its effects integrated out, up to what `z` fixes.

        `residuals` is (rows, candidates), and the result (candidates, clusters).
        """
        precision = self.precision[0, 0]
        scaled = z @ self.root * np.sqrt(precision)
        pull = nesting.products(scaled, residuals)
        explained = pull * np.linalg.solve(np.eye(z.shape[1]) + nesting.products(scaled, scaled), pull)
        return np.asarray(precision * (explained.sum(axis=1) - nesting.sums(residuals**2)).T / 2)
