"""Making drawn parts add up to a known total.

For independent normal parts, sharing the shortfall in proportion to their variances turns draws that ignored the total
into draws conditional on it.
"""

from dataclasses import dataclass, replace

import numpy as np

from advisor.tables.column import Floats, Mask


@dataclass(frozen=True)
class Part:
    """One part of a sum, in the rows where the sum is off."""

    values: Floats
    movable: Mask
    weight: float
    variance: float
    low: Floats
    high: Floats
    whole: bool
    never_seen_negative: bool


def share_out(parts: list[Part], gaps: Floats, rng: np.random.Generator) -> list[Floats]:
    """The parts' new values. A part that was never seen negative goes below zero only if nothing else will do."""
    cautious = [replace(part, low=np.fmax(part.low, 0)) if part.never_seen_negative else part for part in parts]
    moved, left = _one_pass(cautious, gaps, rng)
    if not (short := np.abs(left) > 1e-9 * (1 + np.abs(gaps))).any():
        return moved
    freely, still_left = _one_pass(parts, gaps, rng)
    better = short & (np.abs(still_left) < 1e-9 * (1 + np.abs(gaps)))
    return [np.where(better, second, first) for first, second in zip(moved, freely, strict=True)]


def _one_pass(parts: list[Part], gaps: Floats, rng: np.random.Generator) -> tuple[list[Floats], Floats]:
    """Each part takes its share of what is left, and at least what the parts after it have no room for."""
    order = sorted(range(len(parts)), key=lambda index: not parts[index].whole)  # fractions mop up after rounding
    moved = [part.values for part in parts]
    for place, index in enumerate(order):
        part, later = parts[index], [parts[other] for other in order[place + 1 :]]
        spread = sum(other.movable * other.weight**2 * other.variance for other in [part, *later])
        share = gaps * part.movable * part.weight**2 * part.variance / np.maximum(spread, 1e-300)
        room = np.zeros((2, len(gaps)))
        for other in later:
            ends = np.sort([other.weight * (end - other.values) for end in (other.low, other.high)], axis=0)
            room += np.where(other.movable, ends, 0)
        value = part.values + share.clip(gaps - room[1], gaps - room[0]) / part.weight
        if part.whole:
            value = np.floor(value.round(9) + rng.random(len(gaps)))  # up with a chance equal to the fraction
        moved[index] = np.where(part.movable, value.clip(part.low, part.high), part.values)
        gaps = gaps - part.weight * (moved[index] - part.values)
    return moved, gaps
