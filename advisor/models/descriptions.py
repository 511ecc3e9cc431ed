"""Tables that describe a sample: a contingency table with its test, and the "table 1" of a paper."""

from dataclasses import dataclass, replace

import numpy as np

from advisor.models.analysis import FitError, Means, means_of, unit_codes
from advisor.models.estimates import Estimates
from advisor.models.formula import levels_seen
from advisor.models.groups import GroupMeans, Groups
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import listing
from advisor.tables.table import Fills, Table

SPREAD = " (SD)"
# Cochran's (1954) rule for when a chi-squared test can be trusted.
FEWEST_EXPECTED, MOST_SMALL_CELLS = 5, 0.2


def _by_category(table: Table, names: tuple[str, ...]) -> Means:
    """Categories get a share each, also when they are stored as numbers."""
    return Means({name: levels_seen(table[name]) if table[name].categorical else () for name in names}, frozenset())


@dataclass(frozen=True)
class Crosstab:
    shares: GroupMeans
    ratio = None

    @classmethod
    def of(cls, table: Table, names: tuple[str, ...], by: str | None) -> "Crosstab":
        return cls(GroupMeans(Means({n: levels_seen(table[n]) for n in names}, frozenset()), Groups.of(table, by)))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.shares.columns

    @property
    def description(self) -> str:
        names, by = listing(self.shares.means.columns), self.shares.groups.name
        return f"the percentages of {names} within each group of {by}, with a test of independence"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        """The test is of the groups' differences in their shares, with the covariance that independence implies.

        With no holes that is Pearson's chi-squared test, and unlike log odds ratios it survives an empty cell.
        """
        found, groups, units = self.shares.fit(table, fills), self.shares.groups, unit_codes(table)
        members = np.array(groups.members(table, fills))
        basis, notes = {}, []
        for name, levels in self.shares.means.levels.items():
            cells = np.array(Groups(name, levels).members(table, fills))
            counts = (cells * 1.0) @ members.T
            for column, own, totals in (
                (name, levels, counts.sum(axis=1)),
                (groups.name, groups.levels, counts.sum(axis=0)),
            ):
                if absent := [label for (label, _), total in zip(own, totals, strict=True) if not total]:
                    raise FitError(f"No row used has {column} equal to {listing(absent)}.")
            title = f"{name} by {groups.name}"
            basis[title] = _differences(title, cells.astype(float), (members & cells.any(axis=0)).astype(float), units)
            for i, j in np.argwhere(counts == 0):
                cell = f"{name}={levels[i][0]}, {groups.name}={groups.levels[j][0]}"
                notes.append(f"The cell {cell} is empty in at least one copy, so its interval cannot be trusted.")
            expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
            if np.mean(expected < FEWEST_EXPECTED) > MOST_SMALL_CELLS or expected.min() < 1:
                notes.append(
                    f"The table of {title} has too many small cells for its test to be exact. Merge categories."
                )
        return replace(found, basis=basis, notes=tuple(notes))


def _differences(title: str, cells: Floats, members: Floats, units: Rows | None) -> Estimates:
    """Each later group's share less the first group's, in each category but the first."""
    sizes, used = members.sum(axis=1), members.sum(axis=0)
    overall = cells[1:] @ used / sizes.sum()
    signed = members[1:] / sizes[1:, None] - members[0] / sizes[0]
    estimate = (cells[1:] @ signed.T).ravel()
    if units is None:
        covariance = np.kron(np.diag(overall) - np.outer(overall, overall), signed @ signed.T)
        df = sizes.sum() - 1
    else:
        influence = np.array(
            [np.bincount(units, (cell - p) * s) for cell, p in zip(cells[1:], overall, strict=True) for s in signed]
        )
        count = int(np.count_nonzero(np.bincount(units, used)))
        influence -= estimate[:, None] / count * (np.bincount(units, used) > 0)
        covariance, df = influence @ influence.T * count / max(count - 1, 1), count - 1
    ones = np.ones(len(estimate))
    return Estimates(
        tuple(f"{title} {j}" for j in range(len(ones))), estimate, np.sqrt(covariance.diagonal()),
        ones * (np.inf if units is None else df), ones * df, ones * sizes.sum(), ones < 0, covariance=covariance,
    )  # fmt: skip


@dataclass(frozen=True)
class TableOne:
    """Means with standard deviations, and shares, overall and in each group. It tests nothing."""

    means: Means
    groups: Groups
    ratio = None

    @classmethod
    def of(cls, table: Table, names: tuple[str, ...], by: str | None) -> "TableOne":
        return cls(_by_category(table, names), Groups.of(table, by))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.means.columns + self.groups.columns

    @property
    def description(self) -> str:
        by = f", overall and by {self.groups.name}" * bool(self.groups.name)
        return f"means, standard deviations and percentages of {listing(self.means.columns)}{by}"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        units = unit_codes(table)
        parts = dict(zip(self.groups.suffixes, map(np.flatnonzero, self.groups.members(table, fills)), strict=True))
        parts = {"": np.arange(len(table))} | parts
        terms, shares, figures = [], [], []
        for name, share, values in self.means.series(table, fills):
            for suffix, rows in parts.items():
                own, own_units = values[rows], None if units is None else units[rows]
                mean, error, df, count = _mean(own, own_units)
                terms.append(name + suffix)
                figures.append((mean, error, df, count))
                shares.append(share)
                if not share:
                    variance, error = _mean((own - mean) ** 2 * count / (count - 1 or np.nan), own_units)[:2]
                    terms.append(name + SPREAD + suffix)
                    figures.append((np.sqrt(variance), error / (2 * np.sqrt(variance) or 1.0), df, count))
                    shares.append(False)
        estimate, errors, df, rows_used = np.array(figures).T
        untested = np.ones(len(terms), dtype=np.bool_)
        return Estimates(tuple(terms), estimate, errors, df, df, rows_used, np.array(shares), untested=untested)


def _mean(values: Floats, units: Rows | None) -> tuple[float, float, float, float]:
    mean, rows, df, influence = means_of(values[None], units)
    return mean[0], float(np.linalg.norm(influence)) if df[0] > 0 else np.nan, df[0], rows[0]
