"""The linear model with correlated visits, by restricted maximum likelihood (Jennrich and Schluchter 1986).

People seen at the same visits enter the likelihood only through their sums of products, so after one pass over the
rows an iteration costs the same for any number of people. Below, W is the inverse covariance of one person's visits,
V_a the derivative of that covariance in parameter a, and phi the covariance of the coefficients.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.covariances import Covariance, covariance_form

MOST_ITERATIONS = 60
TOLERANCE = 1e-10  # twice the gain in log-likelihood that another step promises
SINGULAR = 1e-8  # the smallest eigenvalue of a correlation matrix that counts as positive


class NoMaximum(Exception):
    """The data do not determine the covariance in this form."""


class PatternSums:
    """Each pattern's people, replaced by as few artificial ones as have the same sums of products."""

    def __init__(self, grid: Floats, seen: Mask) -> None:
        """`grid` is (people, visits, predictors and then the outcome), with zeros where nobody was seen."""
        keys = seen @ (1 << np.arange(seen.shape[1], dtype=np.int64))
        order = np.argsort(keys, kind="stable")
        groups = [group for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if keys[group[0]]]
        parts = [_condensed(grid[group]) for group in groups]
        sizes = np.array([len(part) for part in parts])
        self.seen, self.people = seen[[group[0] for group in groups]], np.array([len(group) for group in groups])
        self.z, self.starts = np.concatenate(parts), np.cumsum(sizes) - sizes
        self.pattern = np.repeat(np.arange(len(parts)), sizes)
        self.pairs = self.seen[:, :, None] & self.seen[:, None, :]


def _condensed(people: Floats) -> Floats:
    flat = people.reshape(len(people), -1)
    if len(flat) <= flat.shape[1]:
        return people
    sizes, directions = np.linalg.eigh(flat.T @ flat)
    kept = sizes > 1e-14 * sizes[-1]
    return np.asarray((directions[:, kept] * np.sqrt(sizes[kept])).T.reshape(-1, *people.shape[1:]))


class _Point:
    """The likelihood at one covariance matrix, and its derivatives in the entries of that matrix."""

    def __init__(self, sums: PatternSums, sigma: Floats, reml: bool) -> None:
        self.sums, self.sigma, self.reml = sums, sigma, reml
        own = np.where(sums.pairs, sigma, np.eye(len(sigma)))
        self.w = np.linalg.inv(own) * sums.pairs
        weighted, width = self.w[sums.pattern] @ sums.z, sums.z.shape[2]
        products = sums.z.reshape(-1, width).T @ weighted.reshape(-1, width)
        self.phi = np.linalg.inv(products[:-1, :-1])
        self.beta = self.phi @ products[:-1, -1]
        self.wx, self.wr = weighted[..., :-1], weighted @ np.append(-self.beta, 1)
        df = sums.people @ sums.seen.sum(axis=1) - reml * len(self.beta)
        determinants = sums.people @ np.linalg.slogdet(own)[1] - reml * np.linalg.slogdet(self.phi)[1]
        squares = products[-1, -1] - self.beta @ products[:-1, -1]
        self.log_likelihood = float(-0.5 * (df * np.log(2 * np.pi) + determinants + squares))

    @cached_property
    def _spread(self) -> Floats:
        """By pattern, the sum of W r r' W, and under REML of W X phi X' W."""
        each = self.wr[:, :, None] * self.wr[:, None, :]
        if self.reml:
            each += self.wx @ self.phi @ self.wx.transpose(0, 2, 1)
        return np.asarray(np.add.reduceat(each, self.sums.starts))

    @cached_property
    def gradient(self) -> Floats:
        return np.asarray(0.5 * (self._spread.sum(axis=0) - np.tensordot(self.sums.people, self.w, 1)))

    def _traces(self, slopes: Floats, other: Floats) -> Floats:
        """The sum over patterns of trace(V_a W V_b other)."""
        size = len(self.sigma)
        both = np.tensordot(other, self.w, (0, 0)).transpose(0, 2, 1, 3).reshape(size**2, -1)
        return np.asarray(slopes @ both @ slopes.T)

    def sandwiches(self, slopes: Floats) -> Floats:
        """X' W V_a W X for each parameter."""
        width = len(self.beta)
        products = np.tensordot(self.wx, self.wx, (0, 0)).transpose(0, 2, 1, 3).reshape(slopes.shape[1], -1)
        return np.asarray((slopes @ products).reshape(-1, width, width))

    def rough_information(self, slopes: Floats) -> Floats:
        """The expected information of the unrestricted likelihood, which is never indefinite."""
        return self._traces(slopes, 0.5 * self.sums.people[:, None, None] * self.w)

    def information(self, slopes: Floats) -> Floats:
        """Minus the Hessian, for a covariance that is linear in its parameters."""
        moved = self.reml * self.phi @ self.sandwiches(slopes)
        cross = slopes @ np.tensordot(self.wr, self.wx, (0, 0)).reshape(slopes.shape[1], -1)
        own = self._traces(slopes, self._spread - 0.5 * self.sums.people[:, None, None] * self.w)
        return np.asarray(own - 0.5 * np.tensordot(moved, moved, ((1, 2), (2, 1))) - cross @ self.phi @ cross.T)


@dataclass(frozen=True, eq=False)
class MmrmFit:
    """The fit was made on orthonormal predictors and a scaled residual, which `back` and `unit` undo."""

    point: _Point
    slopes: Floats
    theta_covariance: Floats
    coefficients: Floats
    back: Floats
    unit: float
    log_likelihood: float

    @property
    def sigma(self) -> Floats:
        return self.unit**2 * self.point.sigma

    def covariance(self, kenward_roger: bool = False) -> Floats:
        """Of the coefficients. The adjustment is that of Kenward and Roger (1997) without its second derivatives."""
        point, phi = self.point, self.point.phi
        if kenward_roger:
            size, moved = len(point.sigma), point.sandwiches(self.slopes)
            paired = (self.slopes.T @ self.theta_covariance @ self.slopes).reshape(size, size, size, size)
            middle = np.tensordot(point.w, paired, ((1, 2), (1, 2)))[point.sums.pattern]
            first = np.tensordot(point.wx, middle @ point.wx, ((0, 1), (0, 1)))
            second = (moved @ phi @ np.tensordot(self.theta_covariance, moved, 1)).sum(axis=0)
            phi = phi + 2 * phi @ (first - second) @ phi
        return np.asarray(self.back @ phi @ self.back.T)

    def df(self, contrasts: Floats) -> Floats:
        """Satterthwaite's degrees of freedom for each row. For a single contrast, Kenward and Roger's are the same."""
        own = contrasts @ self.back
        through = own @ self.point.phi
        change = ((through @ self.point.sandwiches(self.slopes)) * through).sum(axis=2)
        with np.errstate(invalid="ignore"):
            return np.asarray(2 * (through * own).sum(axis=1) ** 2 / (self.theta_covariance @ change * change).sum(0))


def fit_mmrm(y: Floats, x: Floats, rows: Rows, form: str, reml: bool = True) -> MmrmFit:
    """`rows` is the grid of people by visits, with -1 for a visit not seen. No column of `x` may be redundant."""
    scale = np.sqrt((x**2).sum(axis=0))
    q, r = np.linalg.qr(x / scale)
    back, residuals = np.linalg.inv(r * scale), y - q @ (q.T @ y)
    unit, seen = float(residuals.std()), rows >= 0
    if unit <= 1e-12 * np.abs(y).max():
        raise NoMaximum
    grid = np.vstack([np.column_stack([q * np.sqrt(len(y)), residuals / unit]), np.zeros(x.shape[1] + 1)])[rows]
    variances = (grid[..., -1] ** 2).sum(axis=0) / seen.sum(axis=0)
    try:
        point, slopes, information = _climb(PatternSums(grid, seen), covariance_form(form, variances), reml)
    except np.linalg.LinAlgError:
        raise NoMaximum from None
    stretched = back * np.sqrt(len(y)) * unit
    log_likelihood = point.log_likelihood + reml * np.linalg.slogdet(stretched)[1] - len(y) * np.log(unit)
    coefficients = back @ (q.T @ y) + stretched @ point.beta
    spread = np.asarray(np.linalg.inv(information), np.float64)
    return MmrmFit(point, slopes, spread, coefficients, stretched, unit, float(log_likelihood))


def _climb(sums: PatternSums, form: Covariance, reml: bool) -> tuple[_Point, Floats, Floats]:
    """Fisher scoring, which is sure-footed far from the maximum, and then Newton's method."""
    theta = form.start
    if not _is_positive(form.matrix(theta)):
        raise NoMaximum
    point, slopes, promised = _Point(sums, form.matrix(theta), reml), form.slopes(theta), np.inf
    for _ in range(MOST_ITERATIONS):
        score, information = slopes @ point.gradient.ravel(), None
        if promised < len(theta):
            observed = point.information(slopes) - (0 if form.linear else form.curvature(theta, point.gradient))
            information = observed if _is_positive(observed) else None
        step = np.linalg.solve(point.rough_information(slopes) if information is None else information, score)
        promised = float(step @ score)
        if promised < TOLERANCE and information is not None and _is_positive(point.sigma):
            return point, slopes, information
        theta, point = _advance(point, form, theta, np.asarray(step, np.float64))
        slopes = slopes if form.linear else form.slopes(theta)
    raise NoMaximum


def _advance(point: _Point, form: Covariance, theta: Floats, step: Floats) -> tuple[Floats, _Point]:
    for halvings in range(20):
        moved = theta + step / 2**halvings
        if _is_positive(sigma := form.matrix(moved)):
            trial = _Point(point.sums, sigma, point.reml)
            if trial.log_likelihood >= point.log_likelihood - 1e-11 * abs(point.log_likelihood):
                return moved, trial
    raise NoMaximum


def _is_positive(matrix: Floats) -> bool:
    diagonal = matrix.diagonal()
    if not (diagonal > 0).all():
        return False
    return bool(np.linalg.eigvalsh(matrix / np.sqrt(np.outer(diagonal, diagonal)))[0] > SINGULAR)
