"""A prediction plus a residual, moved to the nearest observed value.

Matching gives a row at the edge the values of rows nearer the middle, which biases estimates when the holes lie to one
side. This does not, and it still yields values that occur. It needs residuals that are alike in every row.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.drawing import Equation, Turn
from advisor.numerics import box_cox
from advisor.numerics.arrays import Floats, nearest_place
from advisor.numerics.linear import LinearFit, independent

OUTLYING = 0.2  # standard deviations beyond the usual bound on the largest of so many normal values
_SCALES = {1.0: "", 0.5: " on the square-root scale", 0.0: " on the log scale"}


@dataclass(frozen=True, eq=False)
class ResidualEquation(Equation):
    power: float
    noise: Floats  # the residuals of a trial fit, with variance 1
    limits: tuple[float, float]  # of the draws, which are kept as drawn beyond the observed values

    @property
    def description(self) -> str:
        return f"{'spline' if self.curves else 'linear'} regression{_SCALES[self.power]} with {self.model.name}"

    @cached_property
    def unit(self) -> float:
        return box_cox.unit_of(self.observed) if self.power != 1 else 1.0

    @cached_property
    def scaled(self) -> Floats:
        if self.power == 1:
            return self.block.encode(self.observed)[:, 0]
        return np.asarray(special.boxcox(self.observed / self.unit, self.power))

    def unscaled(self, values: Floats) -> Floats:
        return self.block.decode(values) if self.power == 1 else self.unit * box_cox.inverse(values, self.power)

    def nearest_observed(self, values: Floats) -> Floats:
        points, values = self.column.tally[0], values.clip(*self.limits)
        nearest = points[nearest_place(points, values)]
        return np.where((values < points[0]) | (values > points[-1]), values, nearest)


class ResidualDraws(Normal):
    name = "drawn residuals"
    equation: ResidualEquation

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        equation = self.equation
        if equation.power == 1 and not equation.curves:
            fit, recipients = self.regress(turn), turn.recipients[:, turn.predictors]
        else:
            x, recipients = self.regressors(turn)
            fit = LinearFit.to(x, equation.scaled)
        coefficients, sigma = fit.draw(rng, self.proper)
        noise = equation.noise[rng.integers(len(equation.noise), size=len(recipients))]
        return equation.nearest_observed(equation.unscaled(recipients @ coefficients + sigma * noise))

    def design(self, turn: Turn) -> tuple[Floats, Floats]:
        """On a log scale an outlying predictor would give an enormous draw, so such a one enters by its rank."""
        x, recipients = super().design(turn)
        if self.equation.power == 1:
            return x, recipients
        both = np.vstack([x, recipients])
        for j in np.flatnonzero(np.abs(both).max(axis=0) > np.sqrt(2 * np.log(len(both))) + OUTLYING):
            _, which, counts = np.unique(both[:, j], return_inverse=True, return_counts=True)
            both[:, j] = special.ndtri((counts.cumsum() - counts / 2) / len(both))[which]
        return both[: len(x)], both[len(x) :]

    def regressors(self, turn: Turn) -> tuple[Floats, Floats]:
        x, recipients = self.curved_design(turn) if self.equation.curves else self.design(turn)
        kept = independent(x.T @ x)
        return x[:, kept], recipients[:, kept]
