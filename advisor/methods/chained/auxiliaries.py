"""The last factor of a compatible imputation: what the columns outside the model add to it.

If they were normal and linear in the model's columns, their likelihood would tilt each candidate by

    exp( t' Γ v + t' K t ),    t = the covariate and its terms,    v = the rest of the row.

That form is kept, but Γ and K are fitted to how the covariate turned out in the rows that have it. Regressing the
auxiliaries on the filled table instead would let the fills bend to absorb any curve or uneven spread in them.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from scipy import special

from advisor.methods.encoding import Block
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights
from advisor.numerics.box_cox import ROUND_POWERS, best_power
from advisor.numerics.choice import ChoiceModel, chances_of
from advisor.numerics.linear import independent, without_redundant

MOST_TRAITS = 4  # with more, their products are too many to fit
SCREEN = 0.05  # an auxiliary column is used if it tells more about the covariate than chance would this often
ROWS_PER_PARAMETER = 4


class Auxiliaries:
    def __init__(self, blocks: Sequence[Block], matrix: Floats, known: Floats, ridge: float) -> None:
        """Each positive number is put on the scale on which the model's columns, `known`, explain it best."""
        self._blocks, self._ridge = blocks, ridge
        self._starts: dict[tuple[object, ...], Floats] = {}
        self._powers: dict[str, tuple[float, float, float]] = {}
        for block in (block for block in blocks if block.dummies is None):
            values = block.decode(matrix[:, block.slot.start]).round(9)
            if values.min() >= 0 and len(np.unique(values)) > 2:
                shift = 0.0 if values.min() > 0 else values[values > 0].min() / 2
                if (power := best_power(values + shift, known, ROUND_POWERS)) != 1:
                    self._powers[block.name] = power, shift, values.min()

    def tilt(
        self,
        matrix: Floats,
        given: Floats,
        traits: Floats,
        scores: Floats,
        picked: Rows,
        rng: np.random.Generator | None,
    ) -> Floats:
        """What to add to the holes' scores. The first rows are observed, and `picked` is their candidate.

        `traits` is (traits, candidates, rows). Without `rng` the parameters are not drawn.
        """
        seen, count = len(picked), len(traits)
        expected = np.einsum("tkr,kr->rt", traits[:, :, :seen], chances_of(scores[:, :seen]))
        room = seen // (ROWS_PER_PARAMETER * count) - given.shape[1]
        telling = self._telling(matrix, given[:seen], traits[:, picked, np.arange(seen)].T - expected, room)
        if not telling:
            return np.zeros(scores[:, seen:].shape)
        x = np.hstack([given, *telling.values()])
        x = x[:, independent(x[:seen].T @ x[:seen])]
        products = [traits[a] * traits[b] for a, b in combinations_with_replacement(range(count), 2)]
        traits = np.array([*traits, *products]) if count <= MOST_TRAITS else traits
        pairs = [(t, column) for t in range(len(traits)) for column in range(x.shape[1] if t < count else 1)]
        fit = ChoiceModel(scores[:, :seen], traits[:, :, :seen], picked, np.array(pairs).T, self._ridge)
        # Starting from the last fit to the same columns saves most of the steps.
        fit.theta = self._starts.get(key := (*telling, len(pairs)), fit.theta)
        fit.fit(x[:seen], bootstrap_weights(seen, rng) if rng else np.ones(seen), tolerance=0.01 * len(pairs))
        self._starts[key] = fit.theta
        return fit.tilt(traits[:, :, seen:], x[seen:])

    def _telling(self, matrix: Floats, given: Floats, surprises: Floats, room: int) -> dict[str, Floats]:
        """The auxiliaries that explain where the model's expectations fell short, by a score test, as room allows."""
        base = _basis(given)
        surprises = _basis(surprises - base @ (base.T @ surprises))
        found, parts = [], {}
        for block in self._blocks:
            part = self._rescaled(block, matrix)
            own = _basis(part[: len(base)] - base @ (base.T @ part[: len(base)]))
            statistic = (len(base) - base.shape[1]) * ((own.T @ surprises) ** 2).sum()
            if (p_value := special.chdtrc(own.shape[1] * surprises.shape[1], statistic)) < SCREEN and statistic:
                found.append((p_value, -statistic, block.name))
                parts[block.name] = part
        best = [name for *_, name in sorted(found)]
        fitting = int(np.cumsum([parts[name].shape[1] for name in best]).searchsorted(room, side="right"))
        return {name: part for name, part in parts.items() if name in best[: max(fitting, 1)]}

    def _rescaled(self, block: Block, matrix: Floats) -> Floats:
        part = matrix[:, block.indices]
        if block.name in self._powers:
            power, shift, lowest = self._powers[block.name]
            values = special.boxcox(np.maximum(block.decode(part[:, 0]), lowest) + shift, power)
            part[:, 0] = (values - values.mean()) / (values.std() or 1.0)
        return part


def _basis(x: Floats) -> Floats:
    """Orthonormal columns that span those of `x`."""
    return np.asarray(np.linalg.qr(without_redundant(x))[0])
