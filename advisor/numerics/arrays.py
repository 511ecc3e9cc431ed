"""Array types, and small helpers that several routines share."""

import numpy as np

from advisor.tables.column import Floats, Mask, Rows

__all__ = [
    "Floats",
    "Mask",
    "Rows",
    "bootstrap_weights",
    "distinct_rows",
    "draw_by_scores",
    "draw_categories",
    "group_sums",
    "location_and_scale",
    "nearest_place",
    "skewness",
    "to_the_end",
]


def location_and_scale(values: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, skipping NaN. A constant column gets a scale of 1."""
    missing = np.isnan(values)
    count, deviations = len(values) - missing.sum(axis=0), np.where(missing, 0.0, values)
    center = deviations.sum(axis=0) / count
    deviations -= center
    deviations *= ~missing
    spread = np.sqrt(np.einsum("i...,i...", deviations, deviations) / count)
    return center, np.where(spread > 1e-13 * np.abs(center), spread, 1.0)


def skewness(values: Floats) -> float:
    return float(np.mean((values - values.mean()) ** 3) / values.std() ** 3)


def group_sums(values: Floats, groups: Rows) -> Floats:
    """Each row of `values` added up within the groups of its columns."""
    return np.array([np.bincount(groups, row) for row in values])


def nearest_place(points: Floats, values: Floats) -> Rows:
    """For each value, the position of the nearest of some ascending points."""
    return ((points[1:] + points[:-1]) / 2).searchsorted(values)


def to_the_end(flags: Mask) -> Mask:
    """In each row, the unbroken run of flags that ends it, as the visits after someone left do."""
    return np.logical_and.accumulate(flags[:, ::-1], axis=1)[:, ::-1]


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


def draw_by_scores(scores: Floats, rng: np.random.Generator) -> Rows:
    """The same, from log probabilities that are known up to a constant for each case."""
    return draw_categories(np.exp(scores - scores.max(axis=0)), rng)


def bootstrap_weights(rows: int, rng: np.random.Generator, proper: bool = True) -> Floats:
    """Bayesian-bootstrap weights with mean 1 (Rubin 1981), or equal weights where parameters are not to be drawn."""
    weights = rng.standard_exponential(rows) if proper else np.ones(rows)
    return np.asarray(weights / weights.mean())
