"""The last factor of a compatible imputation: the columns outside the model, given those in it.

One multivariate normal regression serves most of them. That would mislead for a skewed number, whose extremes would
drag the covariate with them, and for a category that says much about it. So each number is put on the scale that fits
best, and the most telling categories get logistic models of their own.
"""

import numpy as np
from scipy import special

from advisor.methods.chained import outcome_models
from advisor.methods.chained.outcome_models import Likelihood
from advisor.methods.encoding import Block
from advisor.numerics.arrays import Floats
from advisor.numerics.density import best_power

MOST_LOGISTIC = 3  # each costs as much time as all the other auxiliary columns together
MOST_LEVELS = 6
TELLING = 0.01  # share of the covariate's remaining variance; below it the form of the model makes no difference


class Auxiliaries:
    def __init__(self, blocks: list[Block], matrix: Floats, known: Floats, others: Floats, own: Floats) -> None:
        """Settles the forms from the table as first filled. `known` is the model's columns: `others` and `own`."""
        self._blocks = blocks
        self._powers: dict[str, tuple[float, float, float]] = {}
        strengths = {}
        for block in blocks:
            part = matrix[:, block.slot]
            distinct = len(np.unique(part, axis=0))
            if distinct == 2 or (block.dummies is not None and 2 < distinct <= MOST_LEVELS):
                strengths[block.name] = 1 - _unexplained(np.hstack([others, part]), own) / _unexplained(others, own)
            elif block.dummies is None and distinct > 2 and (values := block.decode(part[:, 0]).round(9)).min() >= 0:
                shift = 0.0 if values.min() > 0 else values[values > 0].min() / 2
                if (power := best_power(known, values + shift)[0]) != 1:
                    self._powers[block.name] = power, shift, values.min()
        telling = sorted((name for name in strengths if strengths[name] > TELLING), key=lambda name: -strengths[name])
        self._logistic = telling[:MOST_LOGISTIC]

    def likelihoods(
        self, matrix: Floats, design: Floats, given: Floats, proper: bool, rng: np.random.Generator
    ) -> list[Likelihood]:
        found, rest = [], []
        for block in self._blocks:
            part = matrix[:, block.slot]
            if block.name in self._logistic:
                labels = part @ np.arange(1.0, part.shape[1] + 1)
                found.append(outcome_models.discrete("multinomial", design, given, labels, proper, rng))
                given = np.hstack([given, part])
            else:
                rest.append(self._rescaled(block, part))
            if block.flag is not None:
                rest.append(matrix[:, [block.flag]])
        return found + ([outcome_models.normal(design, given, np.hstack(rest), proper, rng)] if rest else [])

    def _rescaled(self, block: Block, part: Floats) -> Floats:
        if block.name not in self._powers:
            return part
        power, shift, lowest = self._powers[block.name]
        values = special.boxcox(np.maximum(block.decode(part), lowest) + shift, power)
        return np.asarray((values - values.mean()) / values.std())


def _unexplained(x: Floats, y: Floats) -> float:
    return float(((y - x @ np.linalg.lstsq(x, y)[0]) ** 2).sum()) + 1e-12
