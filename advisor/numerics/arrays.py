"""Array types, and small helpers that several routines share."""

import numpy as np

from advisor.tables.column import Floats, Mask, Rows

__all__ = ["Floats", "Mask", "Rows", "distinct_rows", "draw_categories", "location_and_scale"]


def location_and_scale(values: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, skipping NaN. A constant column gets a scale of 1."""
    center, spread = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    return center, np.where(spread > 1e-13 * np.abs(center), spread, 1.0)


def distinct_rows(mask: Mask) -> tuple[Mask, Rows, Rows]:
    """The distinct rows of a boolean matrix, which of them each row is, and how often each occurs."""
    packed = np.ascontiguousarray(np.packbits(mask, axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, which, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return mask[first], which, counts


def draw_categories(probabilities: Floats, rng: np.random.Generator) -> Rows:
    """One category per column of a (categories, cases) matrix."""
    cumulative = probabilities.cumsum(axis=0)
    return np.asarray((cumulative[:-1] < rng.random(cumulative.shape[1]) * cumulative[-1]).sum(axis=0))
