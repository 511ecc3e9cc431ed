"""Least squares from a cross-product matrix, and draws from its posterior (Rubin 1987, p. 167)."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from advisor.numerics.arrays import Floats, Rows

COLLINEAR = 1e-9  # a column is redundant when the ones before it leave less than this share of its sum of squares


def cholesky(products: Floats, least: float = COLLINEAR) -> Floats | None:
    """The lower factor, or None if a column is redundant."""
    factor, failed = lapack.dpotrf(products, lower=True, clean=False)
    if failed or not (factor.diagonal() ** 2 > least * np.maximum(products.diagonal(), 1.0)).all():
        return None
    return np.asarray(factor)


def independent(products: Floats) -> Rows:
    """The columns that remain when each is dropped if the earlier ones determine it."""
    if len(products) and cholesky(products, 100 * COLLINEAR) is not None:  # the usual case, and far quicker
        return np.arange(len(products))
    left, kept = products.copy(), []
    for j in range(len(left)):
        if left[j, j] > 10 * COLLINEAR * max(products[j, j], 1.0):
            kept.append(j)
            left[j:, j:] -= np.outer(left[j:, j], left[j, j:] / left[j, j])
    return np.array(kept, dtype=np.intp)


def without_redundant(x: Floats) -> Floats:
    return x[:, independent(x.T @ x)]


def factored(products: Floats, columns: Rows) -> tuple[Rows, Floats]:
    """Those of the columns that are not redundant, and the Cholesky factor of their part of `products`."""
    while (factor := cholesky(among := products.take(columns, axis=0).take(columns, axis=1))) is None:
        columns = columns[independent(among)]
    return columns, factor


def solve(factor: Floats, right: Floats) -> Floats:
    return np.asarray(lapack.dpotrs(factor, right, lower=True)[0])


@dataclass(frozen=True)
class LinearFit:
    coefficients: Floats
    residual_squares: float
    df: int
    factor: Floats

    @classmethod
    def of(cls, factor: Floats, xy: Floats, yy: float, rows: int) -> "LinearFit":
        coefficients = solve(factor, xy)
        return cls(coefficients, max(yy - float(coefficients @ xy), 0.0), max(rows - len(xy), 1), factor)

    @classmethod
    def to(cls, x: Floats, y: Floats) -> "LinearFit":
        """From the data themselves. No column of `x` may be redundant."""
        return cls.of(np.asarray(np.linalg.cholesky(x.T @ x), np.float64), y @ x, float(y @ y), len(y))

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.residual_squares / self.df))

    def draw(self, rng: np.random.Generator, proper: bool = True) -> tuple[Floats, float]:
        """Coefficients and residual standard deviation: under the usual flat prior, or unless `proper` as fitted."""
        if not proper:
            return self.coefficients, self.sigma
        sigma = float(np.sqrt(self.residual_squares / rng.chisquare(self.df)))
        noise = lapack.dtrtrs(self.factor, rng.standard_normal(len(self.coefficients)), lower=True, trans=1)[0]
        return self.coefficients + sigma * noise, sigma
