"""The linear mixed model by restricted maximum likelihood, from each cluster's cross-products.

    y = X b + Z u + e,    u ~ N(0, σ² Λ Λ') for each cluster,    e ~ N(0, σ²)

b and σ² are profiled out, which leaves Λ to search for (Bates et al. 2015). statsmodels' MixedLM gives the same
estimates, but loops over the clusters in Python and has no degrees of freedom.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize

from advisor.numerics.arrays import Floats
from advisor.numerics.nesting import Nesting

FLAT = 1e-3  # a slope of the deviance per cluster that is small enough to call the search finished


@dataclass(frozen=True)
class MixedFit:
    coefficients: Floats
    covariance: Floats
    effects: Floats  # the covariance of a cluster's random effects
    residual: float
    sensitivity: (
        Floats  # (parameters, p, p): how `covariance` moves with uncorrelated variance parameters of unit error
    )

    def df(self, contrasts: Floats) -> Floats:
        """Satterthwaite's degrees of freedom for each row of `contrasts`."""
        variances = ((contrasts @ self.covariance) * contrasts).sum(axis=1)
        moves = ((contrasts @ self.sensitivity) * contrasts).sum(axis=2)
        return np.asarray(2 * variances**2 / (moves**2).sum(axis=0))


def fit_mixed(y: Floats, x: Floats, z: Floats, nesting: Nesting) -> MixedFit:
    """The columns of `x` and `z` should be of about unit size. Raises LinAlgError if there is no maximum."""
    start = np.linalg.solve(x.T @ x, x.T @ y)
    residuals = y - x @ start  # taken out first, or a large mean would cost the sums of squares their precision
    both, width = np.column_stack([x, residuals]), z.shape[1]
    sums = both.T @ both, nesting.products(z, both), nesting.products(z, z), len(y) - x.shape[1]
    lower = np.tril_indices(width)

    def at(angles: Floats) -> _Profile:
        root = np.zeros((width, width))
        root[lower] = np.sinh(angles)  # like Λ near zero, and like log Λ where the clusters explain nearly everything
        return _Profile(root, *sums)

    def objective(angles: Floats) -> tuple[float, Floats]:
        profile = at(angles)
        return profile.deviance / len(nesting), profile.gradient[lower] * np.cosh(angles) / len(nesting)

    limits = [(-12.0, 12.0)] * len(lower[0])
    # Zero is always a stationary point, and the first step has unit length, so the search does not start at one.
    first_guess, precision = 0.6 * np.eye(width)[lower], {"ftol": 1e-13, "gtol": 1e-7}
    best = optimize.minimize(objective, first_guess, jac=True, method="L-BFGS-B", bounds=limits, options=precision)
    if not np.abs(best.jac).max() < FLAT:
        raise np.linalg.LinAlgError("the restricted likelihood has no maximum")
    profile = at(best.x)
    variance = profile.variance
    effects, sensitivity = variance * profile.root @ profile.root.T, variance * profile.sensitivity()
    return MixedFit(start + profile.coefficients, variance * profile.inverse, effects, variance, sensitivity)


class _Profile:
    """Everything at one Λ, with H = I + Z Λ Λ' Z' inverted cluster by cluster through Woodbury's identity."""

    def __init__(self, root: Floats, products: Floats, zx: Floats, zz: Floats, df: int) -> None:
        self.root, self._df = root, df
        core = np.eye(len(root)) + root.T @ zz @ root
        inverse: Floats
        if len(root) == 1:
            inverse, log_determinant = 1 / core, np.log(core).sum()
        else:
            inverse, log_determinant = np.asarray(np.linalg.inv(core), np.float64), np.linalg.slogdet(core)[1].sum()
        shrink = root @ inverse @ root.T
        shrunk = shrink @ zx
        weighted = products - np.tensordot(zx, shrunk, ([0, 1], [0, 1]))
        self.inverse = np.asarray(np.linalg.inv(weighted[:-1, :-1]), np.float64)
        self.coefficients = self.inverse @ weighted[:-1, -1]
        self.variance = float(weighted[-1, -1] - self.coefficients @ weighted[:-1, -1]) / df
        if not self.variance > 0:
            raise np.linalg.LinAlgError("no variance is left within the clusters")
        self.deviance = float(df * np.log(self.variance) + log_determinant + np.linalg.slogdet(weighted[:-1, :-1])[1])
        zhx = zx - zz @ shrunk
        self._zhz, self._zhx = zz - zz @ shrink @ zz, zhx[:, :, :-1]
        self._zhr = zhx[:, :, -1] - self._zhx @ self.coefficients
        self._spread = np.tensordot(self._zhx, self.inverse, 1)
        self._trace = self._zhz.sum(axis=0) - np.tensordot(self._spread, self._zhx, ([0, 2], [0, 2]))

    @property
    def gradient(self) -> Floats:
        return np.asarray(2 * (self._trace - self._zhr.T @ self._zhr / self.variance) @ self.root)

    def sensitivity(self) -> Floats:
        """From the expected information about log σ² and the entries of Λ Λ' (Giesbrecht and Burns 1985)."""
        unit = np.eye(len(self.root))
        pairs = zip(*np.tril_indices(len(unit)), strict=True)
        entries = [np.outer(unit[a], unit[b]) + np.outer(unit[b], unit[a]) for a, b in pairs]
        moves = [np.tensordot(self._spread, entry @ self._zhx, ([0, 1], [0, 1])) for entry in entries]
        own = [entry @ self._zhz for entry in entries]
        through_x = [entry @ self._spread @ self._zhx.mT for entry in entries]
        information = np.full((len(entries) + 1,) * 2, float(self._df))
        information[0, 1:] = information[1:, 0] = [(entry * self._trace).sum() for entry in entries]
        for k, j in np.ndindex(len(entries), len(entries)):
            information[k + 1, j + 1] = ((own[k] - 2 * through_x[k]) * own[j].mT).sum() + (moves[k] * moves[j].T).sum()
        scale = np.sqrt(np.maximum(information.diagonal(), 1e-300))
        sizes, axes = np.linalg.eigh(information / np.outer(scale, scale))
        slopes = np.array([self.inverse, *(move @ self.inverse for move in moves)]) / scale[:, None, None]
        return np.asarray(np.tensordot((axes * np.sqrt(2 / np.maximum(sizes, 1e-12))).T, slopes, 1))
