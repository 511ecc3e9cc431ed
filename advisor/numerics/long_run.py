"""The variance of a sum over time whose terms follow each other (Lazarus, Lewis, Stock and Watson 2018).

The slowest cosine waves in the terms each have about the variance of their sum and are nearly independent, so their
mean square gives a t interval. Fewer waves are used the longer the series remembers (Müller 2007).
"""

import numpy as np
from scipy.fft import dct

from advisor.numerics.arrays import Floats

FEWEST_WAVES = 3


def most_waves(steps: int) -> int:
    return min(max(int(0.4 * steps ** (2 / 3)), FEWEST_WAVES + 1), steps - 1)


def waves(terms: Floats) -> Floats:
    """The slowest waves in each row, without the level."""
    return np.asarray(dct(terms, norm="ortho")[:, 1 : most_waves(terms.shape[1]) + 1])


def fading(terms: Floats) -> Floats:
    """How fast each row's memory fades per step, as in a first-order autoregression.

    Noise on top of a slow movement hides it from single steps, so sums over several are looked at too.
    """
    steps, rates = terms.shape[1], []
    for size in (size for size in (1, 4, 16, 64) if size == 1 or steps >= 24 * size):
        sums = terms[:, : steps - steps % size].reshape(len(terms), -1, size).sum(axis=2)
        with np.errstate(all="ignore"):
            r = np.nan_to_num((sums[:, 1:] * sums[:, :-1]).sum(axis=1) / (sums**2).sum(axis=1))
        r = r + (1 + 3 * r) / sums.shape[1]  # Kendall's correction
        rates.append(-np.log(r.clip(1e-3, 1)) / size)
    return np.asarray(np.min(rates, axis=0))


def long_run(terms: Floats, fitted: Floats | None = None) -> tuple[Floats, float]:
    """Rows whose cross-products are the covariance of the sums of `terms`, and their degrees of freedom.

    `fitted` has orthonormal rows that were regressed out of the terms. A slow one, such as a trend, uses up a wave.
    """
    steps, found = terms.shape[1], waves(terms)
    rates = np.maximum(fading(terms), FEWEST_WAVES * np.pi / steps)
    count = min(round(0.7 * rates.min() * steps / np.pi), found.shape[1])
    lost = np.zeros(found.shape[1]) if fitted is None else (waves(fitted) ** 2).sum(axis=0).clip(max=0.9)
    left = (1 - lost).cumsum()
    count = min(max(count, int(left.searchsorted(FEWEST_WAVES - 0.5)) + 1), found.shape[1])
    # Each wave falls short of the sum's variance by what the autoregression's spectrum says.
    found *= np.sqrt(1 + (np.pi * np.arange(1, found.shape[1] + 1) / steps / rates[:, None]) ** 2)
    found[:, count:] = 0
    return found * np.sqrt(steps / left[count - 1]), float(max(left[count - 1], 1))
