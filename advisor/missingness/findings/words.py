"""Text among numbers: limits and brackets such as "<0.5", infinities, and everything else."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.undetected import weigh
from advisor.specs.errors import counted, listing
from advisor.tables.absence import NOT_APPLICABLE
from advisor.tables.column import Column, Status
from advisor.tables.table import Table

Words = Mapping[str, list[str]]  # by column
STATUS_OF_REPLY = {"missing": Status.MISSING, "not-applicable": Status.NOT_APPLICABLE}
_NUMBER = r"[$€£]?\s*(-?(?:\d[\d,]*\.?\d*|\.\d+)(?:e-?\d+)?)\s*(k?)%?"
_PLAIN = r"(-?\d+\.?\d*)(k?)"
_FORMS = {
    "below": rf"(?:<|under|below|less than)\s*{_NUMBER}",
    "at most": rf"(?:<=|≤|up to)\s*{_NUMBER}|{_NUMBER}\s*or (?:less|fewer|under)",
    "above": rf"(?:>|over|above|more than)\s*{_NUMBER}",
    "at least": rf"(?:>=|≥|at least)\s*{_NUMBER}|{_NUMBER}\s*(?:\+|or (?:more|over|older))",
    "between": rf"{_NUMBER}\s*(?:-|–|to)\s*{_NUMBER}|[(\[]{_PLAIN},\s*{_PLAIN}[)\]]",
}
_UNDETECTED = r"<\s*(lod|loq|lloq|dl|mdl)|bdl|blq|bql|not detected|undetect(ed|able)|below (the )?(detection )?limit"
_INFINITE = r"[-+]?(inf|infinity|∞)"


def interval_of(word: str, column: Column) -> tuple[float, float] | None:
    """The least and greatest value that a word allows."""
    text, least = word.strip().casefold(), column.tally[0][0]
    floor = 0.0 if least >= 0 else -np.inf
    if re.fullmatch(_UNDETECTED, text):
        return (floor, least) if least > 0 else None  # the least value measured stands in for the limit
    for form, pattern in _FORMS.items():
        if found := re.fullmatch(pattern, text):
            parts = [part for part in found.groups() if part is not None]
            ends = [_number(digits) * (1000 if k else 1) for digits, k in zip(parts[::2], parts[1::2], strict=True)]
            if form == "between" and parts[3] and not parts[1]:  # 10-20k
                ends[0] *= 1000 if ends[0] * 1000 < ends[1] else 1
            step = float(form in ("below", "above") and column.whole and ends[0] % 1 == 0)
            low, high = {
                "below": (floor if ends[0] > 0 else -np.inf, ends[0] - step),
                "at most": (floor if ends[0] > 0 else -np.inf, ends[0]),
                "above": (ends[0] + step, np.inf),
                "at least": (ends[0], np.inf),
            }.get(form, (ends[0], ends[-1]))
            return (low, high) if low <= high else None
    return None


def _number(digits: str) -> float:
    """A comma before exactly three digits separates thousands, and any other is a decimal mark."""
    grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    try:
        return float(digits.replace(",", "" if grouped else "."))
    except ValueError:
        return np.nan


def words_among_numbers(table: Table, inquiry: Inquiry) -> Table:
    sorts: dict[str, dict[str, list[str]]] = {"intervals": {}, "infinite": {}, "skipped": {}, "words": {}}
    ambiguous: dict[str, list[str]] = {}
    for column in table.modelled:
        measured = not column.categorical and len(column.tally[0]) > 1 and column.tally[0][0] > 0
        for word in column.words:
            if measured and re.fullmatch(inquiry.settings.undetected_labels, word.strip(), re.IGNORECASE):
                ambiguous.setdefault(column.name, []).append(word)
                continue
            sort = "infinite" if re.fullmatch(_INFINITE, word, re.IGNORECASE) else "words"
            if NOT_APPLICABLE.search(word):
                sort = "skipped"
            elif not column.coded and len(column.tally[0]) > 1 and interval_of(word, column):
                sort = "intervals"
            sorts[sort].setdefault(column.name, []).append(word)
    if found := sorts["intervals"]:
        evidence = f"A limit or a range stands in place of a number in {_where(table, found)}."
        if inquiry.ask("intervals", "interval", found, evidence, settled=True) == "inside":
            table = table.with_columns(
                _with_intervals(table[name], {word: interval_of(word, table[name]) for word in words})
                for name, words in found.items()
            )
    for name, words in ambiguous.items():
        table = _undetected_or_undone(table, inquiry, table[name], words)
    if found := sorts["infinite"]:
        rows = np.unique(np.concatenate([table[name].words[word] for name in found for word in found[name]])) + 1
        evidence = f"Infinite values are in {_where(table, found)}, at row{'s' * (len(rows) > 1)} {listing(rows)}."
        table = _mark(table, inquiry, found, inquiry.ask("infinite", "infinite", found, evidence))
    if found := sorts["skipped"]:
        inquiry.note("not-applicable", found, f"Text says that no value applies in {_where(table, found)}.")
        table = _mark(table, inquiry, found, "not-applicable")
    if found := sorts["words"]:
        known = {_reason(word, inquiry) for words in found.values() for word in words} - {"other text"}
        examples = f", such as {listing(sorted(known)[:3])}," * bool(known)
        evidence = f"Text{examples} stands among the numbers in {_where(table, found)}."
        table = _mark(table, inquiry, found, inquiry.ask("words", "missing-code", found, evidence))
    return table


def _undetected_or_undone(table: Table, inquiry: Inquiry, column: Column, words: list[str]) -> Table:
    found = {column.name: words}
    below, why = weigh(table, column, np.concatenate([column.words[word] for word in words]), inquiry.settings)
    evidence = f"Found {listing(words, 3)} in {_where(table, found)}. {why}"
    reply = inquiry.ask("nd", "interval", found, evidence, about=column.name, suggested="below" if below else "missing")
    if reply == "below":
        return table.with_columns([_with_intervals(column, dict.fromkeys(words, (0.0, column.tally[0][0])))])
    return _mark(table, inquiry, found, reply)


def _where(table: Table, found: Words) -> str:
    cells = {name: sum(len(table[name].words[word]) for word in words) for name, words in found.items()}
    return listing((f"{counted(count, 'cell')} of {name}" for name, count in cells.items()), 3)


def _reason(word: str, inquiry: Inquiry) -> str:
    """Only stock phrases are repeated in messages, since other text may say who a person is."""
    stock = (
        f"{inquiry.settings.missing_labels}|{inquiry.settings.undetected_labels}|{_INFINITE}|{NOT_APPLICABLE.pattern}"
    )
    return word if re.fullmatch(stock, word, re.IGNORECASE) else "other text"


def _mark(table: Table, inquiry: Inquiry, found: Words, reply: str) -> Table:
    if reply not in STATUS_OF_REPLY:
        return table
    changed = []
    for name, words in found.items():
        column, reasons = table[name], Counter(table[name].reasons)
        for word in words:
            reasons[_reason(word, inquiry)] += len(column.words[word])
        column = column.with_cells(np.concatenate([column.words[word] for word in words]), STATUS_OF_REPLY[reply])
        gone = set(words)
        rest = {word: rows for word, rows in column.words.items() if word not in gone}
        changed.append(replace(column, words=rest, reasons=dict(reasons)))
    return table.with_columns(changed)


def _with_intervals(column: Column, limits: Mapping[str, tuple[float, float] | None]) -> Column:
    """The words stay, to be written wherever a method does not fill their cells."""
    intervals = np.full((len(column.values), 2), np.nan) if column.intervals is None else column.intervals.copy()
    for word, ends in limits.items():
        intervals[column.words[word]] = ends
    column = column.with_cells(~np.isnan(intervals[:, 0]), Status.MISSING)
    # What lies inside a bracket need not be one of the values seen outside it.
    return replace(column, intervals=intervals, kind="count" if column.kind == "count" else "continuous", levels=())
