"""Residuals other than normal ones for stochastic regression (Scheffer 5.6.3)."""

import numpy as np

from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.drawing import Drawer, Turn
from advisor.numerics.arrays import Floats
from advisor.numerics.linear import LinearFit


class Student(Normal):
    """A t distribution with the residuals' variance and kurtosis: its excess kurtosis is 6 / (df - 4)."""

    name = "linear regression with t residuals"

    def noise(self, turn: Turn, fit: LinearFit, rng: np.random.Generator) -> Floats:
        df = 4 + 6 / max(float((self.residuals(self.fitted(turn, fit)) ** 4).mean()) - 3, 1e-6)
        return np.asarray(rng.standard_t(df, len(turn.recipients)) * np.sqrt((df - 2) / df))


class Borrowed(Normal):
    name = "linear regression with borrowed residuals"

    def noise(self, turn: Turn, fit: LinearFit, rng: np.random.Generator) -> Floats:
        return rng.choice(self.residuals(self.fitted(turn, fit)), len(turn.recipients))


RESIDUALS: dict[str, type[Drawer]] = {"normal": Normal, "t": Student, "borrowed": Borrowed}
