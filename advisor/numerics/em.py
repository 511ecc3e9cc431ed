"""Maximum likelihood for the multivariate normal with holes (Dempster, Laird and Rubin 1977; Scheffer 3.5.2)."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from advisor.numerics.arrays import Floats, location_and_scale
from advisor.numerics.conditional import Conditionals

MEMORY = 12  # EM steps that the acceleration looks back over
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
    step = _Step((values - center) / scale, ridge)
    # Row 0 holds the mean and the other rows the covariance.
    theta = np.vstack([np.zeros(len(center)), np.eye(len(center))])
    history: deque[tuple[Floats, Floats]] = deque(maxlen=MEMORY)
    count, converged = 0, False
    while not converged and count < most_iterations:
        check()
        count += 1
        image = step(theta)
        converged = bool(np.abs(image - theta).max() < tolerance)
        history.append((image, image - theta))
        theta = image if converged else _accelerate(history)
    _inverse(theta[1:])
    return NormalFit(center + scale * theta[0], theta[1:] * np.outer(scale, scale), count, converged)


class _Step:
    """One E step and one M step. Complete rows enter through their sums, which never change."""

    def __init__(self, values: Floats, ridge: float) -> None:
        incomplete = np.isnan(values).any(axis=1)
        complete = values[~incomplete]
        self._complete = len(complete), complete.sum(axis=0), complete.T @ complete
        self._observed = ~np.isnan(values[incomplete])
        self._values = np.nan_to_num(values[incomplete])
        self._conditionals = Conditionals(~self._observed)
        self._rows, self._ridge = len(values), ridge

    def __call__(self, theta: Floats) -> Floats:
        mean, (count, sums, products) = theta[0], self._complete
        filled, leftover = self._conditionals.expect((self._values - mean) * self._observed, _inverse(theta[1:]))
        shift = (filled.sum(axis=0) + sums - count * mean) / self._rows
        about_mean = products - np.outer(sums, mean) - np.outer(mean, sums) + count * np.outer(mean, mean)
        squares = filled.T @ filled + leftover + about_mean - self._rows * np.outer(shift, shift)
        covariance = ((squares + squares.T) / 2 + self._ridge * np.eye(len(mean))) / (self._rows + self._ridge)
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
