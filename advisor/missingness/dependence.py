"""How much rows that belong together inflate a test that takes them to be independent."""

from collections.abc import Sequence

import numpy as np

from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.tables.column import Column
from advisor.tables.table import Table


def units_of(table: Table) -> list[Rows]:
    """Each row's number in every grouping: persons, clusters, sampling units, and the stretches of a series."""
    columns = [column for role in ("id", "cluster") if (column := table.with_role(role)) and column.repeats]
    units = [np.unique(column.values, return_inverse=True)[1] for column in columns]
    if table.survey and table.with_role("psu"):
        units.append(table.survey.units[table.survey.rows])
    if table.structure == "time-series":
        keys = [column.values for role in ("time", "id") if (column := table.with_role(role))]
        places = np.argsort(np.lexsort([np.arange(len(table)), *keys]))
        units += [places // max(int(len(table) ** power), 2) for power in (1 / 3, 1 / 2, 2 / 3)]
    return units


def design_effects(holes: list[Mask], skipped: list[Mask], columns: list[Column], units: Sequence[Rows]) -> Floats:
    """For each set of holes and each column, the factor by which a score test of their relation is too large.

    It is 1 + rho (b - 1), after Scott and Holt (1982), where rho is the correlation between the holes of two rows in
    one unit and b is the design effect of the column's own mean. Of several groupings, the largest counts.
    """
    effects = np.ones((len(holes), len(columns)))
    for unit in units:
        alike = [_correlation(lost[~apart], unit[~apart]) for lost, apart in zip(holes, skipped, strict=True)]
        effects = np.maximum(effects, 1 + np.outer(alike, [_bunching(column, unit) - 1 for column in columns]))
    return effects


def _correlation(holes: Mask, unit: Rows) -> float:
    sizes = np.bincount(unit)
    if holes.all() or not holes.any() or not (pairs := sizes @ (sizes - 1)):
        return 0.0
    centred = holes - holes.mean()
    products = (np.bincount(unit, centred) ** 2).sum() - centred @ centred
    return float(np.clip(products / pairs / centred.var(), 0, 1))


def _bunching(column: Column, unit: Rows) -> float:
    """For categories it is the mean over their contrasts, as in Rao and Scott's (1981) first-order correction."""
    values, unit = column.values[column.known], unit[column.known]
    points, counts = column.tally
    if len(points) < 2:
        return 1.0
    if not column.categorical:
        return float((np.bincount(unit, (values - values.mean()) / values.std()) ** 2).sum() / len(values))
    shares = zip(points, counts / len(values), strict=True)
    squares = sum((np.bincount(unit, (values == point) - share) ** 2).sum() / share for point, share in shares)
    return float(squares / len(values) / (len(points) - 1))
