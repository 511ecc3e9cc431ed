"""What a column's values and residuals look like, as far as that decides how its holes can be drawn."""

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats, skewness
from advisor.tables.column import Column

HANDFUL = 5  # so many values can be alike, or lie beyond all others, by chance
FALSE_ALARMS = 1e-4
CLIPPING_BIAS = 0.15  # how far holding draws within the observed range may move a mean, in its standard errors
UNEVEN = 0.15  # a weaker correlation of the residuals' size or bend with the predictions does no harm


def is_bell_shaped(column: Column) -> bool:
    """Fairly symmetric, with no heap at either end, and clear of zero if it is never negative."""
    values, (points, counts) = column.values[column.known], column.tally
    if column.kind != "continuous" or len(points) < 10 or counts[[0, -1]].max() > max(3, 0.05 * len(values)):
        return False
    return bool(abs(skewness(values)) < 1 and (points[0] < 0 or values.mean() > 2.5 * values.std()))


def is_smooth(values: Floats, heaped: float) -> bool:
    """Whether there are many different values, and none holds more than the share `heaped` of the rows."""
    counts = np.unique(values, return_counts=True)[1]
    return len(counts) > HANDFUL and counts.max() <= max(heaped * len(values), HANDFUL)


def is_uneven(predictions: Floats, residuals: Floats) -> bool:
    """Whether the residuals' mean or size changes with the predictions. Matching copes with both."""
    if predictions.std() < 1e-9:
        return False
    z = (predictions - predictions.mean()) / predictions.std()
    basis = np.linalg.qr(np.vander(z, 4, increasing=True))[0][:, 1:]
    for values in (residuals, np.abs(residuals) - np.abs(residuals).mean()):
        share = float(np.sum((values @ basis) ** 2) / max(values @ values, 1e-300))
        if share > UNEVEN**2 and special.chdtrc(3, share * len(z)) < FALSE_ALARMS:
            return True
    return False


def likely_limits(observed: Floats) -> tuple[float, float]:
    """An extreme is taken for a limit when values pile up on it, and so are zero and the top of a share."""
    low, high = observed.min(), observed.max()
    piled = [np.count_nonzero(observed == end) > 2 for end in (low, high)]
    ceiling = next((top for top in (1.0, 100.0) if low >= 0 and 0.9 * top <= high <= top), np.inf)
    return low if piled[0] else 0.0 if low >= 0 else -np.inf, high if piled[1] else ceiling


def reined_in(draws: Floats, column: Column, low: float, high: float) -> Floats:
    """One copy's draws held between two limits, which give way as far as is needed to keep the column's mean."""
    observed = column.values[column.known]
    allowed = CLIPPING_BIAS * observed.std() / np.sqrt(len(observed)) * (len(observed) + len(draws))

    def ceiling(values: Floats, limit: float) -> float:
        beyond = np.sort(values[values > limit])[::-1]
        return float(((beyond.cumsum() - allowed) / np.arange(1, len(beyond) + 1)).max(initial=limit))

    return draws.clip(-ceiling(-draws, -low), ceiling(draws, high))
