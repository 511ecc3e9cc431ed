"""Whether independent chains have forgotten where they started."""

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats

FEWEST_CHAINS = 5
FEWEST_ITERATIONS = 5
FALSE_ALARMS = 0.002  # the chance that settled chains are taken to be drifting


def r_hat(traces: Floats) -> float | None:
    """Gelman and Rubin's (1992) ratio for a (chains, iterations) trace, after dropping its first quarter.

    None when there is too little to judge by.
    """
    if traces.shape[0] < FEWEST_CHAINS or traces.shape[1] < FEWEST_ITERATIONS:
        return None
    kept = traces[:, traces.shape[1] // 4 :]
    length, scale = kept.shape[1], np.abs(kept).max()
    within, between = kept.var(axis=1, ddof=1).mean(), kept.mean(axis=1).var(ddof=1)
    if between <= (1e-9 * scale) ** 2:
        return 1.0
    return float(min(np.sqrt((length - 1) / length + between / max(within, 1e-300)), 99.0))


def r_hat_by_chance(chains: int, iterations: int, statistics: int) -> float:
    """What the largest of so many R-hats can reach in chains that have settled. It matters with few chains."""
    length = iterations - iterations // 4
    ratio = special.fdtri(chains - 1, chains * (length - 1), 1 - FALSE_ALARMS / max(statistics, 1))
    return float(np.sqrt((length - 1 + ratio) / length))


def drifting(traces: Floats, margin: float = 0.0) -> bool:
    """Whether (chains, iterations, statistics) traces still move together in their second half.

    Chains that creep away from the same biased start agree with each other all the way, so R-hat does not see it.
    `margin` allows a further move of that many standard deviations, beyond what chance explains.
    """
    if traces.shape[0] < FEWEST_CHAINS or traces.shape[1] < FEWEST_ITERATIONS:
        return False
    moves = traces[:, -1] - traces[:, traces.shape[1] // 2]
    chance = special.stdtrit(len(moves) - 1, 1 - FALSE_ALARMS / 2 / max(moves.shape[1], 1)) / np.sqrt(len(moves))
    return bool((np.abs(moves.mean(axis=0)) > (chance + margin) * moves.std(axis=0, ddof=1) + 1e-6).any())


def mean_and_spread(fill: Floats) -> tuple[float, float]:
    """What a trace keeps of one iteration."""
    deviations = fill - (mean := float(fill.sum()) / len(fill))
    return mean, (float(deviations @ deviations) / len(fill)) ** 0.5


def slowest_autocorrelation(series: Floats) -> float:
    """The largest lag-1 autocorrelation in an (iterations, statistics) series, after dropping its first quarter."""
    kept = series[len(series) // 4 :]
    centred = kept - kept.mean(axis=0)
    variances = (centred**2).sum(axis=0) + 1e-12
    return float(((centred[1:] * centred[:-1]).sum(axis=0) / variances).max(initial=0.0))
