"""Residuals other than normal ones for stochastic regression (Scheffer 5.6.3)."""

from abc import abstractmethod

import numpy as np

from advisor.methods.chained.column_models import Drawer, Normal, Turn
from advisor.numerics.arrays import Floats


class _OwnResiduals(Normal):
    @abstractmethod
    def noise(self, residuals: Floats, count: int, rng: np.random.Generator) -> Floats:
        """Draws with variance 1, given the observed residuals scaled to that variance."""

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        fit, block = self.regress(turn), self.equation.block
        coefficients = turn.spread_out(fit.coefficients)
        residuals = (turn.matrix[:, block.slot.start] - turn.matrix @ coefficients)[self.equation.observed_rows]
        noise = self.noise(residuals / (residuals.std() or 1.0), len(turn.recipients), rng)
        return block.decode(turn.recipients @ coefficients + fit.sigma * noise)


class Student(_OwnResiduals):
    """A t distribution with the residuals' variance and kurtosis: its excess kurtosis is 6 / (df - 4)."""

    name = "linear regression with t residuals"

    def noise(self, residuals: Floats, count: int, rng: np.random.Generator) -> Floats:
        df = 4 + 6 / max(float((residuals**4).mean()) - 3, 1e-6)
        return np.asarray(rng.standard_t(df, count) * np.sqrt((df - 2) / df))


class Borrowed(_OwnResiduals):
    name = "linear regression with borrowed residuals"

    def noise(self, residuals: Floats, count: int, rng: np.random.Generator) -> Floats:
        return rng.choice(residuals, count)


RESIDUALS: dict[str, type[Drawer]] = {"normal": Normal, "t": Student, "borrowed": Borrowed}
