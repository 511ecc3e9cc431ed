"""Choosing donors by closeness of predictions (van Buuren 2018, section 3.4)."""

import numpy as np

from advisor.numerics.arrays import Floats, Rows

STEPS = 2**32 - 1  # predictions less than one step apart are ties, whatever rounding did to them


def match(donors: Floats, recipients: Floats, pool_size: int, rng: np.random.Generator, proper: bool) -> Rows:
    """For each recipient, the index of one of the `pool_size` donors with the nearest predictions.

    Tied donors are all equally near, so the choice is made afresh among them for every recipient. If `proper`, they
    get Bayesian-bootstrap weights, because a large tie would otherwise hide the uncertainty about its distribution.
    """
    count, pool_size = len(donors), min(pool_size, len(donors))
    low = donors.min()
    scale = STEPS / max(donors.max() - low, 1e-6)
    levels = ((donors - low) * scale + 0.5).astype(np.int64)
    # Two stable sorts on 16 bits each are radix sorts, several times faster than one argsort.
    order = levels.astype(np.uint16).argsort(kind="stable")
    order = order[(levels >> 16).astype(np.uint16)[order].argsort(kind="stable")]
    ranked = levels[order]
    # The nearest donors are a run in sorted order, which moves on wherever a recipient passes one of these midpoints.
    doubled = ((recipients - low) * (2 * scale)).clip(0, 2 * STEPS).astype(np.int64)
    in_order = (doubled >> 17).astype(np.uint16).argsort(kind="stable")  # searching is quicker in rising order
    start = np.empty(len(recipients), dtype=np.intp)
    start[in_order] = (ranked[:-pool_size] + ranked[pool_size:]).searchsorted(doubled[in_order])
    chosen = start + rng.integers(pool_size, size=len(recipients))
    value = ranked[chosen]
    tied = np.flatnonzero(((ranked[chosen - 1] == value) | (ranked[(chosen + 1) % count] == value)) & (count > 1))
    if len(tied):
        first, last = ranked.searchsorted(value[tied]), ranked.searchsorted(value[tied], side="right")
        chosen[tied] = _draw_between(rng.standard_exponential(count) if proper else np.ones(count), first, last, rng)
    return np.asarray(order[chosen])


def draw_within(donors: Rows, recipients: Rows, weights: Floats, rng: np.random.Generator) -> Rows:
    """For each recipient, the index of a donor in its own class, drawn by weight. Every such class has a donor."""
    sizes = np.bincount(donors)
    order, last = donors.astype(np.min_scalar_type(len(sizes))).argsort(kind="stable"), sizes.cumsum()[recipients]
    return np.asarray(order[_draw_between(weights[order], last - sizes[recipients], last, rng)])


def _draw_between(weights: Floats, first: Rows, last: Rows, rng: np.random.Generator) -> Rows:
    ends = np.concatenate([[0.0], weights.cumsum()])
    return np.asarray(ends.searchsorted(rng.uniform(ends[first], ends[last]), side="right").clip(first + 1, last) - 1)
