"""The rows that a shift is limited to. Each is written after an @, as in `score@treated@dropouts`."""

import re
from dataclasses import dataclass, field
from math import inf, isfinite, nan, nextafter

import numpy as np

from advisor.models.formula import levels_seen
from advisor.numerics.arrays import Mask, Rows
from advisor.specs.errors import AdvisorError, unknown
from advisor.tables.column import MODELLED, Column
from advisor.tables.table import Fills, Table
from advisor.tables.visits import Visits, has_visits

DROPOUTS, MISSED = "dropouts", "missed"


@dataclass(frozen=True)
class Group:
    """The rows in which a column lies between two values, or else those that `fixed` marks."""

    key: str
    phrase: str = field(compare=False)  # follows a noun: "the missing values where sex is male"
    column: Column | None = field(default=None, compare=False)
    limits: tuple[float, float] = field(default=(-inf, inf), compare=False)
    fixed: Mask | None = field(default=None, compare=False)

    @classmethod
    def level(cls, table: Table, column: Column, label: str, value: float) -> "Group":
        if table.trial and table.trial.arm == column.name:
            bare = label not in (DROPOUTS, MISSED) and "@" not in label
            return cls(label if bare else f"{column.name}:{label}", arm_phrase(column, label), column, (value, value))
        return cls(f"{column.name}:{label}", f"where {column.name} is {label}", column, (value, value))

    @classmethod
    def beyond(cls, column: Column, sign: str, cut: float) -> "Group":
        side, limits = ("above", (nextafter(cut, inf), inf)) if sign == ">" else ("below", (-inf, nextafter(cut, -inf)))
        return cls(f"{column.name}{sign}{cut:.15g}", f"where {column.name} is {side} {cut:.15g}", column, limits)

    @classmethod
    def absence(cls, table: Table, shifted: Column, key: str) -> "Group":
        if not has_visits(table):
            raise AdvisorError(f"@{key} is for repeated measures. Name the person with --id and the visit with --time.")
        visits = Visits.of(table)
        left = visits.gather(visits.dropped_out(shifted).astype(float)) == 1
        return cls(key, "after dropout", fixed=left) if key == DROPOUTS else cls(key, "at missed visits", fixed=~left)

    def holds(self, rows: Rows, fills: Fills) -> Mask:
        """A row whose own group was imputed belongs to the group that it has in this copy."""
        if self.column is None:
            assert self.fixed is not None
            return self.fixed[rows]
        values = self.column.filled(fills.get(self.column.name))[rows]
        return (values >= self.limits[0]) & (values <= self.limits[1])


def arm_phrase(arm: Column, label: str) -> str:
    """A label such as 1 or yes does not name an arm by itself."""
    telling = arm.coded and label.casefold() not in ("yes", "no", "true", "false")
    return f"in the {label} arm" if telling else f"in the arm with {arm.name} {label}"


def arms(table: Table) -> list[Group]:
    """The arms of a trial, with the control last."""
    if table.trial is None or table.trial.arm not in table:
        return []
    column, control = table[table.trial.arm], table.trial.control
    levels = sorted(levels_seen(column), key=lambda level: level[1] == control)
    return [Group.level(table, column, *level) for level in levels]


def parse_groups(table: Table, shifted: Column, text: str) -> tuple[Group, ...]:
    """`text` is what follows the first @. A name may hold an @ itself, so the longest reading is tried first."""
    parts = text.split("@")
    for count in range(len(parts), 0, -1):
        try:
            first = _group(table, shifted, "@".join(parts[:count]))
        except AdvisorError:
            if count == 1:
                raise
            continue
        return first, *(parse_groups(table, shifted, "@".join(parts[count:])) if parts[count:] else ())
    return ()


def _group(table: Table, shifted: Column, text: str) -> Group:
    if text in (DROPOUTS, MISSED):
        return Group.absence(table, shifted, text)
    by_label = {group.key: group for group in arms(table)}
    if text in by_label:
        return by_label[text]
    signs = list(re.finditer("[:<>]", text))
    for sign in reversed(signs):
        if (name := text[: sign.start()]) in table:
            return _of_column(table, table[name], sign[0], text[sign.end() :])
    if signs:
        raise unknown("column", text[: signs[0].start()], table.names)
    fault = unknown("group", text, [*by_label, *[DROPOUTS, MISSED] * has_visits(table)])
    raise AdvisorError(f"{fault} Any other is written with its column, as in {shifted.name}@sex:male.")


def _of_column(table: Table, column: Column, sign: str, value: str) -> Group:
    if column.kind not in MODELLED:
        raise AdvisorError(f"{column.name} was read as {column.kind}, so it cannot give the groups of a shift.")
    if sign == ":":
        levels = dict(levels_seen(column))
        if value not in levels:
            raise unknown(f"value of {column.name}", value, levels)
        return Group.level(table, column, value, levels[value])
    try:
        cut = float(value)
    except ValueError:
        cut = nan
    if column.coded or not isfinite(cut):
        raise AdvisorError(f"In {column.name}{sign}{value}, {sign} needs a column of numbers and then a number.")
    return Group.beyond(column, sign, cut)


def within(groups: tuple[Group, ...], rows: Rows, fills: Fills) -> Mask:
    return np.asarray(np.all([np.ones(len(rows), dtype=bool), *(group.holds(rows, fills) for group in groups)], axis=0))
