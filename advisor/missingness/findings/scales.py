"""Items that share a set of ordered answers, and the scores that the user builds from them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.stated import about
from advisor.models.expressions import Expression, Names, split_at
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import Column, Status
from advisor.tables.ordering import evident_order
from advisor.tables.relations import Identity
from advisor.tables.table import Table

_FEWEST_ITEMS = 3


def report_items(table: Table, inquiry: Inquiry) -> None:
    batteries: dict[tuple[str, ...], list[str]] = {}
    for column in table.modelled:
        if column.kind == "ordinal":
            batteries.setdefault(column.levels, []).append(column.name)
    for levels, names in batteries.items():
        if len(names) >= _FEWEST_ITEMS:
            order = " < ".join(levels) if len(levels) <= 7 else f"{levels[0]} to {levels[-1]}"
            inquiry.note("items", names, f"{listing(names, 4)} are treated as ordered answers: {order}.")


def add_scores(table: Table, inquiry: Inquiry) -> Table:
    """A score is the mean of its items, computed after they are imputed (Eekhout et al. 2014)."""
    for score, text in table.setup.scales.items():
        with about(f"the scale {score}"):
            if score in table or not score.strip():
                raise AdvisorError("A score is a new column, so it needs a name that the table does not have.")
            keyed = [_item(table, entry) for entry in split_at(text, ",") if entry]
            items = _on_one_scale([item for item, _ in keyed])
        table = table.with_columns(items)
        low = min(item.bounds[0] if np.isfinite(item.bounds[0]) else _ends(item)[0] for item in items)
        high = max(item.bounds[1] if np.isfinite(item.bounds[1]) else _ends(item)[1] for item in items)
        first = float(items[0].coded)  # labels count from 1
        reverse = [item.name for item, is_reversed in keyed if is_reversed]
        forward, backward = "(_{} + 1)" if first else "_{}", f"({low + high + first:g} - _{{}})"
        terms = [(backward if item.name in reverse else forward).format(place) for place, item in enumerate(items)]
        formula = Expression(f"({' + '.join(terms)}) / {len(items)}", Names([item.name for item in items]))
        blank = np.full(len(table), np.nan)
        status = np.full(len(table), Status.MISSING, dtype=np.uint8)
        column = Column(score, "continuous", "use", pd.Series(blank, items[0].cells.index), blank, status)
        table = table.with_columns([column]).relating(identities=(Identity(score, formula),))
        message = f"{score} is the mean of {counted(len(items), 'item')} scored {low + first:g} to {high + first:g}"
        message += f", with {listing(reverse, 4)} reversed" * bool(reverse)
        inquiry.note("scale", [score, *formula.columns], f"{message}.{_against_the_rest(items, reverse)}")
    return table


def _item(table: Table, entry: str) -> tuple[Column, bool]:
    is_reversed = entry.startswith("-") and entry not in table
    name = entry[is_reversed:].strip()
    column = table[name if name in table else name.strip("`")]
    if not column.modelled or column.kind == "nominal" or not column.known.any():
        raise AdvisorError(f"{column.name} does not hold numbers or ordered answers. Correct its kind and its levels.")
    return column, is_reversed


def _ends(item: Column) -> tuple[float, float]:
    points = item.points if item.categorical else item.tally[0]
    return float(points[0]), float(points[-1])


def _on_one_scale(items: list[Column]) -> list[Column]:
    """An answer that nobody gave to one item must not renumber that item's other answers."""
    if len({item.name for item in items}) < max(len(items), 2):
        raise AdvisorError("List at least two items, each once, with commas between them.")
    if not any(item.coded for item in items) or (all(i.coded and i.levels == items[0].levels for i in items)):
        return items
    answers = list(dict.fromkeys(level for item in items for level in item.levels))
    fullest = max((item.levels for item in items), key=len)
    order = list(fullest) if len(fullest) == len(answers) else evident_order(answers)
    if order is None or not all(item.coded for item in items):
        raise AdvisorError("Its items do not share one set of answers. Give each of them the same levels.")

    def renumbered(item: Column) -> Column:
        places = np.array([*(order.index(level) for level in item.levels), np.nan])
        values = places[np.where(item.known, item.values, -1).astype(np.intp)]
        return replace(item, values=values, levels=tuple(order), kind="ordinal" if len(order) > 2 else "binary")

    return [renumbered(item) for item in items]


def _against_the_rest(items: list[Column], reverse: list[str]) -> str:
    """A forgotten minus shows as an item that runs against the others."""
    keyed = pd.DataFrame({item.name: -item.values if item.name in reverse else item.values for item in items})
    with_others = (keyed.corr().sum() - 1) / (len(items) - 1)
    if not (contrary := list(with_others.index[with_others < -2 / np.sqrt(len(keyed))])):
        return ""
    return f" Check the keying of {listing(contrary, 4)}: as given, high answers go with low ones on the other items."
