"""Logistic regression conditional on the number of cases in each set (Breslow and Day 1980, ch. 7).

statsmodels has this model, but loops over the sets in Python and differentiates numerically, which is too slow for
many imputed copies. The score is the cases' total of x less its conditional mean, and the information its variance.
"""

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.newton import NewtonFit

FAINT_RIDGE = 1e-10  # keeps the steps finite under separation, which then shows as a huge standard error


class ConditionalLogit(NewtonFit):
    def __init__(self, case: Mask, set_of_row: Rows, predictors: int) -> None:
        """Every set must have a case and a control. Weights are ignored."""
        super().__init__(np.zeros(predictors), np.full(predictors, FAINT_RIDGE))
        self._case, order = case, np.argsort(set_of_row, kind="stable")
        sizes, cases = np.bincount(set_of_row), np.bincount(set_of_row[case], minlength=set_of_row.max() + 1)
        starts, shapes = np.cumsum(sizes) - sizes, sizes * (cases.max() + 1) + cases
        self._shapes: list[tuple[Rows, int]] = []  # the rows of sets that have the same size and number of cases
        for shape in np.unique(shapes[sizes > 0]):
            alike = np.flatnonzero(shapes == shape)
            self._shapes.append((order[starts[alike, None] + np.arange(sizes[alike[0]])], int(cases[alike[0]])))

    def covariance(self, x: Floats) -> Floats:
        return np.asarray(np.linalg.inv(self._information(x, np.empty(0)) + np.diag(self._penalty)))

    def _moments(self, theta: Floats, x: Floats) -> list[tuple[float, Floats, Floats]]:
        return [_one_case(x[rows], theta) if n == 1 else _several(x[rows], theta, n) for rows, n in self._shapes]

    def _likelihood(self, theta: Floats, x: Floats, weights: Floats) -> tuple[float, Floats]:
        total, moments = self._case @ x, self._moments(theta, x)
        return float(total @ theta) - sum(m[0] for m in moments), total - sum(m[1] for m in moments)

    def _information(self, x: Floats, weights: Floats) -> Floats:
        return np.asarray(sum(m[2] for m in self._moments(self.theta, x)))


def _one_case(x: Floats, theta: Floats) -> tuple[float, Floats, Floats]:
    """The log normaliser, and the mean and covariance of the case's x, summed over the sets. x is (sets, size, p)."""
    scores = x @ theta
    top = scores.max(axis=1, keepdims=True)
    odds = np.exp(scores - top)
    chances = odds / odds.sum(axis=1, keepdims=True)
    mean = chances[:, None, :] @ x
    spread = ((x - mean) * np.sqrt(chances)[:, :, None]).reshape(-1, len(theta))
    return float(top.sum() + np.log(odds.sum(axis=1)).sum()), mean.sum(axis=(0, 1)), spread.T @ spread


def _several(x: Floats, theta: Floats, cases: int) -> tuple[float, Floats, Floats]:
    """The same for the total of several cases, by adding one member at a time (Gail, Lubin and Rubinstein 1981).

    Entry k describes the ways of picking k of the members so far. Those either include the newest or do not, so it is
    a mixture of two earlier entries, and working with the mixture's weights cannot overflow.
    """
    sets, size, width = x.shape
    logs, mean = np.full((cases + 1, sets), -np.inf), np.zeros((cases + 1, sets, width))
    logs[0], covariance = 0.0, np.zeros((cases + 1, sets, width, width))
    for member in range(size):
        most = min(member + 1, cases)
        now, before = slice(1, most + 1), slice(0, most)
        picked = logs[before] + x[:, member] @ theta
        logs[now] = np.logaddexp(logs[now], picked)
        share, gap = np.exp(picked - logs[now])[..., None], mean[before] + x[:, member] - mean[now]
        between = ((1 - share) * gap)[..., None] * gap[..., None, :]
        covariance[now] += share[..., None] * (covariance[before] - covariance[now] + between)
        mean[now] += share * gap
    return float(logs[cases].sum()), mean[cases].sum(axis=0), covariance[cases].sum(axis=0)
