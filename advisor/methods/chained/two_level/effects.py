"""Each cluster's random effects on one column, drawn from their posterior and given back as further predictors.

Given its effects, a two-level model is an ordinary regression in which they are one more predictor. Drawing them, and
then drawing that regression, is a step of a Gibbs sampler for the whole model.
"""

from abc import ABC, abstractmethod

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.linear import cholesky, independent
from advisor.numerics.logit_effects import LogitEffects
from advisor.numerics.nesting import Nesting
from advisor.numerics.random_effects import Design, LinearEffects

STEPS = 2  # of the sampler in each sweep after the first


class Effects(ABC):
    """One chain's state. A cluster that has none of the rows learnt from gets a draw from the population."""

    def __init__(self, nesting: Nesting, burn_in: int) -> None:
        self.nesting, self._steps = nesting, burn_in
        self._subsets: dict[int, tuple[Rows, Rows, Nesting]] = {}

    def draw(self, y: Floats, x: Floats, rows: Rows, z: Floats, rng: np.random.Generator) -> Floats:
        """Predictors for every row. `y` is for `rows`, and `z` holds the intercept and what has a random slope."""
        columns = self._draw(y, x, rows, z, rng)
        self._steps = STEPS
        return columns

    @abstractmethod
    def _draw(self, y: Floats, x: Floats, rows: Rows, z: Floats, rng: np.random.Generator) -> Floats: ...

    def _part(self, key: int, x: Floats, rows: Rows) -> tuple[Rows, Nesting, Rows, Floats, Mask]:
        """The rows' clusters and nesting; the columns of use there, their entries, and which are cluster-level."""
        if key not in self._subsets or not np.array_equal(self._subsets[key][0], rows):
            seen, within = np.unique(self.nesting.of_row[rows], return_inverse=True)
            self._subsets[key] = rows, seen, Nesting(within)
        _, seen, nesting = self._subsets[key]
        part, kept = x.take(rows, axis=0), np.arange(x.shape[1])
        if cholesky(products := part.T @ part) is None:
            part = part[:, kept := independent(products)]
        return seen, nesting, kept, part, nesting.constant(part)


class Linear(Effects):
    effects: Floats | None = None  # (clusters, columns of z)

    def _draw(self, y: Floats, x: Floats, rows: Rows, z: Floats, rng: np.random.Generator) -> Floats:
        seen, nesting, self._kept, part, fixed = self._part(0, x, rows)
        if self.effects is None:
            self._sampler = LinearEffects(len(seen), z.shape[1] - 1, 1)
        design = Design.of(part, z[rows], nesting, part[nesting.first_rows][:, fixed])
        self._sampler.step(design, y[:, None], rng, self._steps)
        self.effects = self._sampler.fresh(len(self.nesting), rng)[:, :, 0]
        self.effects[seen] = self._sampler.effects[:, :, 0]
        self.effects /= np.sqrt(np.mean(self.effects**2))
        return np.asarray((z * self.effects[self.nesting.of_row]).sum(axis=1, keepdims=True))

    def log_marginal(self, y: Floats, designs: Floats, z: Floats, nesting: Nesting) -> Floats:
        """The likelihood of some clusters' outcomes under (candidates, rows, design), as (candidates, clusters)."""
        residuals = y - designs[:, :, self._kept] @ self._sampler.coefficients[:, 0]
        return self._sampler.log_marginal(residuals.T, z, nesting)


class Ordered(Effects):
    """For two categories, or several in order."""

    def __init__(self, nesting: Nesting, burn_in: int) -> None:
        super().__init__(nesting, burn_in)
        self._chains: dict[int, tuple[LogitEffects, Floats]] = {}

    def _draw(self, y: Floats, x: Floats, rows: Rows, z: Floats, rng: np.random.Generator) -> Floats:
        self._points, codes = np.unique(y, return_inverse=True)
        return self._stage(0, codes, x, rows, rng)[:, None]

    def _stage(self, key: int, codes: Rows, x: Floats, rows: Rows, rng: np.random.Generator) -> Floats:
        seen, nesting, self._kept, part, fixed = self._part(key, x, rows)
        sampler, effects = self._chains.get(key) or (LogitEffects(), np.zeros(len(self.nesting)))
        sampler.effects = effects[seen]
        sampler.step(codes, part, np.flatnonzero(fixed), nesting, rng, self._steps)
        effects = sampler.fresh(len(self.nesting), rng)
        effects[seen] = sampler.effects
        self._chains[key] = sampler, effects
        return np.asarray(effects[self.nesting.of_row] / sampler.spread)

    def log_marginal(self, y: Floats, designs: Floats, z: Floats, nesting: Nesting) -> Floats:
        sampler, count = self._chains[0][0], len(designs)
        stacked = Nesting((np.arange(count)[:, None] * len(nesting) + nesting.of_row).ravel())
        codes, linear = np.tile(self._points.searchsorted(y), count), sampler.linear(designs[:, :, self._kept])
        return sampler.log_marginal(codes, linear.ravel(), stacked).reshape(count, -1)


class Unordered(Ordered):
    """One effect for the commonest category against the rest, one for the next against what remains, and so on."""

    _order: Floats | None = None

    def _draw(self, y: Floats, x: Floats, rows: Rows, z: Floats, rng: np.random.Generator) -> Floats:
        if self._order is None:
            points, counts = np.unique(y, return_counts=True)
            self._order = points[np.argsort(-counts, kind="stable")]
        columns = []
        for key, point in enumerate(self._order[:-1]):
            columns.append(self._stage(key, (y == point).astype(np.intp), x, rows, rng))
            y, rows = y[y != point], rows[y != point]
        return np.column_stack(columns)
