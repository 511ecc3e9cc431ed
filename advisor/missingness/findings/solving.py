"""Working out one member of an identity from the others."""

from collections.abc import Mapping

import numpy as np

from advisor.tables.column import Column, Floats
from advisor.tables.relations import Identity

_GRID = 65
_HALVINGS = 52


def solve_for(identity: Identity, part: Column, values: Mapping[str, Floats], near: Floats | None = None) -> Floats:
    """The value of one part that makes the identity hold, or NaN. Of several, the one closest to `near`, or none."""
    target = values[identity.column]

    def gap(trial: Floats | float) -> Floats:
        return identity.formula.evaluate({**values, part.name: np.broadcast_to(trial, target.shape)}) - target

    if identity.weights:
        return _tidied(identity, -gap(0.0) / identity.weights[part.name])
    if not part.known.any():
        return np.full(len(target), np.nan)
    grid = _search_grid(part)
    signs = np.sign([gap(point) for point in grid])
    crossings = (signs[:-1] * signs[1:] < 0) | (signs[1:] == 0)
    crossings[0] |= signs[0] == 0
    distance = np.abs(grid[:-1, None] - (0.0 if near is None else np.nan_to_num(near)))
    step = np.where(crossings, distance, np.inf).argmin(axis=0)
    low, high = grid[step], grid[step + 1]
    side = np.sign(gap(low))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        same = (np.sign(gap(middle)) == side) & (side != 0)
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    # A change of sign can also be a pole, as in 1/x.
    found = crossings.any(axis=0) & (np.abs(gap(high)) <= 1e-6 * np.maximum(np.abs(target), 1e-6))
    return _tidied(identity, np.where(found & ((crossings.sum(axis=0) == 1) | (near is not None)), high, np.nan))


def _search_grid(part: Column) -> Floats:
    """Well beyond the values seen, but not across zero if they never reach it."""
    least, most = part.tally[0][[0, -1]]
    if least > 0:
        return np.geomspace(least / 10, most * 10, _GRID)
    span = most - least or 1.0
    return np.linspace(0.0 if least == 0 else least - 2 * span, most + 2 * span, _GRID)


def computed(identity: Identity, values: Mapping[str, Floats]) -> Floats:
    """The formula's value, or NaN where it has none."""
    result = identity.formula.evaluate(values)
    return _tidied(identity, np.where(np.isfinite(result), result, np.nan))


def _tidied(identity: Identity, values: Floats) -> Floats:
    """Without the noise of arithmetic, so that 0.3 - 0.1 is 0.2. A copy has none."""
    if identity.formula.plain:
        return values
    size = np.abs(values[~np.isnan(values)]).max(initial=0)
    with np.errstate(over="ignore", invalid="ignore"):
        rounded = values.round(6)
        return np.where(np.abs(rounded - values) <= 1e-12 * size, rounded, values) + 0.0


def legal(column: Column, values: Floats) -> Floats:
    """The values, with NaN for any that the column cannot hold."""
    low, high = column.possible
    allowed = np.isfinite(values) & (values >= low) & (values <= high)
    if column.categorical:
        allowed &= np.isin(values, column.points)
    elif column.kind == "count":
        allowed &= np.rint(values) == values
    return np.where(allowed, values, np.nan)
