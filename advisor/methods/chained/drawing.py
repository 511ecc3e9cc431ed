"""What every column model is given, and the steps that they share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.linalg import eigh

from advisor.methods.encoding import Block
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.linear import LinearFit, independent, solve
from advisor.numerics.matching import match
from advisor.numerics.splines import curved_columns
from advisor.tables.column import Column


@dataclass(frozen=True, eq=False)
class Equation:
    """One incomplete column and how it is modelled. It does not change while the chains run."""

    column: Column
    block: Block
    model: "type[Drawer]"
    predictors: Rows  # columns of the matrix, the intercept first
    donors: int
    curves: tuple[int, ...] = field(default=(), kw_only=True)  # the predictors that were found to act in a curve

    @property
    def description(self) -> str:
        return self.model.name

    @property
    def reads_values(self) -> bool:
        """Whether its model needs the columns' own values, and not only the matrix."""
        return False

    @cached_property
    def observed_rows(self) -> Rows:
        return np.flatnonzero(self.column.known)

    @cached_property
    def observed(self) -> Floats:
        return self.column.values[self.observed_rows]

    @cached_property
    def unobserved_rows(self) -> Rows:
        """The rows to fill, then the others that have no value."""
        others = ~self.column.known
        others[self.column.missing_rows] = False
        return np.concatenate([self.column.missing_rows, np.flatnonzero(others)])


@dataclass(frozen=True)
class Turn:
    """The chain as one column sees it when its turn comes."""

    matrix: Floats
    recipients: Floats  # the rows of the matrix to fill
    products: Floats  # cross-products over the rows where the column is observed
    predictors: Rows
    factor: Floats  # Cholesky factor of the predictors' part of `products`
    values: Mapping[str, Floats] = field(default_factory=dict)  # as filled so far, where the model's terms need them

    def spread_out(self, coefficients: Floats) -> Floats:
        """Coefficients for the whole matrix, which saves copying the predictors out of it."""
        full = np.zeros(self.matrix.shape[1])
        full[self.predictors] = coefficients
        return full


class Drawer(ABC):
    """Each chain has its own for each column."""

    name: ClassVar[str]

    def __init__(self, equation: Equation, proper: bool) -> None:
        """A `proper` model draws its parameters as well, as multiple imputation must."""
        self.equation, self.proper = equation, proper

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return True

    @abstractmethod
    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats: ...

    def design(self, turn: Turn) -> tuple[Floats, Floats]:
        """The predictors in the observed rows, and in the rows to fill."""
        observed = turn.matrix.take(self.equation.observed_rows, axis=0)
        return observed.take(turn.predictors, axis=1), turn.recipients[:, turn.predictors]

    def curved_design(self, turn: Turn) -> tuple[Floats, Floats]:
        """With splines for the predictors that need them, or for all. Their knots cover the rows to fill as well."""
        both = np.vstack(self.design(turn))
        bent = both[:, np.isin(turn.predictors, self.equation.curves or turn.predictors)]
        both = np.hstack([both, *(curved_columns(values, values) for values in bent.T)])
        return both[: len(self.equation.observed)], both[len(self.equation.observed) :]

    def matched(self, x: Floats, values: Floats, recipients: Floats, rng: np.random.Generator) -> Floats:
        """Predictive mean matching on a design of the model's own making."""
        kept = independent(x.T @ x)[: max(len(x) // 2, 1)]
        fit = LinearFit.to(x[:, kept], self.equation.block.encode(values)[:, 0])
        drawn = fit.draw(rng, self.proper)[0]
        scores = x[:, kept] @ fit.coefficients, recipients[:, kept] @ drawn
        return values[match(*scores, self.equation.donors, rng, self.proper)]

    def regress(self, turn: Turn) -> LinearFit:
        slot = self.equation.block.slot
        xy, yy = turn.products[turn.predictors, slot], turn.products[slot, slot]
        weights = np.ones(1) if len(yy) == 1 else _best_scores(turn, slot)
        return LinearFit.of(turn.factor, xy @ weights, float(weights @ yy @ weights), len(self.equation.observed))

    def fitted(self, turn: Turn, fit: LinearFit) -> Floats:
        """The predictions for the observed rows."""
        return np.asarray((turn.matrix @ turn.spread_out(fit.coefficients))[self.equation.observed_rows])

    def residuals(self, fitted: Floats, sigma: float = 1.0) -> Floats:
        """Of the observed rows, scaled to this standard deviation."""
        residuals = self.equation.block.encode(self.equation.observed)[:, 0] - fitted
        return np.asarray(residuals * (sigma / (residuals.std() or 1.0)))


def _best_scores(turn: Turn, slot: slice) -> Floats:
    """Scores for a column's categories that the predictors explain best: the first canonical variate."""
    xy, totals = turn.products[turn.predictors, slot], turn.products[0, slot]
    about_mean = np.outer(totals, totals) / turn.products[0, 0]
    explained, overall = xy.T @ solve(turn.factor, xy) - about_mean, turn.products[slot, slot] - about_mean
    return np.asarray(eigh(explained, overall)[1][:, -1] * np.sqrt(turn.products[0, 0]))
