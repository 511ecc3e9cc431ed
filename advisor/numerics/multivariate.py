"""Regression of several normal outcomes at once, and draws from its posterior (Schafer 1997, section 9.3)."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from advisor.numerics.arrays import Floats
from advisor.numerics.linear import solve


@dataclass(frozen=True)
class MultivariateFit:
    coefficients: Floats  # (predictors, outcomes)
    squares: Floats  # cross-products of the residuals
    df: float
    factor: Floats  # Cholesky factor of the predictors' cross-products

    @classmethod
    def of(cls, x: Floats, y: Floats, ridge: float = 0.0, shrinkage: float = 0.0) -> "MultivariateFit":
        """`ridge` adds that many imaginary rows with uncorrelated residuals of variance 1.

        `shrinkage` is the precision of a normal prior on each coefficient, relative to that of a residual.
        """
        factor = np.asarray(np.linalg.cholesky(x.T @ x + shrinkage * np.eye(x.shape[1])), np.float64)
        xy = x.T @ y
        coefficients = solve(factor, xy)
        squares = y.T @ y - coefficients.T @ xy + ridge * np.eye(y.shape[1])
        return cls(coefficients, squares, max(len(x) - x.shape[1] + ridge, y.shape[1] + 1), factor)

    @property
    def precision(self) -> Floats:
        return np.asarray(np.linalg.inv(self.squares / self.df))

    def draw(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Coefficients and the residuals' precision matrix, which is Wishart by Bartlett's decomposition."""
        width = len(self.squares)
        bartlett = np.tril(rng.standard_normal((width, width)), -1)
        np.fill_diagonal(bartlett, np.sqrt(rng.chisquare(self.df - np.arange(width))))
        root = lapack.dtrtrs(np.linalg.cholesky(self.squares), bartlett, lower=True, trans=1)[0]
        noise = lapack.dtrtrs(self.factor, rng.standard_normal(self.coefficients.shape), lower=True, trans=1)[0]
        return self.coefficients + np.linalg.solve(root.T, noise.T).T, root @ root.T
