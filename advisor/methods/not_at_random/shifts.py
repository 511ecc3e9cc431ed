"""Moving imputed values away from what MAR implies (van Buuren 2018, section 9.2).

Numbers move by an amount in their own units. For categories the amount is an odds ratio among the imputed cells: of
being higher, for binary and ordered columns, or of one named level, for a nominal column. As few cells as possible
change, so no shift leaves every cell as it was.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from advisor.numerics.arrays import Floats, Rows, draw_categories
from advisor.specs.errors import AdvisorError, unknown
from advisor.specs.running import Event
from advisor.tables.column import Column
from advisor.tables.table import Table


@dataclass(frozen=True)
class Shift:
    column: Column
    amount: float
    level: int | None = None  # of a nominal column
    ratio: bool = False  # a number is multiplied by the amount, and so keeps its sign

    @classmethod
    def parse(cls, table: Table, key: str, amount: float) -> "Shift":
        """`key` is a column's name, or for a nominal column `name[level]`."""
        column, label = split_key(table, key)
        if column.categorical and amount <= 0:
            raise AdvisorError(f"The shift for {key} is an odds ratio, so it must be above 0; 1 means no shift.")
        if (column.kind == "nominal") != (label is not None):
            wanted = f"{column.name}[{column.levels[0]}]" if label is None else column.name
            raise AdvisorError(f"A level is named for nominal columns and only for those. Write the shift as {wanted}.")
        if label is not None and label not in column.levels:
            raise unknown(f"level of {column.name}", label, column.levels)
        return cls(column, amount, None if label is None else column.levels.index(label))

    @classmethod
    def in_steps(cls, column: Column, steps: float, odds_ratio: float, positive: bool = False) -> "Shift":
        """A shift of so many standard deviations, where for categories one of them stands for `odds_ratio`.

        A column that must stay `positive`, as under a logarithm, is shifted on the log scale.
        """
        observed = column.values[column.known]
        if positive and column.kind == "continuous" and observed.min() > 0:
            return cls(column, float(f"{np.exp(steps * np.log(observed).std()):.3g}"), ratio=True)
        if not column.categorical:
            return cls(column, float(f"{steps * observed.std():.2g}"))
        commonest = int(np.bincount(observed.astype(int)).argmax()) if column.kind == "nominal" else None
        return cls(column, float(f"{odds_ratio**steps:.2g}"), commonest)

    @property
    def key(self) -> str:
        return self.column.name if self.level is None else f"{self.column.name}[{self.column.levels[self.level]}]"

    @property
    def size(self) -> str:
        if self.ratio:
            return f"×{self.amount:g}"
        return f"odds ×{self.amount:g}" if self.column.categorical else f"{self.amount:+g}"

    @property
    def meaning(self) -> str:
        column = self.column
        if not column.categorical:
            return f"{column.name} {'higher' if self.amount >= 0 else 'lower'} by {abs(self.amount):g}"
        target = "higher" if column.kind == "ordinal" else column.levels[-1 if self.level is None else self.level]
        return f"the odds that {column.name} is {target} multiplied by {self.amount:g}"

    @property
    def event(self) -> Event:
        return Event(f"The imputed values were shifted: {self.meaning}.", serious=True)

    def apply(self, fill: Floats, rng: np.random.Generator) -> Floats:
        column = self.column
        if not column.categorical:
            moved = fill * self.amount if self.ratio else fill + self.amount
            # Rounding up with a chance equal to the fraction keeps the mean shift.
            return np.floor(moved + rng.random(len(fill))).clip(0) if column.kind == "count" else moved
        if self.amount == 1:
            return fill
        codes = column.points.searchsorted(fill)
        seen = np.bincount(column.points.searchsorted(column.values[column.known]), minlength=len(column.points))
        # One imaginary cell, spread like the observed ones, lets a level that was never drawn gain some.
        shares = (np.bincount(codes, minlength=len(seen)) + seen / seen.sum()) / (len(fill) + 1)
        if self.level is None:
            return column.points[_move_up(codes, shares, self.amount, rng)]
        two = np.array([1 - shares[self.level], shares[self.level]])
        is_level = _move_up((codes == self.level) * 1, two, self.amount, rng) == 1
        others = np.where(np.arange(len(shares)) == self.level, 0.0, shares)
        replacement = draw_categories(np.tile(others[:, None], len(fill)), rng)
        return column.points[np.where(is_level, self.level, np.where(codes == self.level, replacement, codes))]


def _move_up(codes: Rows, shares: Floats, odds_ratio: float, rng: np.random.Generator) -> Rows:
    """Give each cell a rank within its category, move the ranks on the logit scale, and read the categories off."""
    ends = shares.cumsum()
    ranks = (ends[codes] - shares[codes] * rng.random(len(codes))).clip(1e-12, 1 - 1e-12)
    return np.asarray(ends[:-1].searchsorted(special.expit(special.logit(ranks) + np.log(odds_ratio))))


def split_key(table: Table, key: str) -> tuple[Column, str | None]:
    for column in table:
        if key not in table and key.startswith(f"{column.name}[") and key.endswith("]"):
            return column, key[len(column.name) + 1 : -1]
    return table[key], None
