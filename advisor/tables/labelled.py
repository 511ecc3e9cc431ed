"""SPSS, Stata and SAS files, with their labels and declared missing codes."""

from pathlib import Path
from typing import Any

import pyreadstat

from advisor.specs.errors import AdvisorError
from advisor.tables.limits import MAX_CELLS, check_shape
from advisor.tables.raw import Codebook, Raw, RawColumn

# The maker, pyreadstat's reader, and whether that can keep declared missing codes.
_READERS: dict[str, tuple[str, Any, bool]] = {
    ".sav": ("SPSS", pyreadstat.read_sav, True),
    ".zsav": ("SPSS", pyreadstat.read_sav, True),
    ".por": ("SPSS", pyreadstat.read_por, False),
    ".dta": ("Stata", pyreadstat.read_dta, True),
    ".sas7bdat": ("SAS", pyreadstat.read_sas7bdat, True),
    ".xpt": ("SAS", pyreadstat.read_xport, False),
}


def read_labelled(path: Path, encoding: str | None, rows: int = 0) -> Raw:
    """All rows, or the first `rows`."""
    _, about = _load(path, encoding, metadataonly=True)
    check_shape(rows or about.number_rows or 0, about.number_columns, path.name)
    # Some files do not state their length, so stop one row past the limit.
    most = rows or (0 if about.number_rows else MAX_CELLS // max(about.number_columns, 1) + 1)
    frame, about = _load(path, encoding, row_limit=most)
    check_shape(len(frame), about.number_columns, path.name)
    if frame.empty:
        raise AdvisorError(f"{path.name} has no rows. Check that it was saved or exported completely.")
    is_spss = _READERS[path.suffix.lower()][0] == "SPSS"
    columns = {}
    for name, cells in frame.items():
        codebook = Codebook(
            value_labels=about.variable_value_labels.get(name, {}),
            missing_ranges=tuple((each["lo"], each["hi"]) for each in about.missing_ranges.get(name, ())),
            missing_tags=tuple(about.missing_user_values.get(name, ())),
            measure=about.variable_measure.get(name, ""),
            display_format=(about.original_variable_types.get(name) or "") if is_spss else "",
        )
        columns[name] = RawColumn(cells, about.column_names_to_labels.get(name) or "", codebook)
    return Raw(columns)


def _load(path: Path, encoding: str | None, **options: object) -> tuple[Any, Any]:
    maker, reader, keeps_codes = _READERS[path.suffix.lower()]
    if keeps_codes:
        options["user_missing"] = True
    if encoding and reader is not pyreadstat.read_por:
        options["encoding"] = encoding
    try:
        frame, about = reader(path, **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        with path.open("rb") as file:
            if b"ENCRYPTED" in file.read(32):
                raise AdvisorError(f"{path.name} is protected by a password. Save a copy without one.") from None
        raise AdvisorError(
            f"{path.name} is damaged or was not saved by {maker} ({error}). "
            f"Save it again from {maker} or, if its text is in an older encoding, give --encoding."
        ) from None
    return frame, about
