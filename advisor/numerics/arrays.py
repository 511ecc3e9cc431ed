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
    "location_and_scale",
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
