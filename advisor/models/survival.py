"""The outcome of a Cox model, Surv(time, event), and which of the event column's values means that it happened."""

import re
from dataclasses import dataclass

import numpy as np

from advisor.models.conditions import point_of
from advisor.models.expressions import Names, quote
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import MODELLED, Column
from advisor.tables.table import Table

_NAME = r"(`(?:[^`]|``)+`|[^\W\d][\w.]*)"
_SURV = re.compile(rf"""\s*Surv\(\s*{_NAME}\s*,\s*{_NAME}\s*(?:==?\s*('[^']*'|"[^"]*"|[^()'"\s,]+)\s*)?\)\s*~""")
_HAPPENED = {"1", "yes", "true", "dead", "died", "death", "deceased", "event"}
_DID_NOT = {"0", "no", "false", "alive", "living", "censored"}
# In a column with such a name, 1 or yes is as likely to mean that there was no event.
_REVERSED_NAMES = re.compile(r"cens|cnsr|alive|living|surviv|free", re.IGNORECASE)
_TIME_NAMES = re.compile(r"time|surv|follow|futime|duration|days|weeks|months|years", re.IGNORECASE)
_EVENT_NAMES = re.compile(r"^(f?u?stat(us)?|vital.?status)$|event|dead|death|died|relapse|cens|cnsr", re.IGNORECASE)


@dataclass(frozen=True)
class Ending:
    """How each row's follow-up ended."""

    column: str
    label: str
    event: float  # the column's value where the event happened
    censored: float


def survival_text(time: str, event: str, label: str) -> str:
    mark = '"' if "'" in label else "'"
    return f"Surv({quote(time)}, {quote(event)} == {label if label.isdigit() else mark + label + mark})"


def split_survival(text: str, table: Table) -> tuple[str, Ending | None]:
    """The model with the time alone as its outcome, and the ending. Any other model comes back as it is."""
    found = _SURV.match(text)
    if not found:
        if re.match(r"\s*surv\s*\(", text, re.IGNORECASE):
            raise AdvisorError(
                'Write a Cox model like "Surv(time, status == 1) ~ age + sex": a column of times, then a column that '
                "says whether the event happened. Start and stop times cannot be used."
            )
        return text, None
    names = Names(table.names)
    time, event = (table[names.reveal(names.hide(name))] for name in found.group(1, 2))
    if fault := time_fault(time):
        raise AdvisorError(f"{time.name} cannot be the time to an event: {fault}. Surv() takes the time first.")
    return f"{found[1]} ~{text[found.end() :]}", _ending(time, event, found[3] and found[3].strip("'\""))


def time_fault(column: Column) -> str | None:
    if column.coded or column.kind not in MODELLED or column.kind == "binary":
        return f"it was read as {column.kind}, and must be a length of time"
    return "it has negative values" if (column.values < 0).any() else None


def endings(column: Column) -> dict[str, float]:
    """The two values of a column that could say whether an event happened; none if it has another number."""
    if column.kind not in MODELLED or len(column.tally[0]) != 2:
        return {}
    return {column.levels[int(v)] if column.coded else f"{v:.15g}": v for v in column.tally[0].tolist()}


def obvious_event(column: Column) -> str | None:
    """The value that can only mean the event. Of 1 and 2 neither can: R takes 2, and many questionnaires take 1."""
    labels = {label.casefold(): label for label in endings(column)}
    happened, did_not = labels.keys() & _HAPPENED, labels.keys() & _DID_NOT
    if not (happened and did_not) or (_REVERSED_NAMES.search(column.name) and happened & {"1", "yes", "true"}):
        return None
    return labels[happened.pop()]


def likely_events(table: Table, time: Column) -> list[Column]:
    """Going by the names, the columns that would make this one a time that some rows never saw the end of."""
    if time_fault(time) or not _TIME_NAMES.search(time.name):
        return []
    return [column for column in table if _EVENT_NAMES.search(column.name) and endings(column)]


def _ending(time: Column, column: Column, stated: str | None) -> Ending:
    name, values = column.name, endings(column)
    if not values:
        raise AdvisorError(
            f"{name} cannot say whether the event happened: it has {counted(len(column.tally[0]), 'distinct value')}, "
            "and must have two, one for the event and one for follow-up that ended without it."
        )
    label = stated or obvious_event(column)
    if label is None:
        counts = (f"{text} in {counted(int(np.sum(column.values == v)), 'row')}" for text, v in values.items())
        habit = " R's survival package takes 2 as the event; other sources take 1." * (list(values) == ["1", "2"])
        ways = " or ".join(survival_text(time.name, name, text) for text in reversed(values))
        raise AdvisorError(f"{name} is {listing(counts)}.{habit} Say which means that the event happened: {ways}.")
    event = values[label] if label in values else point_of(column, label)
    if event not in values.values():
        raise AdvisorError(f"No row has {name} equal to {label}, so there is no event to model.")
    label = next(text for text, value in values.items() if value == event)
    return Ending(name, label, event, next(value for value in values.values() if value != event))
