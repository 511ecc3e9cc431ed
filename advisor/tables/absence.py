"""Which of a column's entries stand for no value, and why."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from advisor.tables.column import Mask, Status
from advisor.tables.entries import Entries
from advisor.tables.numerals import read_numbers
from advisor.tables.raw import Codebook

ERROR_CELLS = r"#(N/A|NV|DIV/0!|VALUE!|WERT!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|GETTING_DATA)"
MARKERS = r"(?i:na|-?nan|n/a|null|<na>|nat)|\.|\\N"  # missing among numbers or dates; possibly answers among labels
NOT_APPLICABLE = re.compile(
    r"\b(not applicable|inapplicable|does(n't| not) apply|(legitimate|valid) skip|not in universe)\b|^(iap|nap)$",
    re.IGNORECASE,
)


@dataclass
class Absence:
    entries: Entries
    status: NDArray[np.uint8]  # per entry
    reasons: Counter[str] = field(default_factory=Counter)

    @property
    def present(self) -> Mask:
        return np.asarray(self.status == Status.OBSERVED)

    def mark(self, which: Mask, status: Status, reason: str = "") -> None:
        """The first reason given for an entry stands. Without one, the entry's own text is the reason."""
        for entry in np.flatnonzero(which & self.present):
            self.status[entry] = status
            self.reasons[reason or self.entries.text(int(entry))] += int(self.entries.counts[entry])


def find_absence(entries: Entries, codebook: Codebook, missing: Sequence[str], skipped: Sequence[str]) -> Absence:
    """Blanks, the user's codes, the file's declared codes and spreadsheet errors, in that order of priority."""
    absence = Absence(entries, np.where(entries.spelt(""), Status.MISSING, Status.OBSERVED).astype(np.uint8))
    for codes, status in ((skipped, Status.NOT_APPLICABLE), (missing, Status.MISSING)):
        for code in codes:
            absence.mark(_coded_as(entries, codebook, code), status, code)
    for value, label in codebook.value_labels.items():
        if NOT_APPLICABLE.search(label):
            absence.mark(entries.cells.isin([value]), Status.NOT_APPLICABLE, label)
    if codebook.missing_ranges or codebook.missing_tags:
        for cell in filter(codebook.declares_missing, entries.cells.tolist()):
            tag = f".{cell}" if cell in codebook.missing_tags else ""
            absence.mark(entries.cells.isin([cell]), Status.MISSING, codebook.value_labels.get(cell, tag))
    if entries.stored_as_numbers:  # Arrow keeps NaN apart from null
        absence.status[np.isnan(entries.cells.to_numpy(dtype=np.float64, na_value=np.nan))] = Status.MISSING
    absence.mark(entries.spelt(ERROR_CELLS), Status.MISSING)
    return absence


def _coded_as(entries: Entries, codebook: Codebook, code: str) -> Mask:
    """The entries with this text in any letter case, this number, or this value label."""
    text = code.strip().lower()
    number = read_numbers(pa.array([text]), "likely point").numbers[0]
    found = (entries.numbers == number) & ~entries.too_long
    if entries.stored_as_numbers:
        if entries.cells.dtype.kind == "f" and getattr(entries.cells.dtype, "itemsize", 8) == 4:
            found |= entries.numbers == np.float32(number)
        for entry in np.flatnonzero(np.isnan(entries.numbers) | entries.too_long):
            found[entry] = entries.text(int(entry)) == text
    else:
        found |= pc.equal(pc.utf8_lower(entries.texts), text).to_numpy(zero_copy_only=False)
    labelled = [value for value, label in codebook.value_labels.items() if label.strip().lower() == text]
    return np.asarray(found | entries.cells.isin(labelled) if labelled else found)
