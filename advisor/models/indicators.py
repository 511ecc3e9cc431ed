"""A regression with a term for each predictor that was missing."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from advisor.models.formula import columns_of
from advisor.models.regression import Regression, redundant_columns
from advisor.numerics.arrays import Floats, Mask
from advisor.tables.column import Status
from advisor.tables.table import Fills, Table


@dataclass(frozen=True)
class WithIndicators(Regression):
    flagged: tuple[str, ...] = ()
    redundant: tuple[str, ...] = ()  # flag terms that the others determine, as when two columns are missing together

    @classmethod
    def around(cls, model: Regression, table: Table, fills: Fills) -> Self:
        flagged = cls(
            model.formula, model.family, model.levels, tuple(n for n in model.formula.covariates if n in fills)
        )
        values, used = flagged.complete_rows(table, fills)
        names, x = flagged.design(table, values, used)
        if not len(x) or not np.isfinite(x).all():
            return flagged
        redundant, own = redundant_columns(x, model.formula.intercept), len(model.formula.design(values)[0])
        return replace(flagged, redundant=tuple(names[j] for j in redundant if j >= own))

    @property
    def description(self) -> str:
        return f"{super().description}, with a flag for each predictor that was missing"

    def design(self, table: Table, values: dict[str, Floats], used: Mask) -> tuple[list[str], Floats]:
        """A flag joins every term of its column, so that the constant chosen as the fill cannot matter."""
        names, x = super().design(table, values, used)
        flags = {name: (table[name].status == Status.MISSING)[used] * 1.0 for name in self.flagged}
        added = {f"{name}[missing]": flag for name, flag in flags.items()}
        for term in self.formula.terms:
            for name in (name for name in columns_of(term) if name in flags):
                parts = {f"{name}[missing]": flags[name]}
                for factor in (factor for factor in term if name not in factor.expression.columns):
                    expanded = factor.expand(values, drop_first=True)
                    parts = {f"{a}:{b}": left * right for a, left in parts.items() for b, right in expanded}
                added |= parts
        added = {name: numbers for name, numbers in added.items() if name not in self.redundant}
        return [*names, *added], np.column_stack([x, *added.values()])
