"""The scales on which bounded statistics are nearly normal, so that they can be pooled, tested and given limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from advisor.numerics.arrays import Floats

# A "ratio" is held as its logarithm, as models give it, and only shown exponentiated. The rest are held as they are.
Scale = Literal["plain", "ratio", "share-difference", "correlation", "r-squared", "alpha"]


@dataclass(frozen=True)
class Link:
    forward: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # of `forward`, for the delta method
    back: Callable[[Floats], Floats]


# van Buuren (2018), table 5.2. R squared goes by way of R (Harel 2009), and alpha by log(1 - alpha) (Bonett 2002).
LINKS: dict[Scale, Link] = {
    "correlation": Link(np.arctanh, lambda r: 1 / (1 - r**2), np.tanh),
    "r-squared": Link(
        lambda r2: np.arctanh(np.sqrt(r2)),
        lambda r2: 1 / (2 * np.sqrt(r2) * (1 - r2)),
        lambda z: np.tanh(np.maximum(z, 0)) ** 2,
    ),
    "alpha": Link(lambda alpha: -np.log1p(-alpha), lambda alpha: 1 / (1 - alpha), lambda z: -np.expm1(-z)),
}


def linked(values: Floats, scales: Sequence[Scale]) -> tuple[Floats, Floats]:
    """The values on their normal scales, and the factors by which their standard errors change."""
    moved, slopes = values.copy(), np.ones(values.shape)
    with np.errstate(all="ignore"):
        for scale in LINKS.keys() & scales:
            own = np.array(scales) == scale
            moved[own], slopes[own] = LINKS[scale].forward(values[own]), LINKS[scale].slope(values[own])
    return moved, slopes


def unlinked(values: Floats, scales: Sequence[Scale]) -> Floats:
    moved = values.copy()
    for scale in LINKS.keys() & scales:
        own = np.array(scales) == scale
        moved[own] = LINKS[scale].back(values[own])
    return moved
