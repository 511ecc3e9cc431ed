"""One chain of the sampler: each incomplete column in turn is drawn given the current values of the others.

The chain keeps the cross-products of its matrix. A column's regression needs them less the part from its own missing
rows, and filling the column changes only its own rows and columns of them, so nothing is ever rebuilt.
"""

from collections.abc import Sequence

import numpy as np

from advisor.methods.chained.column_models import Drawer, Equation, Turn
from advisor.methods.encoding import Encoded
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.linear import cholesky, independent
from advisor.specs.running import Monitor


class Chain:
    def __init__(
        self, encoded: Encoded, equations: Sequence[Equation], proper: bool, rng: np.random.Generator, monitor: Monitor
    ) -> None:
        self.matrix = encoded.matrix.copy()
        self.drawers = [equation.model(equation, proper) for equation in equations]
        self.fills: dict[str, Floats] = {}
        self.predictors = {equation.column.name: equation.predictors for equation in equations}
        self._products = self.matrix.T @ self.matrix
        self._rng, self._monitor = rng, monitor
        # The first sweep leaves out columns that are not filled yet. Starting them from random values instead would
        # trap two closely related columns at those values wherever both are missing.
        self._ready = np.ones(self.matrix.shape[1], dtype=bool)
        for equation in equations:
            self._ready[equation.block.slot] = False

    def sweep(self) -> None:
        first = not self.fills
        for drawer in self.drawers:
            self._monitor.check()
            self._update(drawer, first)

    def turn(self, equation: Equation, predictors: Rows) -> tuple[Turn, Floats]:
        """What a column's model needs, with redundant predictors dropped, and its unobserved rows of the matrix."""
        unobserved = self.matrix.take(equation.unobserved_rows, axis=0)
        products = self._products - unobserved.T @ unobserved
        while (factor := cholesky(among := products.take(predictors, axis=0).take(predictors, axis=1))) is None:
            predictors = predictors[independent(among)]
        recipients = unobserved[: len(equation.column.missing_rows)]
        return Turn(self.matrix, recipients, products, predictors, factor), unobserved

    def _update(self, drawer: Drawer, first: bool) -> None:
        equation = drawer.equation
        name, slot = equation.column.name, equation.block.slot
        predictors = self.predictors[name]
        turn, unobserved = self.turn(equation, predictors[self._ready[predictors]] if first else predictors)
        if not first:
            self.predictors[name] = turn.predictors
        self.fills[name] = drawer.draw(turn, self._rng)
        turn.recipients[:, slot] = self.matrix[equation.column.missing_rows, slot] = equation.block.encode(
            self.fills[name]
        )
        self._products[slot] = turn.products[slot] + unobserved[:, slot].T @ unobserved
        self._products[:, slot] = self._products[slot].T
        self._ready[slot] = True
