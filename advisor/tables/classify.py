"""From a raw column and the user's settings to a `Column`."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.setup import ColumnSetup, Kind
from advisor.tables.absence import MARKERS, find_absence
from advisor.tables.batteries import in_battery
from advisor.tables.column import CATEGORICAL, MODELLED, Column, Floats, Mask, Status, grouped
from advisor.tables.dates import Dates, could_be_day_numbers, dates_in_numbers
from advisor.tables.entries import Entries
from advisor.tables.kinds import (
    MOST_LEVELS,
    kind_of_free_labels,
    kind_of_numbers,
    named_like_code,
    named_like_date,
    named_like_unordered,
    numbers_identify,
)
from advisor.tables.levels import find_labels, stated_order
from advisor.tables.numerals import number_text
from advisor.tables.ordering import are_brackets
from advisor.tables.raw import Raw


@dataclass(frozen=True, eq=False)
class Typed:
    """A column fresh from typing, with the settings that made it."""

    settings: ColumnSetup
    column: Column
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Meaning:
    kind: Kind
    values: Floats  # per entry; NaN for one that is present makes it a word
    levels: tuple[str, ...] = ()
    coded: bool = False
    level_cells: Mapping[str, object] = field(default_factory=dict)
    date_format: str = ""


def classify(raw: Raw, name: str, settings: ColumnSetup) -> Typed:
    classifier = _Classifier(raw, name, settings)
    return Typed(settings, classifier.column(), tuple(classifier.notes))


def _holds_clock_times(cells: "pd.Index[Any]") -> bool:
    return cells.dtype == object and len(cells) > 0 and all(isinstance(cell, dt.time | dt.timedelta) for cell in cells)


class _Classifier:
    def __init__(self, raw: Raw, name: str, settings: ColumnSetup) -> None:
        self.name, self.settings, self.raw = name, settings, raw.columns[name]
        self.siblings = raw.columns
        self.from_file = raw.header is None
        self.entries = Entries.of(self.raw.cells, raw.decimal)
        self.absence = find_absence(
            self.entries, self.raw.codebook, settings.missing_codes, settings.not_applicable_codes
        )
        self.cells = self.raw.cells
        self.notes: list[str] = []

    def column(self) -> Column:
        meaning, entries, role = self._meaning(), self.entries, self.settings.role or "use"
        is_word = self.absence.present & np.isnan(meaning.values)
        status = entries.spread(np.where(is_word, Status.LEFT, self.absence.status).astype(np.uint8), Status.MISSING)
        if role != "use" or meaning.kind not in MODELLED:
            status[status == Status.MISSING] = Status.LEFT
        words = {}
        if is_word.any():
            texts = {int(entry): entries.text(int(entry)) for entry in np.flatnonzero(is_word)}
            word, distinct = pd.factorize(pd.Series(texts, dtype=object).reindex(range(len(entries))))
            words = grouped(list(distinct), entries.spread(word, -1))
        return Column(
            name=self.name,
            kind=meaning.kind,
            role=role,
            cells=self.cells,
            values=entries.spread(np.where(self.absence.present, meaning.values, np.nan), np.nan),
            status=status,
            levels=meaning.levels,
            coded=meaning.coded,
            label=self.raw.label,
            reasons=dict(self.absence.reasons),
            words=words,
            level_cells=meaning.level_cells,
            date_format=meaning.date_format,
            codebook=self.raw.codebook,
        )

    def _meaning(self) -> _Meaning:
        kind, entries = self.settings.kind, self.entries
        if self.settings.levels is not None and kind not in (None, *CATEGORICAL):
            raise AdvisorError(f"'{self.name}' cannot have levels and be {kind}. Make it ordinal or nominal.")
        if kind in ("identifier", "text"):
            return self._carried(kind)
        if kind is None and (self.cells.dtype.kind == "m" or _holds_clock_times(entries.cells)):
            self.notes.append(
                f"'{self.name}' holds times or durations, and is carried through. Convert it to numbers to use it."
            )
            return self._carried("text")
        if kind is None and named_like_code(self.name) and not entries.stored_as_numbers:
            return self._labels(numeric=False)
        markers = entries.spelt(MARKERS)
        answers = self.absence.present & ~markers
        if kind in (None, *CATEGORICAL) and self.settings.role != "time" and self._are_digit_codes(answers):
            self.absence.mark(markers, Status.MISSING)
            few_short = answers.sum() <= 12 and entries.spelt(r"\d\d?")[answers].all()  # 01 to 12
            is_category = kind or self.settings.levels or few_short
            return self._labels(numeric=False) if is_category else self._carried("identifier")
        may_be_dates = kind == "date" or (kind is None and named_like_date(self.name))
        if may_be_dates and (dates := dates_in_numbers(np.where(answers, entries.numbers, np.nan))):
            self.absence.mark(markers, Status.MISSING)
            self.notes.append(f"The numbers in '{self.name}' were read as dates.")
            return self._dates(dates)
        if kind in ("continuous", "count") or (kind != "date" and self._mostly_numbers(answers)):
            self.absence.mark(markers, Status.MISSING)
            if kind is None and could_be_day_numbers(entries.numbers[answers]):
                self.notes.append(
                    f"'{self.name}' was read as numbers, but they could be a spreadsheet's dates. If so, set its kind."
                )
            return self._numbers()
        if kind in (None, "date") and (dates := entries.dates(answers)):
            self.absence.mark(markers, Status.MISSING)
            return self._dates(dates)
        if kind == "date":
            raise AdvisorError(f"'{self.name}' does not hold dates that can be read. Write them as 2024-01-31.")
        return self._labels(numeric=False)

    def _are_digit_codes(self, answers: Mask) -> bool:
        """Digits that a number would spoil: too many of them, or leading zeros."""
        entries = self.entries
        if not ((entries.too_long | entries.padded) & answers).any():
            return False
        numbers = answers & np.isfinite(entries.numbers)
        return bool(numbers.sum() > answers.sum() / 2 and not (entries.numbers[numbers] % 1).any())

    def _mostly_numbers(self, answers: Mask) -> bool:
        entries = self.entries
        labels_text = any(isinstance(code, str) and code.isdigit() for code in self.raw.codebook.value_labels)
        if labels_text or isinstance(self.raw.cells.dtype, pd.CategoricalDtype):
            return False
        numbers = answers & np.isfinite(entries.numbers)
        words = answers & ~numbers
        if entries.stored_as_numbers or not words.any():
            return True
        if not numbers.any():
            return False
        if answers.sum() <= 12 and are_brackets([entries.text(int(entry)) for entry in np.flatnonzero(answers)]):
            # 0, 1, 2 and "3+" are categories; a few measurements beside "<0.5" are not.
            return bool((entries.numbers[numbers] % 1).any() or words[entries.spelt(r"[<≤]\s*\d*\.\d+")].any())
        by_cells = entries.counts[numbers].sum() > entries.counts[words].sum()
        return bool(by_cells or numbers.sum() >= max(5, 2 * words.sum()))

    def _numbers(self) -> _Meaning:
        entries, kind, present = self.entries, self.settings.kind, self.absence.present
        numbers = present & np.isfinite(entries.numbers)
        if present.any() and not numbers.any() and not entries.stored_as_numbers:
            example = entries.text(int(np.flatnonzero(present)[0]))
            raise AdvisorError(f"'{self.name}' cannot be {kind}: it holds no numbers, only text such as '{example}'.")
        if doubt := entries.numerals.doubt:
            raise AdvisorError(
                f"In '{self.name}', {doubt} could have a decimal mark or a thousands separator, and the file does not "
                "show which. Save it as an Excel workbook, or with commas between columns and no thousands separators."
            )
        if entries.numerals.remark:
            self.notes.append(f"In '{self.name}', {entries.numerals.remark}.")
        if self.from_file and not (entries.stored_as_numbers or self.raw.codebook.missing_tags):
            self.cells = self._cells_as_numbers()

        points, position = np.unique(entries.numbers[numbers], return_inverse=True)
        counts = np.bincount(position, entries.counts[numbers], len(points)).astype(np.intp)
        labelled = sum(value in points for value in self.raw.codebook.value_labels if not isinstance(value, str))
        has_labels = labelled > 0 and labelled >= 0.75 * len(points)
        stated = self.settings.levels is not None
        if kind == "nominal" or stated or (has_labels and kind in (None, *CATEGORICAL)):
            return self._labels(numeric=True)
        if kind is None:
            may_identify = self.settings.role not in ("time", "weight") and (numbers == present).all()
            if may_identify and numbers_identify(self.name, points, counts, len(self.cells)):
                return _Meaning("identifier", entries.numbers)
            kind = kind_of_numbers(points, counts, self.raw.codebook.measure)
            if named_like_unordered(self.name) and 2 < len(points) <= 20 and not (points % 1).any():
                kind = "nominal"
        if kind == "nominal":
            return replace(self._labels(numeric=True), kind=kind)
        if kind == "count" and len(illegal := points[(points < 0) | (points % 1 != 0)]):
            raise AdvisorError(f"'{self.name}' cannot be a count: it holds {number_text(illegal[0])}.")
        if kind not in CATEGORICAL:
            return _Meaning(kind, entries.numbers)
        self._check_level_count(kind, len(points))
        return _Meaning(kind, entries.numbers, tuple(map(number_text, points)))

    def _cells_as_numbers(self) -> "pd.Series[Any]":
        """Text from a file becomes numbers, with any words left among them."""
        entries = self.entries
        numbers = entries.spread(entries.numbers, np.nan)
        words = np.flatnonzero(self.absence.present & np.isnan(entries.numbers))
        if len(words):
            cells = entries.numbers.astype(object)
            cells[words] = [entries.text(int(entry)) for entry in words]
            return pd.Series(entries.spread(cells, np.nan), dtype=object)
        whole = not (entries.numbers % 1).any() and (np.abs(numbers) < 2**53).all()
        return pd.Series(numbers.astype(np.int64) if whole else numbers, copy=False)

    def _labels(self, numeric: bool) -> _Meaning:
        entries, kind, stated = self.entries, self.settings.kind, self.settings.levels
        present = self.absence.present
        if numeric and stated is None:
            present = present & np.isfinite(entries.numbers)
        declared = kind or stated or numeric or isinstance(self.raw.cells.dtype, pd.CategoricalDtype)
        if not declared:
            # Beyond this many spellings there is no need to compare them.
            texts = entries.texts.filter(present)[: 5 * MOST_LEVELS]
            spellings, position = np.unique([text.casefold() for text in texts.to_pylist()], return_inverse=True)
            counts = np.bincount(position, entries.counts[present][: len(texts)]).astype(np.intp)
            if free := kind_of_free_labels(self.name, spellings.tolist(), counts):
                return self._carried(free)
        labels = find_labels(self.raw, entries, present, numeric)
        levels = labels.levels if stated is None else stated_order(self.name, labels, stated)
        if kind is None and stated is None and not numeric and len(levels) > MOST_LEVELS:
            return self._carried("identifier")
        ordered = labels.ordered or (stated is not None and numeric and not self.raw.codebook.value_labels)
        ordered = ordered or (
            kind is None and stated is None and numeric and in_battery(self.raw, self.siblings, labels)
        )
        kind = kind or ("binary" if len(levels) == 2 else "ordinal" if ordered and len(levels) > 2 else "nominal")
        self._check_level_count(kind, len(levels))
        if labels.respelt:
            merged = listing(f"'{rare}' as '{usual}'" for rare, usual in labels.respelt.items())
            self.notes.append(f"In '{self.name}', spellings of one answer were merged: {merged}.")

        rank = {level: position for position, level in enumerate(levels)}
        values = np.full(len(entries), np.nan)
        values[list(labels.of_entry)] = [rank[level] for level in labels.of_entry.values()]
        level_cells = labels.cells
        if numeric and not self.raw.codebook.value_labels:
            points = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce").astype(float)
            if kind != "nominal" and points.notna().all() and points.is_monotonic_increasing:
                return _Meaning(kind, entries.numbers, tuple(levels))
            level_cells = {level: point for level, point in zip(levels, points, strict=True) if np.isfinite(point)}
        elif self.from_file and not self.raw.codebook.value_labels and self.cells.dtype in ("str", object):
            tidy = [labels.of_entry.get(entry, entries.text(entry) or None) for entry in range(len(entries))]
            self.cells = pd.Series(pd.array(tidy, dtype="str").take(entries.of_row, allow_fill=True))
            level_cells = {}
        elif unseen := [level for level in levels if level not in level_cells]:
            level_cells = level_cells | self._cells_of_unseen(unseen)
        return _Meaning(kind, values, tuple(levels), True, level_cells)

    def _cells_of_unseen(self, levels: list[str]) -> dict[str, object]:
        """A stated level that no row holds still needs a code to be written as."""
        codes: dict[str, object] = {label: value for value, label in self.raw.codebook.value_labels.items()}
        if codes and (uncoded := [level for level in levels if level not in codes]):
            raise AdvisorError(f"'{self.name}' has no value labelled {listing(uncoded)}. Take it out of the levels.")
        return {level: codes[level] for level in levels if level in codes}

    def _check_level_count(self, kind: Kind, count: int) -> None:
        if kind == "binary" and count != 2:
            raise AdvisorError(
                f"'{self.name}' cannot be binary: it holds {counted(count, 'different value')}. "
                "Choose another kind, or name its missing codes."
            )

    def _dates(self, dates: Dates) -> _Meaning:
        if not dates.doubt:
            return _Meaning("date", dates.days, date_format=dates.spelling)
        doubt = f"In '{self.name}', {dates.doubt} could have the day or the month first"
        if self.settings.kind == "date" or self.settings.role == "time":
            raise AdvisorError(f"{doubt}, and no other date settles it. Write the dates as 2024-01-31.")
        self.notes.append(f"{doubt}, so the column is carried as text. To use it as dates, write them as 2024-01-31.")
        return self._carried("text")

    def _carried(self, kind: Kind) -> _Meaning:
        entries = self.entries
        if entries.stored_as_numbers:
            return _Meaning(kind, np.argsort(entries.cells.argsort()).astype(np.float64))
        return _Meaning(kind, pd.factorize(entries.texts.to_pandas(), sort=True)[0].astype(np.float64))
