"""A table: columns in the user's order, with where they came from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from advisor.specs.errors import unknown
from advisor.specs.setup import Role, Setup, Source
from advisor.tables.column import Column, Floats, Rows

# What a method drew for each column: one value per entry of `Column.missing_rows`, NaN where it left the cell.
Fills = Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    source: Source = field(default_factory=Source)
    setup: Setup = field(default_factory=Setup)
    notes: tuple[str, ...] = ()  # how the file was read: its encoding, a title skipped, and so on

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def __iter__(self) -> Iterator[Column]:
        return iter(self.columns)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self:
            raise unknown("column", name, self.names)
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def names(self) -> list[str]:
        return list(self._by_name)

    @property
    def modelled(self) -> list[Column]:
        return [column for column in self.columns if column.modelled]

    def with_role(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    def with_columns(self, changed: Iterable[Column]) -> Self:
        """A copy in which each column given replaces its namesake."""
        return replace(self, columns=tuple((self._by_name | {column.name: column for column in changed}).values()))

    def take(self, rows: Rows) -> Self:
        return replace(self, columns=tuple(column.take(rows) for column in self.columns))
