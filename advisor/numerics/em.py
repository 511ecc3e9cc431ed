"""Maximum likelihood for the multivariate normal with holes (Dempster, Laird and Rubin 1977; Scheffer 3.5.2)."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from advisor.numerics.arrays import Floats, location_and_scale
from advisor.numerics.conditional import Conditionals

MEMORY = 12  # EM steps that the acceleration looks back over
ROWS_AT_ONCE = 4000
SMALLEST_EIGENVALUE = 1e-9  # of the standardised covariance; below it the matrix counts as singular


@dataclass(frozen=True)
class NormalFit:
    mean: Floats
    covariance: Floats  # with divisor n
    iterations: int
    converged: bool

    def complete(self, values: Floats, rng: np.random.Generator | None = None) -> Floats:
        """The data with each hole replaced by its expected value given the rest of its row, or with `rng` a draw."""
        missing, scale = np.isnan(values), np.sqrt(np.diag(self.covariance))
        centred = np.where(missing, 0.0, (values - self.mean) / scale)
        conditionals, precision = Conditionals(missing), self.inverse_correlation()
        filled = conditionals.draw(centred, precision, rng) if rng else conditionals.expect(centred, precision)[0]
        return np.where(missing, self.mean + scale * filled, values)

    @cached_property
    def precision(self) -> Floats:
        scale = np.sqrt(np.diag(self.covariance))
        return np.asarray(self.inverse_correlation() / np.outer(scale, scale))

    def inverse_correlation(self) -> Floats:
        scale = np.sqrt(np.diag(self.covariance))
        return _inverse(self.covariance / np.outer(scale, scale))


def fit_normal(
    values: Floats,
    ridge: float = 0.0,
    tolerance: float = 1e-9,
    most_iterations: int = 1500,
    check: Callable[[], None] = lambda: None,
) -> NormalFit:
    """Raises LinAlgError when the estimate is singular.

    `ridge` adds that many imaginary rows in which the columns are uncorrelated. `check` is called at each step.
    """
    values = values[~np.isnan(values).all(axis=1)]
    center, scale = location_and_scale(values)
    values -= center
    values /= scale
    fit = NormalEM(values, ridge).fit(tolerance, most_iterations, check)
    return replace(fit, mean=center + scale * fit.mean, covariance=fit.covariance * np.outer(scale, scale))


class NormalEM:
    """Prepared once for standardised data, then fitted under any weights for the rows."""

    def __init__(self, values: Floats, ridge: float) -> None:
        self._all, self._ridge = values, ridge
        self._incomplete = np.isnan(values @ np.ones(values.shape[1]))
        self._values = np.ascontiguousarray(values[self._incomplete])
        self._observed = ~np.isnan(self._values)
        self._values[~self._observed] = 0.0
        self._conditionals = Conditionals(~self._observed)

    def fit(
        self,
        tolerance: float,
        most_iterations: int,
        check: Callable[[], None],
        weights: Floats | None = None,
        start: NormalFit | None = None,
    ) -> NormalFit:
        """`weights` have mean 1."""
        width = self._all.shape[1]
        complete = self._complete_sums(np.ones(len(self._all)) if weights is None else weights, check)
        # Row 0 holds the mean and the other rows the covariance.
        theta = np.vstack([start.mean, start.covariance] if start else [np.zeros(width), np.eye(width)])
        history: deque[tuple[Floats, Floats]] = deque(maxlen=MEMORY)
        count, converged, space = 0, False, np.empty_like(self._values)
        while not converged and count < most_iterations:
            check()
            count += 1
            image = self._step(theta, complete, None if weights is None else weights[self._incomplete], space)
            converged = bool(np.abs(image - theta).max() < tolerance)
            history.append((image, image - theta))
            theta = image if converged else _accelerate(history)
        _inverse(theta[1:])
        return NormalFit(theta[0], theta[1:], count, converged)

    def _complete_sums(self, weights: Floats, check: Callable[[], None]) -> tuple[float, Floats, Floats]:
        """Complete rows enter through their sums, which do not change from step to step."""
        rows, width = np.flatnonzero(~self._incomplete), self._all.shape[1]
        sums, products = np.zeros(width), np.zeros((width, width))
        for part in np.array_split(rows, 1 + len(rows) // ROWS_AT_ONCE):
            check()
            root = np.sqrt(weights[part])
            scaled = self._all[part] * root[:, None]
            sums, products = sums + root @ scaled, products + scaled.T @ scaled
        return float(weights[rows].sum()), sums, products

    def _step(
        self, theta: Floats, complete: tuple[float, Floats, Floats], weights: Floats | None, space: Floats
    ) -> Floats:
        """One E step and one M step, worked out in `space`."""
        mean, (count, sums, products), rows = theta[0], complete, len(self._all)
        centred = np.subtract(self._values, mean, out=space)
        centred *= self._observed
        filled, leftover = self._conditionals.expect(centred, _inverse(theta[1:]), weights)
        weighted = filled if weights is None else filled * weights[:, None]
        shift = (np.ones(len(filled)) @ weighted + sums - count * mean) / rows
        about_mean = products - np.outer(sums, mean) - np.outer(mean, sums) + count * np.outer(mean, mean)
        squares = weighted.T @ filled + leftover + about_mean - rows * np.outer(shift, shift)
        covariance = ((squares + squares.T) / 2 + self._ridge * np.eye(len(mean))) / (rows + self._ridge)
        return np.vstack([mean + shift, covariance])


def _accelerate(history: deque[tuple[Floats, Floats]]) -> Floats:
    """The mix of recent EM steps that leaves the least change (Anderson 1965), or the plain step if that is unsafe."""
    images, changes = (np.array([part.ravel() for part in parts]) for parts in zip(*history, strict=True))
    plain = history[-1][0]
    sizes = np.linalg.norm(changes, axis=1)
    if sizes[-1] > 2 * sizes.min():
        history.clear()
    if len(history) < 2:
        return plain
    weights = np.linalg.lstsq(np.diff(changes, axis=0).T, changes[-1], rcond=1e-10)[0]
    leap = (weights @ np.diff(images, axis=0)).reshape(plain.shape)
    # The leap may at most halve the smallest eigenvalue, which keeps it well away from singular matrices.
    floor = np.linalg.eigvalsh(plain[1:])[0] / 2
    trials = (plain - leap / 2**halvings for halvings in range(4))
    return next((trial for trial in trials if np.linalg.eigvalsh(trial[1:])[0] > floor), plain)


def _inverse(covariance: Floats) -> Floats:
    eigenvalues, vectors = np.linalg.eigh(covariance)
    if not eigenvalues[0] > SMALLEST_EIGENVALUE:
        raise np.linalg.LinAlgError("singular covariance")
    return np.asarray((vectors / eigenvalues) @ vectors.T)
