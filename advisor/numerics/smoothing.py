"""The Kalman smoother's results for a series with gaps, from one banded Cholesky factor (Chan and Jeliazkov 2009).

The series is a regression, plus hidden parts that each follow their own past, plus noise. Every variance is a multiple
of one scale, which is estimated along with the coefficients. statsmodels gives the same figures by stepping through
time, which is too slow for trying many models on many hidden stretches.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy.linalg import lapack

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.linear import cholesky, independent, solve

_WINDOW_CELLS = 2_000_000  # how much of the inverse is held at once


@dataclass(frozen=True)
class Part:
    """An autoregression, summed `differences` times from zero. The regression must supply its starting values."""

    variance: float = 1.0
    partials: tuple[float, ...] = ()  # partial autocorrelations
    differences: tuple[int, ...] = ()  # the lag of each
    lag: int = 1  # of the autoregression; a seasonal one has a single partial

    @cached_property
    def rows(self) -> Floats:
        """The first rows of the matrix that turns the part into unit shocks. Later rows repeat the last."""
        partials = np.zeros(self.lag * len(self.partials))
        partials[self.lag - 1 :: self.lag] = self.partials
        size = 3 * (len(partials) + sum(self.differences)) + 1
        rows, spare = np.zeros((size, size)), np.append(np.cumprod((1 - partials**2)[::-1])[::-1], 1.0)
        for order, polynomial in enumerate(polynomials(partials)):  # each early value given those before it
            later = np.arange(order, size if order == len(partials) else order + 1)[:, None]
            rows[later, later - np.arange(order + 1)] = polynomial * np.sqrt(spare[order] / self.variance)
        for lag in self.differences:
            rows[:, :-lag] -= rows[:, lag:].copy()
        return rows

    @property
    def reach(self) -> int:
        return len(self.rows) // 3

    def band(self, length: int) -> Floats:
        """The diagonals of the precision matrix, which change only near its two ends."""
        size, reach = min(len(self.rows), length), self.reach
        precision = self.rows[:size, :size].T @ self.rows[:size, :size]
        short = np.zeros((reach + 1, size))
        for lag in range(min(reach + 1, size)):
            short[lag, : size - lag] = precision.diagonal(-lag)
        repeats = np.ones(size, dtype=np.intp)
        repeats[min(2 * reach, size - 1)] += length - size
        return short.repeat(repeats, axis=1)

    def shocks(self, values: Floats) -> Floats:
        size = min(len(self.rows), len(values))
        shocks, weights = np.zeros(values.shape), self.rows[-1, ::-1]
        shocks[:size] = self.rows[:size, :size] @ values[:size]
        for lag in weights.nonzero()[0] if size < len(values) else ():
            shocks[size:] += weights[lag] * values[size - lag : len(values) - lag]
        return shocks


def polynomials(partials: Floats) -> list[Floats]:
    """The lag polynomial of each order, by the Durbin-Levinson recursion."""
    found = [np.ones(1)]
    for partial in partials:
        longer = np.append(found[-1], 0.0)
        found.append(longer - partial * longer[::-1])
    return found


@dataclass(frozen=True)
class Process:
    parts: tuple[Part, ...]
    noise: float
    average: tuple[float, ...] = (1.0,)  # the series holds this moving average of the parts, the present first


class Smoother:
    """A process and the places at which it is observed. The parts are interleaved in time, which keeps a band."""

    def __init__(self, process: Process, known: Mask) -> None:
        self.process, self.known, self.gaps = process, known, np.flatnonzero(~known)
        self._count, self._weights = len(process.parts), known / process.noise
        count, length = self._count, len(known) + len(process.average) - 1
        self._loading = np.repeat(process.average[::-1], count)
        self._loads = [(offset, load) for offset, load in enumerate(self._loading.tolist()) if load]
        depth = max(count * max(part.reach for part in process.parts) + 1, len(self._loading))
        self._band, self._half_log_prior = np.zeros((depth, count * length)), 0.0
        for position, part in enumerate(process.parts):
            self._band[: count * part.reach + 1 : count, position::count] = part.band(length)
            logs = np.log(part.rows.diagonal()[:length])
            self._half_log_prior += logs.sum() + (length - len(logs)) * logs[-1]
        for (first, load), (second, other) in combinations_with_replacement(self._loads, 2):
            self._band[second - first, self._along(first)] += load * other * self._weights
        self._factor = _factored(self._band)

    def _along(self, offset: int) -> slice:
        return slice(offset, offset + self._count * len(self.known), self._count)

    def _signal(self, states: Floats) -> Floats:
        return np.asarray(sum(load * states[self._along(offset)] for offset, load in self._loads))

    def regress(self, y: Floats, x: Floats) -> "Fit":
        """Generalised least squares. Columns that the earlier ones determine, where `y` is known, are left out."""
        seen = x[self.known]
        used = np.arange(x.shape[1]) if cholesky(products := seen.T @ seen) is not None else independent(products)
        return Fit(used, *self.whiten(np.column_stack([x[:, used], np.where(self.known, y, 0.0)])), self)

    def whiten(self, data: Floats) -> tuple[Floats, Floats]:
        """The columns' generalised cross-products, and what the hidden parts leave of each in the gaps."""
        weighted, right = data * self._weights[:, None], np.zeros((self._band.shape[1], data.shape[1]), order="F")
        for offset, load in self._loads:
            right[self._along(offset)] += load * weighted
        states = lapack.dpbtrs(self._factor, right, lower=1, overwrite_b=1)[0]
        left = data - self._signal(states)
        # Summed as squares: the shorter formula subtracts huge numbers when there is little noise.
        products = left.T @ (left * self._weights[:, None])
        for position, part in enumerate(self.process.parts):
            shocks = part.shocks(states[position :: self._count])
            products += shocks.T @ shocks
        return products, left[self.gaps]

    @cached_property
    def log_determinant(self) -> float:
        """Of the covariance of the observed values."""
        noise = (len(self.known) - len(self.gaps)) * np.log(self.process.noise)
        return float(2 * (np.log(self._factor[0]).sum() - self._half_log_prior) + noise)

    def deviations(self, rng: np.random.Generator) -> Floats:
        """A joint draw of the gaps about their means, noise included, at unit scale."""
        shocks = rng.standard_normal((self._band.shape[1], 1))
        states = lapack.dtbtrs(self._factor, shocks, uplo="L", trans="T")[0][:, 0]
        noise = np.sqrt(self.process.noise) * rng.standard_normal(len(self.gaps))
        return np.asarray(self._signal(states)[self.gaps] + noise)

    @cached_property
    def variances(self) -> Floats:
        """Of each gap, at unit scale. A window's precision is that from the past, plus the future, less its own."""
        depth, size = self._band.shape
        depth, mirrored = min(depth, size), np.zeros_like(self._band)
        for lag in range(depth):
            mirrored[lag, : size - lag] = self._band[lag, : size - lag][::-1]
        backward, found = _factored(mirrored), []
        for gaps in np.array_split(self.gaps, len(self.gaps) * depth**2 // _WINDOW_CELLS + 1):
            starts = np.minimum(gaps * self._count, size - depth)
            past, own = _windows(self._factor, starts, depth), _windows(self._band, starts, depth)
            future = _windows(backward, size - depth - starts, depth)[:, ::-1]
            precision = past @ past.mT + future @ future.mT - own - np.tril(own, -1).mT
            loading, places = np.zeros((len(gaps), depth)), (gaps * self._count - starts)[:, None]
            loading[np.arange(len(gaps))[:, None], places + np.arange(len(self._loading))] = self._loading
            found.append((loading * np.linalg.solve(precision, loading[..., None])[..., 0]).sum(axis=1))
        return np.asarray(np.concatenate(found).clip(0) + self.process.noise)


def _factored(band: Floats) -> Floats:
    factor, failed = lapack.dpbtrf(band, lower=1)
    if failed:
        raise np.linalg.LinAlgError("the precision matrix is not positive definite")
    return np.asarray(factor)


def _windows(band: Floats, starts: Rows, depth: int) -> Floats:
    """The lower triangle of the square block at each start."""
    row, column = np.tril_indices(depth)
    blocks = np.zeros((len(starts), depth, depth))
    blocks[:, row, column] = band[row - column, starts[:, None] + column]
    return blocks


class Fit:
    """The coefficients and the scale, and through them the gaps."""

    def __init__(self, used: Rows, products: Floats, left: Floats, smoother: Smoother) -> None:
        self.used, self.smoother, self._left = used, smoother, left[:, :-1]
        self.factor = np.asarray(np.linalg.cholesky(products[:-1, :-1]), np.float64)
        self.coefficients = solve(self.factor, products[:-1, -1])
        self.squares = max(float(products[-1, -1] - products[:-1, -1] @ self.coefficients), 1e-18)
        self.observed = len(smoother.known) - len(smoother.gaps)
        self.df = self.observed - len(used)
        self.mean = self._left @ self.coefficients - left[:, -1]

    def log_likelihood(self, diffuse: int | None = None) -> float:
        """With the first `diffuse` coefficients integrated out (by default all), and the rest at their best."""
        roots = self.factor.diagonal()[:diffuse]
        rows = self.observed - len(roots)
        fit = rows * (np.log(2 * np.pi * self.squares / rows) + 1)
        return float(-(fit + self.smoother.log_determinant) / 2 - np.log(roots).sum())

    @cached_property
    def variance(self) -> Floats:
        """Of each gap, allowing for the uncertainty of the coefficients and the scale."""
        leverage = (self._left * solve(self.factor, self._left.T).T).sum(axis=1) if len(self._left) else 0.0
        return np.asarray(self.squares / max(self.df - 2, 1) * (self.smoother.variances + leverage))

    def draw(self, rng: np.random.Generator) -> Floats:
        """The scale, then the coefficients, then the gaps."""
        sigma = np.sqrt(self.squares / rng.chisquare(max(self.df, 1)))
        moves = lapack.dtrtrs(self.factor, rng.standard_normal(len(self.used)), lower=True, trans=1)[0]
        return np.asarray(self.mean + sigma * (self._left @ moves + self.smoother.deviations(rng)))
