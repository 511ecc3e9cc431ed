"""The default analysis of a table that was stacked, under the names of the user's own columns."""

from dataclasses import dataclass
from typing import Self

from advisor.models.analysis import Means
from advisor.models.estimates import Estimates
from advisor.tables.table import Fills, Table, Wide
from advisor.tables.wide import as_given


@dataclass(frozen=True)
class WideMeans:
    columns: tuple[str, ...]  # as stacked
    own: Means
    description = Means.description
    ratio = None

    @classmethod
    def of(cls, wide: Wide, names: tuple[str, ...]) -> Self:
        parts = [part for name in names for part in wide.measures.get(name, {0: name}).values()]
        return cls(names, Means.of(wide.table, [part for part in parts if wide.table[part].known.any()]))

    def fit(self, table: Table, fills: Fills) -> Estimates:
        return self.own.fit(*as_given(table, fills))
