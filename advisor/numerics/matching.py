"""Choosing donors by closeness of predictions (van Buuren 2018, section 3.4)."""

import numpy as np

from advisor.numerics.arrays import Floats, Rows

RESOLUTION_BITS = 34  # predictions closer than this share of their range are ties, whatever rounding did to them


def match(donors: Floats, recipients: Floats, pool_size: int, rng: np.random.Generator, proper: bool) -> Rows:
    """For each recipient, the index of one of the `pool_size` donors with the nearest predictions.

    Tied donors are all equally near, so the choice is made afresh among them for every recipient. If `proper`, they
    get Bayesian-bootstrap weights, because a large tie would otherwise hide the uncertainty about its distribution.
    """
    count, pool_size = len(donors), min(pool_size, len(donors))
    low = donors.min()
    scale = 2.0**RESOLUTION_BITS / max(donors.max() - low, 1e-6)
    # Sorting each prediction together with its index in one integer is faster than argsort.
    index_bits = count.bit_length()
    keys = ((donors - low) * scale + 0.5).astype(np.int64)
    keys <<= index_bits
    keys |= np.arange(count)
    keys.sort()
    ranked = keys >> index_bits
    # The nearest donors are a run in sorted order, which moves on wherever a recipient passes one of these midpoints.
    start = (ranked[:-pool_size] + ranked[pool_size:]).searchsorted(_doubled(recipients, low, scale))
    chosen = start + rng.integers(pool_size, size=len(recipients))
    value = ranked[chosen]
    tied = np.flatnonzero(((ranked[chosen - 1] == value) | (ranked[(chosen + 1) % count] == value)) & (count > 1))
    if len(tied):
        first, last = ranked.searchsorted(value[tied]), ranked.searchsorted(value[tied], side="right")
        ends = np.concatenate([[0.0], rng.standard_exponential(count).cumsum()]) if proper else np.arange(count + 1.0)
        chosen[tied] = ends.searchsorted(rng.uniform(ends[first], ends[last]), side="right").clip(first + 1, last) - 1
    return np.asarray(keys[chosen] & ((1 << index_bits) - 1))


def _doubled(recipients: Floats, low: float, scale: float) -> Rows:
    return np.asarray(((recipients - low) * (2 * scale)).clip(-1, 2.0 ** (RESOLUTION_BITS + 2)).astype(np.int64))
