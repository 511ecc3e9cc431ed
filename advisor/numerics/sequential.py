"""A multivariate normal model of visits, written as a regression of each on the covariates and the earlier ones.

Under dropout the regressions have independent posteriors (Schafer 1997, section 6.5), so only the visits that were
missed before someone left need data augmentation.
"""

from dataclasses import dataclass

import numpy as np

from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.conditional import Conditionals
from advisor.numerics.linear import LinearFit, independent

AUGMENTATION_STEPS = 15  # the start fades by the share of information in the missed visits at each step


@dataclass(frozen=True)
class VisitRegressions:
    coefficients: Floats  # (covariates, visits), of each visit's mean
    carry: Floats  # row j: the slopes of visit j on how far each earlier one lay from its mean
    sigma: Floats  # of each visit given the earlier ones

    @property
    def precision(self) -> Floats:
        root = (np.eye(len(self.sigma)) - self.carry) / self.sigma[:, None]
        return np.asarray(root.T @ root)

    def continued(self, y: Floats, means: Floats, after: Mask, rng: np.random.Generator) -> Floats:
        """`y` with the cells in `after` drawn, visit by visit, around these means."""
        gaps = np.where(after, 0.0, y - means)
        for visit, rows in enumerate(after.T):
            gaps[rows, visit] = rng.normal(gaps[rows] @ self.carry[visit], self.sigma[visit])
        return np.where(after, means + gaps, y)


def draw_sequence(x: Floats, y: Floats, after: Mask, rng: np.random.Generator) -> tuple[VisitRegressions, Floats]:
    """Parameters from their posterior under MAR, and `y` with the missed visits drawn. `after` marks dropout."""
    missed = np.isnan(y) & ~after
    y = np.where(missed, np.nanmean(y, axis=0), y)
    rows = np.flatnonzero(missed.any(axis=1))
    if len(rows):
        unseen = (missed | after)[rows]
        conditionals = Conditionals(unseen)
        for _ in range(AUGMENTATION_STEPS):
            model = _draw(x, y, after, rng)
            means = x[rows] @ model.coefficients
            drawn = means + conditionals.draw(np.where(unseen, 0.0, y[rows] - means), model.precision, rng)
            y[rows] = np.where(missed[rows], drawn, y[rows])
    return _draw(x, y, after, rng), y


def _draw(x: Floats, y: Floats, after: Mask, rng: np.random.Generator) -> VisitRegressions:
    width, visits = x.shape[1], y.shape[1]
    slopes, sigma = np.zeros((visits, width + visits)), np.empty(visits)
    for visit in range(visits):
        present = ~after[:, visit]
        predictors = np.hstack([x[present], y[present, :visit]])
        kept = independent(predictors.T @ predictors)
        slopes[visit, kept], sigma[visit] = LinearFit.to(predictors[:, kept], y[present, visit]).draw(rng)
    carry = slopes[:, width:]
    coefficients = np.asarray(np.linalg.solve(np.eye(visits) - carry, slopes[:, :width]).T, np.float64)
    return VisitRegressions(coefficients, carry, np.maximum(sigma, 1e-6))
