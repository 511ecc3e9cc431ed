"""Moving imputed values away from what MAR implies (van Buuren 2018, section 9.2).

Numbers move by an amount in their own units. For categories the amount is an odds ratio among the imputed cells: of
being higher, for binary and ordered columns, or of one named level, for a nominal column. As few cells as possible
change, so no shift leaves every cell as it was.
"""

import re
from dataclasses import dataclass, replace
from math import exp, log

import numpy as np
from scipy import special

from advisor.methods.not_at_random.groups import Group, parse_groups, within
from advisor.numerics.arrays import Floats, Mask, Rows, draw_categories, nearest_place
from advisor.specs.errors import AdvisorError, unknown
from advisor.specs.running import Event
from advisor.tables.column import Column
from advisor.tables.table import Fills, Table


@dataclass(frozen=True)
class Shift:
    column: Column
    amount: float
    level: int | None = None  # of a nominal column
    ratio: bool = False  # a number is multiplied by the amount, and so keeps its sign
    groups: tuple[Group, ...] = ()  # only rows that are in all of them move

    @classmethod
    def parse(cls, table: Table, key: str, amount: float) -> "Shift":
        """`key` is a column's name, or for a nominal column `name[level]`, and then any groups, each after an @."""
        column, label, groups = split_key(table, key)
        if column.categorical and amount <= 0:
            raise AdvisorError(f"The shift for {key} is an odds ratio, so it must be above 0; 1 means no shift.")
        if (column.kind == "nominal") != (label is not None):
            wanted = f"{column.name}[{column.levels[0]}]" if label is None else column.name
            raise AdvisorError(f"A level is named for nominal columns and only for those. Write the shift as {wanted}.")
        if label is not None and label not in column.levels:
            raise unknown(f"level of {column.name}", label, column.levels)
        level = None if label is None else column.levels.index(label)
        return cls(column, amount, level, groups=() if groups is None else parse_groups(table, column, groups))

    @classmethod
    def one_step(cls, column: Column, odds_ratio: float, positive: bool = False) -> "Shift":
        """A shift of one standard deviation, for which `odds_ratio` stands in a column of categories.

        A column that must stay `positive`, as under a logarithm, is shifted on the log scale.
        """
        observed = column.values[column.known]
        if positive and column.kind == "continuous" and observed.min() > 0:
            return cls(column, exp(np.log(observed).std() or 1), ratio=True)
        if not column.categorical:
            return cls(column, float(observed.std()) or 1.0)
        commonest = int(np.bincount(observed.astype(int)).argmax()) if column.kind == "nominal" else None
        return cls(column, odds_ratio, commonest)

    @property
    def multiplies(self) -> bool:
        return self.ratio or self.column.categorical

    @property
    def distance(self) -> float:
        """The amount on a scale where 0 is no shift, and equal steps each way are alike."""
        return log(self.amount) if self.multiplies else self.amount

    def at(self, distance: float) -> "Shift":
        return replace(self, amount=exp(distance) if self.multiplies else distance)

    def times(self, steps: float) -> "Shift":
        """So many of this shift, rounded for reading."""
        amount = self.at(steps * self.distance).amount
        digits = 2 + self.ratio * max(1, int(-np.log10(abs(self.distance))) + 1)
        return replace(self, amount=float(f"{amount:.{digits}g}") + 0.0)

    @property
    def key(self) -> str:
        level = "" if self.level is None else f"[{self.column.levels[self.level]}]"
        return self.column.name + level + "".join(f"@{group.key}" for group in self.groups)

    @property
    def size(self) -> str:
        if self.ratio:
            return f"×{self.amount:g}"
        return f"odds ×{self.amount:g}" if self.column.categorical else f"{self.amount:+g}"

    @property
    def where(self) -> str:
        """The groups in words, each after a space."""
        return "".join(f" {group.phrase}" for group in self.groups)

    @property
    def target(self) -> str:
        """What the odds are of, in a column of categories."""
        column = self.column
        return "higher" if column.kind == "ordinal" else column.levels[-1 if self.level is None else self.level]

    @property
    def meaning(self) -> str:
        name = self.column.name
        if not self.distance:
            return f"{name} unchanged{self.where}"
        if self.column.categorical:
            return f"the odds that {name} is {self.target} multiplied by {self.amount:g}{self.where}"
        return f"{name} {'higher' if self.amount > 0 else 'lower'} by {abs(self.amount):g}{self.where}"

    @property
    def event(self) -> Event:
        return Event(f"The imputed values were shifted: {self.meaning}.", serious=True)

    def cells(self, fills: Fills) -> Mask:
        """Which of the column's holes this shift is for, in the copy with these fills."""
        return within(self.groups, self.column.missing_rows, fills)

    def apply(self, fill: Floats, rng: np.random.Generator) -> Floats:
        column = self.column
        if not self.distance:
            return fill
        if column.kind == "count":
            # Rounding up with a chance equal to the fraction keeps the mean shift.
            return np.asarray(np.maximum(fill + np.floor(self.amount + rng.random(len(fill))), np.minimum(fill, 0)))
        if not column.categorical:
            return fill * self.amount if self.ratio else fill + self.amount
        # A normal model's draw between two categories moves as the nearer one does.
        codes = nearest_place(column.points, fill)
        return np.asarray(fill - column.points[codes] + column.points[self._moved_codes(codes, rng)])

    def _moved_codes(self, codes: Rows, rng: np.random.Generator) -> Rows:
        column = self.column
        seen = np.bincount(column.points.searchsorted(column.tally[0]), column.tally[1], len(column.points))
        # One imaginary cell, spread like the observed ones, lets a level that was never drawn gain some.
        shares = (np.bincount(codes, minlength=len(seen)) + seen / seen.sum()) / (len(codes) + 1)
        if self.level is None:
            return _move_up(codes, shares, self.amount, rng)
        two = np.array([1 - shares[self.level], shares[self.level]])
        is_level = _move_up((codes == self.level) * 1, two, self.amount, rng) == 1
        others = np.where(np.arange(len(shares)) == self.level, 0.0, shares)
        replacement = draw_categories(np.tile(others[:, None], len(codes)), rng)
        return np.where(is_level, self.level, np.where(codes == self.level, replacement, codes))


def _move_up(codes: Rows, shares: Floats, odds_ratio: float, rng: np.random.Generator) -> Rows:
    """Give each cell a rank within its category, move the ranks on the logit scale, and read the categories off."""
    ends = shares.cumsum()
    ranks = (ends[codes] - shares[codes] * rng.random(len(codes))).clip(1e-12, 1 - 1e-12)
    return np.asarray(ends[:-1].searchsorted(special.expit(special.logit(ranks) + np.log(odds_ratio))))


def split_key(table: Table, key: str) -> tuple[Column, str | None, str | None]:
    """A shift's column, its level if it names one, and what follows the first @. Names may hold those signs too."""
    for column in sorted(table, key=lambda column: -len(column.name)):
        if not key.startswith(column.name):
            continue
        rest = key[len(column.name) :]
        if found := re.fullmatch(r"(?:\[(.*?)\])?(?:@(.*))?", rest, re.DOTALL):
            return column, found[1], found[2]
    raise unknown("column", key.partition("@")[0], table.names)
