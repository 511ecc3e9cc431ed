"""Imputing a covariate that has an interaction, a curve or a random slope, when rows come in clusters.

The factors are those of chained/compatible.py, each made two-level (Goldstein, Carpenter and Browne 2014).
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from advisor.methods.chained.compatible import BATCH_CELLS, CANDIDATES, IMPOSSIBLE, Compatible, CompatibleEquation
from advisor.methods.chained.covariate_models import COVARIATE_MODELS
from advisor.methods.chained.drawing import Turn
from advisor.methods.chained.two_level import effects
from advisor.methods.chained.two_level.drawers import (
    NestedEquation,
    PerCluster,
    WithinClusters,
    as_outcome,
    by_matching,
    effects_for,
)
from advisor.numerics.arrays import Floats, Rows, draw_by_scores, location_and_scale
from advisor.numerics.linear import without_redundant
from advisor.numerics.nesting import Nesting

OUTCOME_EFFECTS: dict[str, type[effects.Effects]] = {
    "linear": effects.Linear,
    "poisson": effects.Linear,
    "logistic": effects.Ordered,
    "ordinal": effects.Ordered,
    "multinomial": effects.Unordered,
}
PER_CLUSTER_FAMILIES = ("linear", "logistic", "ordinal")


class _TwoLevel(Compatible):
    def __init__(self, nested: NestedEquation, equation: CompatibleEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        self._nested = nested
        self._outcome_effects = OUTCOME_EFFECTS[equation.family](nested.nesting, nested.burn_in)

    def _draw_outcome_effects(self, turn: Turn, design: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The outcome as the sampler took it, and its effects as predictors."""
        y, family = self._outcome(turn), self.equation.family
        if family in ("linear", "poisson"):
            y = np.log(y + 0.5) if family == "poisson" else y
            center, scale = location_and_scale(y)
            y = (y - center) / scale
        z = turn.matrix[:, np.r_[0, self._nested.slopes]]
        return y, self._outcome_effects.draw(y, turn.matrix[:, design], self._analysed, z, rng)


class CompatibleWithin(_TwoLevel):
    """Each factor gets its own random effects as further predictors."""

    def __init__(self, equation: NestedEquation, proper: bool) -> None:
        assert isinstance(equation.inner, CompatibleEquation)
        super().__init__(equation, equation.inner, proper)
        self._plain = WithinClusters(by_matching(equation), proper)
        flat = next((m for m, own in COVARIATE_MODELS.items() if own is equation.inner.covariate_model), type(self))
        self._own_effects = effects_for(flat, equation)
        self._flat_others, self._flat_design = self._others, self._design

    def _redraw(self, turn: Turn, holes: Rows, rng: np.random.Generator) -> Floats:
        nested, matrix, rows = self._nested, turn.matrix, self._with_value
        means = nested.means(matrix, np.intersect1d(nested.averaged, self._flat_others))[nested.nesting.of_row]
        y = as_outcome(self._own_effects, nested, matrix, rows, turn.values[nested.column.name][rows])
        own = self._own_effects.draw(y, np.hstack([matrix[:, self._flat_others], means]), rows, matrix[:, :1], rng)
        outcome = self._draw_outcome_effects(turn, self._flat_design, rng)[1]
        wider = np.hstack([matrix, means, own, outcome])
        extra = np.arange(matrix.shape[1], wider.shape[1])
        self._others = np.concatenate([self._flat_others, extra[: -outcome.shape[1]]])
        self._design = np.concatenate([self._flat_design, extra[-outcome.shape[1] :]])
        return super()._redraw(replace(turn, matrix=wider), holes, rng)

    def _designs(self, matrix: Floats, values: Mapping[str, Floats], rows: Rows, candidates: Floats) -> Floats:
        """A cluster's own slope multiplies each candidate."""
        designs, nested, sampler = (
            super()._designs(matrix, values, rows, candidates),
            self._nested,
            self._outcome_effects,
        )
        if len(nested.slopes) and isinstance(sampler, effects.Linear) and sampler.effects is not None:
            z = designs[:, :, self._design.searchsorted(np.r_[0, nested.slopes])]
            designs[:, :, -1] = (z * sampler.effects[nested.nesting.of_row[rows]]).sum(axis=2)
        return designs


class CompatiblePerCluster(_TwoLevel):
    """A candidate is judged by all of its cluster's outcomes, with the cluster's effects integrated out.

    Holding the effects fixed would leave the chain where it started, since they make up for the current value.
    """

    def __init__(self, equation: NestedEquation, proper: bool) -> None:
        inner = equation.inner
        assert isinstance(inner, CompatibleEquation)
        super().__init__(equation, replace(inner, column=equation.column), proper)
        self._plain, self._column = PerCluster(by_matching(equation), proper), inner.column
        self._covariate_model = inner.covariate_model(inner, proper, CANDIDATES[True])
        self._inside[:] = True
        auxiliaries = inner.indices([block.name for block in self._outside if block.name not in inner.formula.outcomes])
        self._others, self._design = np.union1d(self._others, auxiliaries), np.union1d(self._design, auxiliaries)

    def _redraw(self, turn: Turn, holes: Rows, rng: np.random.Generator) -> Floats:
        nested, column, of_row = self._nested, self._column, self._nested.nesting.of_row
        values, unknown = column.values.copy(), column.missing_rows
        values[of_row[holes]] = turn.values[column.name][holes]
        valued = np.flatnonzero(~np.isnan(values))
        x = np.column_stack([np.ones(len(values)), nested.means(turn.matrix, self._others[1:])])[valued]
        x = without_redundant(x)
        candidates, scores = self._covariate_model.propose(x, values[valued], valued.searchsorted(unknown), rng)
        y, sampler = self._draw_outcome_effects(turn, self._design, rng)[0], self._outcome_effects
        assert isinstance(sampler, effects.Linear | effects.Ordered)
        places = np.flatnonzero(np.isin(of_row[self._analysed], unknown))
        rows = self._analysed[places]
        which = unknown.searchsorted(of_row[rows])
        nesting, z = Nesting.of(which), turn.matrix[rows[:, None], np.r_[0, nested.slopes]]
        size = max(BATCH_CELLS // max(len(rows) * len(self._design), 1), 1)
        for batch in (slice(start, start + size) for start in range(0, len(candidates) * bool(len(rows)), size)):
            designs = self._designs(turn.matrix, turn.values, rows, candidates[batch][:, which])
            impossible = ~np.isfinite(designs.sum(axis=2))
            designs[impossible] = 0.0
            fit = sampler.log_marginal(y[places], designs, z, nesting)
            scores[batch, np.unique(which)] += np.where(nesting.sums(impossible.T * 1.0).T > 0, IMPOSSIBLE, fit)
        scores = np.where(np.isfinite(candidates), scores, 2 * IMPOSSIBLE)
        values[unknown] = candidates[draw_by_scores(scores, rng), np.arange(len(unknown))]
        return values[of_row[holes]]
