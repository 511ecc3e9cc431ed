"""Imputation classes as arrays of class numbers, and draws of donors within them.

In every array of classes or scores the donors come first and the recipients after them.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from advisor.numerics.arrays import Floats, Rows

RESOLUTION = 1e9  # scores closer than one part in this many of their range are ties


def numbered(values: Floats | Rows) -> Rows:
    """A class for each distinct value, numbered from 0 in ascending order."""
    whole = np.nan_to_num(values, nan=-1).clip(-1, len(values)).astype(np.intp)
    if whole.min() >= 0 and (whole == values).all():  # small whole numbers can be counted, which saves a sort
        return np.asarray(((np.bincount(whole) > 0).cumsum() - 1)[whole])
    return np.asarray(np.unique(values, return_inverse=True)[1])


def members(classes: Rows, count: int) -> list[Rows]:
    """The positions, ascending, of each of `count` classes."""
    order = np.argsort(classes.astype(np.min_scalar_type(count)), kind="stable")
    return np.split(order, np.bincount(classes, minlength=count).cumsum()[:-1])


def crossed(first: Rows, second: Rows) -> Rows:
    return numbered(first * (second.max() + 1) + second)


def cut(score: Floats, groups: int) -> Rows:
    """At most `groups` classes, in order of score, that never part tied scores.

    The limits lie halfway between equal counts and equal widths, because equal counts alone leave wide tails.
    """
    place = np.round((score - score.min()) / (np.ptp(score) or 1.0) * RESOLUTION) / RESOLUTION
    distinct, which, counts = np.unique(place, return_inverse=True, return_counts=True)
    if len(distinct) <= groups:
        return np.asarray(which)
    rank = (counts.cumsum() - counts / 2) / len(score)
    return numbered(((rank + distinct) / 2 * groups).astype(np.intp))[which]


def merged(classes: Rows, score: Floats, donors: int, smallest: int) -> Rows:
    """Each class that has recipients and under `smallest` donors joins the one whose mean score is nearest."""
    sizes = np.bincount(classes)
    figures = np.column_stack([np.bincount(classes, score), sizes, np.bincount(classes[:donors], minlength=len(sizes))])
    order = np.argsort(figures[:, 0] / sizes, kind="stable")
    sums, members, at = list(figures[order]), [[number] for number in order.tolist()], 0
    while at < len(sums) > 1:
        total, size, giving = sums[at]
        if giving >= min(smallest, size):
            at += 1
            continue
        gaps = {n: abs(sums[n][0] / sums[n][1] - total / size) for n in (at - 1, at + 1) if 0 <= n < len(sums)}
        at = min(at, min(gaps, key=gaps.__getitem__))
        sums[at : at + 2], members[at : at + 2] = [sums[at] + sums[at + 1]], [members[at] + members[at + 1]]
    joined = np.empty(len(sizes), dtype=np.intp)
    for number, parts in enumerate(members):
        joined[parts] = number
    return joined[classes]


def narrowest(ladder: Iterable[Rows], donors: int, smallest: int) -> Iterator[tuple[int, Rows, Rows]]:
    """Gives each recipient its first class with `smallest` donors, going from narrow classes to wide ones.

    Yields the rung, its classes, and the recipients (numbered from 0) that it serves. The last rung serves all left.
    """
    rungs = list(ladder)
    waiting = np.arange(len(rungs[0]) - donors)
    for rung, classes in enumerate(rungs):
        giving = np.bincount(classes[:donors], minlength=classes.max() + 1)
        served = (giving[classes[donors + waiting]] >= smallest) | (rung == len(rungs) - 1)
        if served.any():
            yield rung, classes, waiting[served]
        waiting = waiting[~served]


def draw_donors(
    of_donors: Rows, of_recipients: Rows, rng: np.random.Generator, replacement: bool, weights: Floats | None = None
) -> Rows:
    """For each recipient a donor of its class, with a chance in proportion to the donor's weight.

    Without replacement this is a systematic sample of the shuffled donors, so each is used its expected number of
    times, rounded up or down: never twice while an equal donor is unused.
    """
    order = _shuffled_within(of_donors, rng)
    ends = np.concatenate([[0.0], np.ones(len(order)) if weights is None else weights[order]]).cumsum()
    first, last = (of_donors[order].searchsorted(of_recipients, side) for side in ("left", "right"))
    place = rng.random(len(of_recipients))
    if not replacement:
        sizes, queue = np.bincount(of_recipients), _shuffled_within(of_recipients, rng)
        place[queue] = np.arange(len(queue)) - (sizes.cumsum() - sizes)[of_recipients[queue]]
        place = (place + rng.random(len(sizes))[of_recipients]) / sizes[of_recipients]
    drawn = ends.searchsorted(ends[first] + place * (ends[last] - ends[first]), side="right")
    return np.asarray(order[drawn.clip(first + 1, last) - 1])


def previous_donors(classes: Rows, position: Rows, donors: int) -> Rows:
    """For each recipient the last donor of its class at an earlier position, or failing that the class's first."""
    keys = classes * (position.max() + 1) + position
    order = np.argsort(keys[:donors])
    first = classes[order].searchsorted(classes[donors:])
    return np.asarray(order[np.maximum(keys[order].searchsorted(keys[donors:]) - 1, first)])


def _shuffled_within(classes: Rows, rng: np.random.Generator) -> Rows:
    return np.argsort(classes + rng.random(len(classes)) / 2)
