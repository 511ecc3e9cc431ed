"""Means and shares within groups, and the differences between them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from advisor.models.analysis import FitError, Means, means_of, unit_codes
from advisor.models.estimates import Estimates
from advisor.models.formula import levels_seen
from advisor.models.scales import Scale
from advisor.models.serial import Timeline
from advisor.numerics.arrays import Mask
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.table import Fills, Table


@dataclass(frozen=True)
class Groups:
    """The groups of a column, or with none the whole table as one."""

    name: str | None = None
    levels: tuple[tuple[str, float], ...] = ()

    @classmethod
    def of(cls, table: Table, name: str | None) -> "Groups":
        return cls(name, levels_seen(table[name])) if name else cls()

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,) if self.name else ()

    @property
    def suffixes(self) -> list[str]:
        """What follows a term's name to say which group it is of."""
        return [f" | {self.name}={label}" for label, _ in self.levels] or [""]

    def members(self, table: Table, fills: Fills) -> list[Mask]:
        if self.name is None:
            return [np.ones(len(table), dtype=np.bool_)]
        values = table[self.name].filled(fills.get(self.name))
        members = [values == point for _, point in self.levels]
        if np.count_nonzero(members) < np.count_nonzero(~np.isnan(values)):
            raise FitError(f"{self.name} was filled with values between its groups. Use the method mice.")
        return members


@dataclass(frozen=True)
class GroupMeans:
    means: Means
    groups: Groups
    ratio = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self.means.columns + self.groups.columns

    @property
    def description(self) -> str:
        return f"means and proportions of {listing(self.means.columns)}" + f" by {self.groups.name}" * bool(
            self.groups.name
        )

    def fit(self, table: Table, fills: Fills) -> Estimates:
        """The terms run through the groups within each column or category."""
        names, shares, series = zip(*self.means.series(table, fills), strict=True)
        units = Timeline.about(table, self.columns) or unit_codes(table)
        members, values = self.groups.members(table, fills), np.array(series)
        if units is None:
            parts = [means_of(values[:, rows], None) for rows in members]
        else:
            parts = [means_of(np.where(rows, values, np.nan), units) for rows in members]
        size = len(members)
        mean, rows, df = (np.array([part[j] for part in parts]).T.ravel() for j in range(3))
        covariance = np.zeros((len(mean), len(mean)))
        for first in range(size):
            # Only clusters can tie one group's mean to another's.
            for second in [first] if units is None else range(size):
                covariance[first::size, second::size] = parts[first][3] @ parts[second][3].T
        covariance[np.isnan(df), np.isnan(df)] = np.nan
        return Estimates(
            tuple(name + suffix for name in names for suffix in self.groups.suffixes),
            mean, np.sqrt(covariance.diagonal()), df, df, rows, np.repeat(shares, size),
            covariance=covariance, untested=np.ones(len(mean), dtype=np.bool_),
        )  # fmt: skip


@dataclass(frozen=True)
class Differences:
    """Welch's t tests of each group against the first, or without groups a paired t test."""

    means: GroupMeans
    ratio = None

    @classmethod
    def of(cls, table: Table, names: tuple[str, ...], by: str | None) -> "Differences":
        if by is None and (len(names) != 2 or any(table[name].coded for name in names)):
            raise AdvisorError("A t test needs groups (--by COLUMN), or else two paired measurements (--of A,B).")
        # Of two labels, the second says it all.
        means = Means.of(table, list(names))
        means = replace(means, levels={name: levels[-1:] for name, levels in means.levels.items()})
        return cls(GroupMeans(means, Groups.of(table, by)))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.means.columns

    @property
    def description(self) -> str:
        names, by = listing(self.means.means.columns), self.means.groups.name
        if by is None:
            return f"the paired difference between {names} (t test)"
        return f"differences in {names} between the groups of {by} (t tests with unequal variances)"

    def fit(self, table: Table, fills: Fills) -> Estimates:
        if self.means.groups.name is None:
            # Each mean must come from the same rows, or their difference is not the mean difference.
            pairs = np.all([~np.isnan(table[name].filled(fills.get(name))) for name in self.columns], axis=0)
            table, fills = _rows_of(table, fills, pairs)
        found = self.means.fit(table, fills)
        if thin := [(term, rows) for term, rows, df in zip(found.terms, found.rows, found.df, strict=True) if df != df]:
            term, rows = thin[0]
            raise FitError(f"{term} rests on {counted(int(rows), 'row')}, and a t test needs two independent ones.")
        assert found.covariance is not None
        terms, weights = list(found.terms), list(np.eye(len(found.terms)))
        sets: dict[str, tuple[str, ...]] = {}
        scales: list[Scale] = ["plain"] * len(terms)
        df, rows, units = list(found.df), list(found.rows), unit_codes(table)
        for family, term, own, base in self._comparisons(found.terms):
            terms.append(term)
            scales.append("share-difference" if found.proportion[own] and found.proportion[base] else "plain")
            weights.append(weights[own] - weights[base])
            sets[family] = (*sets.get(family, ()), term)
            variances, paired = found.covariance.diagonal()[[own, base]], self.means.groups.name is None
            if weights[-1] @ found.covariance @ weights[-1] <= 1e-12 * variances.sum():
                raise FitError(f"{term} cannot be tested, because the values do not vary.")
            welch = variances.sum() ** 2 / (variances**2 / found.df[[own, base]]).sum()
            if table.structure == "time-series":  # the two means share their waves
                welch, units = found.df[[own, base]].min(), None
            df.append(found.df[own] if paired else welch if units is None else min(welch, units.max()))
            rows.append(found.rows[own] + found.rows[base] * (not paired))
        matrix, added = np.array(weights), len(terms) - len(found.terms)
        covariance = matrix @ found.covariance @ matrix.T
        return Estimates(
            tuple(terms), matrix @ found.estimate, np.sqrt(covariance.diagonal()), np.array(df), np.array(df),
            np.array(rows), np.pad(found.proportion, (0, added)), covariance=covariance, scales=tuple(scales),
            untested=np.arange(len(terms)) < len(found.terms), sets={k: v for k, v in sets.items() if len(v) > 1},
        )  # fmt: skip

    def _comparisons(self, terms: tuple[str, ...]) -> Iterator[tuple[str, str, int, int]]:
        """What is compared, the name of the difference, and the places of its two means."""
        by, labels = self.means.groups.name, [label for label, _ in self.means.groups.levels]
        if by is None:
            yield "", f"{terms[1]} - {terms[0]}", 1, 0
            return
        for base in range(0, len(terms), len(labels)):
            name = terms[base].removesuffix(self.means.groups.suffixes[0])
            for step, label in enumerate(labels[1:], 1):
                yield f"{name} by {by}", f"{name}: {label} - {labels[0]}", base + step, base


def _rows_of(table: Table, fills: Fills, kept: Mask) -> tuple[Table, Fills]:
    if kept.all():
        return table, fills
    return table.take(np.flatnonzero(kept)), {n: f[kept[table[n].missing_rows]] for n, f in fills.items() if n in table}
