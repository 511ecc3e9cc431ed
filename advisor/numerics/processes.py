"""Structural and ARIMA models as processes for the smoother, and the estimation of their parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.linear import independent
from advisor.numerics.smoothing import Fit, Part, Process, Smoother, polynomials

NO_NOISE = 1e-7  # the smoother divides by the noise, so a model without any gets this much
LONGEST_FITTED = 2500  # steps; a few variance ratios are known well enough from these
_PROPOSALS, _PROPOSAL_DF = 80, 5
_STEP = 1e-4


@dataclass(frozen=True)
class Parameter:
    """The log of a variance ratio, or the inverse tanh of a partial autocorrelation."""

    starts: tuple[float, ...]
    limits: tuple[float, float]
    correlation: bool = False

    def log_prior(self, value: float) -> float:
        """Uniform for a correlation, and half-Cauchy for a ratio of standard deviations."""
        return float(-2 * np.log(np.cosh(value)) if self.correlation else -np.log(np.cosh(value / 2)))


_RATIO, _SLOPE = Parameter((-1.5, 2.0), (-13, 12)), Parameter((-9.0, -3.0), (-18, 6))
_PERSISTENCE, _PARTIAL = Parameter((0.5, 1.5), (-3.5, 3.5), True), Parameter((0.2,), (-3.5, 3.5), True)


@dataclass(frozen=True)
class Structural:
    """Noise, plus any of: a wandering level, swings that fade, a changing slope, and a changing season."""

    level: bool = False
    swings: bool = False
    slope: bool = False
    season: int = 0

    @property
    def differences(self) -> tuple[int, ...]:
        return (1, 1) if self.slope else (1,) * self.level

    @property
    def parameters(self) -> list[Parameter]:
        swings = [_PERSISTENCE] * self.swings + [_RATIO] * (self.swings and self.level)
        return [_RATIO, *swings, *[_SLOPE] * self.slope, *[_RATIO, _PERSISTENCE] * bool(self.season)]

    def process(self, theta: Floats) -> Process:
        values = iter(theta.tolist())
        noise, parts = float(np.exp(next(values))), []
        if self.swings:
            parts.append(Part(partials=(np.tanh(next(values)),)))
        if self.level:
            parts.append(Part(np.exp(next(values)) if self.swings else 1.0, differences=(1,)))
        if self.slope:
            parts.append(Part(np.exp(next(values)) * (1 + noise), differences=(1, 1)))
        if self.season:
            parts.append(Part(np.exp(next(values)), (np.tanh(next(values)),), lag=self.season))
        return Process(tuple(parts), noise)


@dataclass(frozen=True)
class Arima:
    """With a season, it is also differenced and averaged once at that lag, as in Box and Jenkins' airline model."""

    p: int
    d: int
    q: int
    season: int = 0

    @property
    def differences(self) -> tuple[int, ...]:
        return (1,) * self.d + (self.season,) * bool(self.season)

    @property
    def parameters(self) -> list[Parameter]:
        return [_PERSISTENCE] * bool(self.p) + [_PARTIAL] * (max(self.p - 1, 0) + self.q + bool(self.season))

    def process(self, theta: Floats) -> Process:
        partials = np.tanh(theta)
        average = polynomials(partials[self.p : self.p + self.q])[-1]
        if self.season:
            average = np.convolve(average, [1.0, *[0.0] * (self.season - 1), -partials[-1]])
        return Process((Part(1.0, tuple(partials[: self.p]), self.differences),), NO_NOISE, tuple(average))


Form = Structural | Arima


def starting_values(form: Form, length: int) -> Floats:
    """The columns that differencing removes, or a constant. A regression on them frees the parts' starting values."""
    steps = np.arange(length)
    powers = np.linspace(-1, 1, length)[:, None] ** np.arange(max(len(form.differences), 1))
    phases = [steps % lag == phase for lag in form.differences for phase in range(1, lag)]
    return np.column_stack([powers, *phases])


class Likelihood:
    """Of a form's parameters, given a series and any further regressors."""

    def __init__(self, form: Form, y: Floats, regressors: Floats) -> None:
        self.form, self._parameters = form, form.parameters
        window = fullest(~np.isnan(y), LONGEST_FITTED)
        self.whole = len(y) <= LONGEST_FITTED
        y, starts = y[window], starting_values(form, window.stop - window.start)
        self._known, x = ~np.isnan(y), np.hstack([starts, regressors[window]])
        used = independent(x[self._known].T @ x[self._known])
        self._diffuse = int(np.sum(used < starts.shape[1])) * bool(form.differences)
        self._used, self._data = used, np.column_stack([x[:, used], np.nan_to_num(y)])
        self.spare = int(self._known.sum()) - len(used) - len(self._parameters)  # degrees of freedom

    def __call__(self, theta: Floats, restricted: bool = False) -> float:
        try:
            smoother = Smoother(self.form.process(theta), self._known)
            fit = Fit(self._used, *smoother.whiten(self._data), smoother)
        except np.linalg.LinAlgError:
            return -1e12
        return fit.log_likelihood(None if restricted else self._diffuse)

    def posterior(self, theta: Floats) -> float:
        pairs = list(zip(self._parameters, theta, strict=True))
        if not all(parameter.limits[0] - 1 <= value <= parameter.limits[1] + 1 for parameter, value in pairs):
            return -np.inf
        return self(theta, restricted=True) + sum(parameter.log_prior(value) for parameter, value in pairs)

    def maximum(self, start: Floats | None = None, precise: bool = False) -> Floats:
        if start is None:
            start = max(map(np.array, product(*(parameter.starts for parameter in self._parameters))), key=self)
        return self._climb(self, start, 1e-7 if precise else 0.02)

    def _climb(self, height: Callable[[Floats], float], start: Floats, gain: float) -> Floats:
        """Stops once a step gains less than `gain`."""
        from scipy.optimize import minimize

        if not len(start):
            return start
        base, size = height(start), np.sqrt(len(self._known))

        def depth(theta: Floats) -> tuple[float, Floats]:
            here = height(theta)
            slopes = [(height(theta + step) - here) / _STEP for step in _STEP * np.eye(len(theta))]
            return (base - here) / size, -np.array(slopes) / size

        limits = [parameter.limits for parameter in self._parameters]
        options = {"ftol": gain / size, "gtol": gain / size, "maxfun": 60}
        return np.asarray(minimize(depth, start, jac=True, method="L-BFGS-B", bounds=limits, options=options).x)

    def plausible(self, best: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Parameter values and their posterior probabilities, by importance sampling about the mode (Rubin 1987)."""
        if not len(best) or not self.whole:
            return best[None], np.ones(1)
        mode = self._climb(self.posterior, best, 0.02)
        # Curvature over a wide step, since what matters is the posterior's breadth and not its very peak.
        steps, peak = 0.2 * np.eye(len(mode)), self.posterior(mode)
        ahead, behind = (np.array([self.posterior(mode + sign * step) for step in steps]) for sign in (1, -1))
        curvature = np.diag(2 * peak - ahead - behind)
        for i, j in zip(*np.triu_indices(len(mode), 1), strict=True):
            both = self.posterior(mode + steps[i] + steps[j]) + self.posterior(mode - steps[i] - steps[j])
            curvature[i, j] = curvature[j, i] = (2 * peak - both - curvature[i, i] - curvature[j, j]) / 2
        sizes, directions = np.linalg.eigh(curvature / 0.2**2)
        shrink = np.sqrt(rng.chisquare(_PROPOSAL_DF, (_PROPOSALS, 1)) / _PROPOSAL_DF)
        moves = rng.standard_normal((_PROPOSALS, len(mode))) / shrink
        moves[0] = 0
        values = mode + (moves / np.sqrt(sizes.clip(0.15))) @ directions.T
        proposal = -(_PROPOSAL_DF + len(mode)) / 2 * np.log1p((moves**2).sum(axis=1) / _PROPOSAL_DF)
        logs = np.array([self.posterior(value) for value in values]) - proposal
        weights = np.exp(logs - logs.max())
        weights = np.minimum(weights, weights.mean() * np.sqrt(_PROPOSALS))  # no single value may take over
        return values, weights / weights.sum()


def fullest(known: Mask, length: int) -> slice:
    """The stretch of at most this length that has most observed values; among equals, the middle one."""
    if len(known) <= length:
        return slice(0, len(known))
    totals = np.append(0, known.cumsum())
    counts = totals[length:] - totals[:-length]
    starts = np.flatnonzero(counts == counts.max())
    return slice(start := int(starts[len(starts) // 2]), start + length)
