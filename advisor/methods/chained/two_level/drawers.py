"""Any column model, made to respect clusters (van Buuren 2018, sections 7.5 to 7.8).

A column that varies within clusters gets two more kinds of predictor: the cluster means of its predictors, and its own
random effects. A column that is fixed in each cluster is drawn once per cluster, from a table of cluster means.
"""

from dataclasses import dataclass, replace

import numpy as np

from advisor.methods.chained import column_models
from advisor.methods.chained.drawing import Drawer, Equation, Turn
from advisor.methods.chained.residual_draws import ResidualEquation
from advisor.methods.chained.two_level import effects
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.linear import factored
from advisor.numerics.nesting import Nesting


@dataclass(frozen=True, eq=False)
class NestedEquation(Equation):
    inner: Equation  # the model that draws the values; for a fixed column it has one row per cluster
    nesting: Nesting
    averaged: Rows  # the predictors whose cluster means predict too
    slopes: Rows  # the columns of the matrix on which the analysis gives its outcome a random slope
    is_outcome: bool
    burn_in: int

    @property
    def description(self) -> str:
        if len(self.inner.column.values) < len(self.column.values):
            return f"{self.inner.description}, once per cluster"
        sloped, averaged = self.is_outcome and len(self.slopes) > 0, len(self.averaged) > 0
        parts = ["random intercepts", *["random slopes"] * sloped, *["cluster means"] * averaged]
        return f"two-level {self.inner.description} ({', '.join(parts)})"

    @property
    def reads_values(self) -> bool:
        return self.inner.reads_values

    def means(self, matrix: Floats, columns: Rows) -> Floats:
        """Standardised, so that a logistic fit's ridge shrinks them no more than it does other predictors."""
        means = self.nesting.means(matrix[:, columns])
        means -= means.mean(axis=0)
        return np.asarray(means / np.maximum(np.sqrt((means**2).mean(axis=0)), 1e-3))


def turn_on(matrix: Floats, equation: Equation, predictors: Rows) -> Turn:
    """What a column model needs of a matrix other than the chain's own."""
    observed = matrix.take(equation.observed_rows, axis=0)
    products = observed.T @ observed
    return Turn(matrix, matrix[equation.column.missing_rows], products, *factored(products, predictors))


def effects_for(model: type[Drawer], equation: NestedEquation) -> effects.Effects:
    kind: type[effects.Effects] = effects.Linear
    if issubclass(model, column_models.Multinomial):
        kind = effects.Unordered if model is column_models.Multinomial else effects.Ordered
    return kind(equation.nesting, equation.burn_in)


class _Nested(Drawer):
    name = "two-level model"
    equation: NestedEquation

    def __init__(self, equation: NestedEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        self._inner = equation.inner.model(equation.inner, proper)


class WithinClusters(_Nested):
    def __init__(self, equation: NestedEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        self._effects = effects_for(equation.inner.model, equation)
        self._y: Floats | None = None

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        equation, matrix = self.equation, turn.matrix
        if self._y is None:
            self._y = as_outcome(self._effects, equation, matrix, equation.observed_rows, equation.observed)
        averaged = equation.averaged[np.isin(equation.averaged, turn.predictors)]
        means = equation.means(matrix, averaged)[equation.nesting.of_row]
        z = matrix[:, np.r_[0, equation.slopes] if equation.is_outcome else [0]]
        own = self._effects.draw(
            self._y, np.hstack([matrix[:, turn.predictors], means]), equation.observed_rows, z, rng
        )
        wider = np.hstack([matrix, own, means])
        predictors = np.concatenate([turn.predictors, np.arange(matrix.shape[1], wider.shape[1])])
        return self._inner.draw(turn_on(wider, equation.inner, predictors), rng)


def as_outcome(
    sampler: effects.Effects, equation: NestedEquation, matrix: Floats, rows: Rows, values: Floats
) -> Floats:
    """A column as its effects' sampler takes it. Many labels become the score on which clusters differ most."""
    if not isinstance(sampler, effects.Linear):
        return values
    inner = equation.inner
    own = inner.scaled[:, None] if isinstance(inner, ResidualEquation) else matrix[rows, equation.block.slot]
    if own.shape[1] > 1:
        own = own - own.mean(axis=0)
        own = own @ np.linalg.svd(Nesting.of(equation.nesting.of_row[rows]).sums(own), full_matrices=False)[2][:1].T
    return np.asarray((own[:, 0] - own.mean()) / (own.std() or 1.0))


class PerCluster(_Nested):
    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        equation, inner = self.equation, self.equation.inner
        fill = None
        if len(inner.column.missing_rows):
            matrix = np.ones((len(equation.nesting), turn.matrix.shape[1]))
            matrix[:, turn.predictors[1:]] = equation.means(turn.matrix, turn.predictors[1:])
            matrix[inner.observed_rows, equation.block.slot] = equation.block.encode(inner.observed)
            fill = self._inner.draw(turn_on(matrix, inner, turn.predictors), rng)
        return inner.column.filled(fill)[equation.nesting.of_row[equation.column.missing_rows]]


def by_matching(equation: NestedEquation) -> NestedEquation:
    inner = equation.inner
    return replace(
        equation, inner=Equation(inner.column, inner.block, column_models.Matching, inner.predictors, inner.donors)
    )
