"""One chain of the sampler: each incomplete column in turn is drawn given the current values of the others.

The chain keeps the cross-products of its matrix. A column's regression needs them less the part from its own missing
rows, and filling the column changes only its own rows and columns of them, so nothing is ever rebuilt.
"""

from collections.abc import Sequence

import numpy as np

from advisor.methods.chained.drawing import Drawer, Equation, Turn
from advisor.methods.encoding import Encoded
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.linear import factored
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
        self._encoded, self._rng, self._monitor = encoded, rng, monitor
        self._values = dict(encoded.values)
        # The first sweep leaves out columns that are not filled yet. Starting them from random values instead would
        # trap two closely related columns at those values wherever both are missing.
        self._ready = np.ones(self.matrix.shape[1], dtype=bool)
        for equation in equations:
            self._ready[equation.block.slot] = False
        self._in_terms = {name for used in encoded.terms.values() for name in used}
        self._passive = [
            encoded.blocks[term].slot.start for term, used in encoded.terms.items() if self.predictors.keys() & used
        ]
        self._ready[self._passive] = False
        self._tracking = bool(self._passive) or any(equation.reads_values for equation in equations)

    def sweep(self) -> None:
        first = not self.fills
        for drawer in self.drawers:
            self._monitor.check()
            self._update(drawer, first)

    def moments(self) -> Floats:
        """The cross-products of the recomputed terms with everything else, which settle only when the chain has."""
        return self._products[self._passive].ravel()

    def turn(self, equation: Equation, predictors: Rows) -> tuple[Turn, Floats]:
        """What a column's model needs, with redundant predictors dropped, and its unobserved rows of the matrix."""
        unobserved = self.matrix.take(equation.unobserved_rows, axis=0)
        products = self._products - unobserved.T @ unobserved
        predictors, factor = factored(products, predictors)
        recipients = unobserved[: len(equation.column.missing_rows)]
        return Turn(self.matrix, recipients, products, predictors, factor, self._values), unobserved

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
        self._values[name] = equation.column.filled(self.fills[name]) if self._tracking else self._values[name]
        if name in self._in_terms:
            self._recompute_terms(name, equation.column.missing_rows)

    def _recompute_terms(self, name: str, rows: Rows) -> None:
        indices, entries = self._encoded.terms_of(name, {used: self._values[used][rows] for used in self._in_terms})
        before = self.matrix[rows]
        self.matrix[rows[:, None], indices] = np.nan_to_num(entries)
        after = self.matrix[rows]
        self._products[indices] += after[:, indices].T @ after - before[:, indices].T @ before
        self._products[:, indices] = self._products[indices].T
        unfilled = self.predictors.keys() - self.fills.keys()
        self._ready[indices] = [unfilled.isdisjoint(self._encoded.terms[self._encoded.owners[i]]) for i in indices]
