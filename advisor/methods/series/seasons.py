"""Seasons as sums of sine waves, which suit a year of 52.18 weeks as well as one of 12 months."""

from collections.abc import Mapping, Sequence

import numpy as np

from advisor.numerics.arrays import Floats
from advisor.numerics.smoothing import Smoother

Seasons = Mapping[float, int]  # by length in steps, the number of harmonics
MOST_HARMONICS = 12
_LEAST_PRICE = 5.0  # of a coefficient; at less, short series would often get a season by chance


def harmonics(seasons: Seasons, length: int) -> Floats:
    speeds = [2 * np.pi * k / period for period, count in seasons.items() for k in range(1, count + 1)]
    angles = np.outer(np.arange(length), speeds)
    return np.stack([np.cos(angles), np.sin(angles)], axis=2).reshape(length, -1)


def find_seasons(smoother: Smoother, y: Floats, x: Floats, periods: Sequence[float], stated: bool) -> Seasons:
    """For each season, the number of harmonics that Schwarz's criterion favours. A stated one gets at least one."""
    found: dict[float, int] = {}
    observed, left = int(smoother.known.sum()), [period for period in periods if stated or 2 * period <= len(y)]
    while left:
        base, gains = np.hstack([x, harmonics(found, len(y))]), {}
        for period in left:
            most = max(min(int(period / 2), MOST_HARMONICS, (observed - base.shape[1]) // 4), 1)
            fit = smoother.regress(y, np.hstack([base, harmonics({period: most}, len(y))]))
            # What each column adds to those before it.
            explained, which = (fit.factor.T @ fit.coefficients) ** 2, (fit.used - base.shape[1]) // 2
            squares = fit.squares + np.array([explained[which >= count].sum() for count in range(most + 1)])
            added = np.array([np.count_nonzero((which >= 0) & (which < count)) for count in range(most + 1)])
            gain = fit.df * np.log(squares[0] / squares) - added * max(np.log(observed), _LEAST_PRICE)
            count = max(int(gain.argmax()), stated)
            gains[period] = gain[count], count
        best = max(gains, key=lambda period: gains[period][0])
        left = [period for period in left if period != best and gains[period][1]]
        if gains[best][1]:
            found[best] = gains[best][1]
    return dict(sorted(found.items()))
