"""The ways into a `Table`: a file, a DataFrame, or another table's raw data."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from advisor.specs.errors import AdvisorError, listing, unknown
from advisor.specs.setup import DESIGN_ROLES, Setup, Source
from advisor.tables.classify import Typed, classify
from advisor.tables.completing import as_text
from advisor.tables.formats import DELIMITED, LABELLED, SUFFIXES, WORKBOOKS
from advisor.tables.frames import content_hash, raw_frame
from advisor.tables.limits import check_bytes
from advisor.tables.raw import Raw
from advisor.tables.table import Table

__all__ = ["SUFFIXES", "configure", "from_frame", "preview", "read", "sheets"]

_INFERRED = Setup()
_NO_FILE = Source()


def read(source: Source, setup: Setup = _INFERRED) -> Table:
    """Read `source.path`. The table's own source adds the file's hash and the encoding or sheet that was used."""
    if source.path is None:
        raise AdvisorError("No file is named. Give the path of a table.")
    with _readable(source.path) as path:
        suffix, encoding, sheet = path.suffix.lower(), source.encoding, source.sheet
        check_bytes(path.stat().st_size, f"{path.name} is")
        if sheet is not None and suffix not in WORKBOOKS:
            raise AdvisorError(f"{path.name} is not a workbook, so it has no sheet '{sheet}'. Leave --sheet out.")
        if suffix in DELIMITED:
            from advisor.tables.delimited import read_delimited

            raw, encoding = read_delimited(path, encoding)
        elif suffix in WORKBOOKS:
            from advisor.tables.workbook import read_workbook

            raw, sheet = read_workbook(path, sheet)
        else:
            raw = _read_typed(path, encoding)
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return _typed_table(raw, source.but(sha256=sha256, encoding=encoding, sheet=sheet), setup, {})


def preview(path: str | Path, rows: int = 8, sheet: str | None = None, encoding: str | None = None) -> list[list[str]]:
    """The column names and the first rows, as text."""
    with _readable(path) as path:
        if path.suffix.lower() in DELIMITED:
            from advisor.tables.delimited import preview_delimited

            return preview_delimited(path, rows, encoding)
        if path.suffix.lower() in WORKBOOKS:
            from advisor.tables.workbook import preview_workbook

            return preview_workbook(path, rows, sheet)
        raw = _read_typed(path, encoding, max(rows, 1))
    texts = [as_text(column.cells).fillna("").iloc[:rows] for column in raw.columns.values()]
    return [list(raw.columns), *map(list, zip(*texts, strict=True))]


def sheets(path: str | Path) -> list[str]:
    """The sheets of a workbook; none for any other file."""
    with _readable(path) as path:
        if path.suffix.lower() not in WORKBOOKS:
            return []
        from advisor.tables.workbook import sheet_names

        return sheet_names(path)


def from_frame(frame: pd.DataFrame, setup: Setup = _INFERRED, source: Source = _NO_FILE) -> Table:
    raw = raw_frame(frame)
    return _typed_table(raw, source.but(sha256=content_hash(raw)), setup, {})


def configure(table: Table, setup: Setup) -> Table:
    """The table as first read, typed under `setup`. Whatever later stages did to it is discarded."""
    if table.raw is None:
        raise ValueError("Only a table from read() or from_frame() can be configured.")
    return _typed_table(table.raw, table.source, setup, table.typed)


@contextmanager
def _readable(given: str | Path) -> Iterator[Path]:
    path = Path(given).expanduser()
    try:
        if not path.exists():
            raise AdvisorError(f"There is no file at {path}. Check the name and the folder.")
        if not path.is_file():
            raise AdvisorError(f"{path} is a folder or a device, not a file. Name the file that holds the table.")
        if path.suffix.lower() not in SUFFIXES:
            raise AdvisorError(
                f"{path.name} is not in a format that can be read. Save it as one of {', '.join(SUFFIXES)}."
            )
        with path.open("rb") as file:
            if not file.read(1):
                raise AdvisorError(f"{path.name} is empty. Check that it was saved or exported completely.")
        yield path
    except OSError as error:
        raise AdvisorError(
            f"Cannot read {path}: {error.strerror or error}. Close it in other programs, and check who may open it."
        ) from None


def _read_typed(path: Path, encoding: str | None, rows: int = 0) -> Raw:
    """The formats whose columns have types of their own."""
    if path.suffix.lower() in LABELLED:
        from advisor.tables.labelled import read_labelled

        return read_labelled(path, encoding, rows)
    from advisor.tables.parquet import read_parquet

    return read_parquet(path, rows)


def _typed_table(raw: Raw, source: Source, setup: Setup, earlier: Mapping[str, Typed]) -> Table:
    typed, names = dict(earlier), _chosen(raw, setup)
    for name in names:
        own = setup.of(name)
        settings = own.model_copy(update={"missing_codes": (*own.missing_codes, *setup.missing_codes)})
        if name not in typed or typed[name].settings != settings:
            typed[name] = classify(raw, name, settings)
    notes = (*raw.notes, *(note for name in names for note in typed[name].notes))
    return Table(tuple(typed[name].column for name in names), source, setup, notes, raw=raw, typed=typed)


def _chosen(raw: Raw, setup: Setup) -> list[str]:
    """The columns of `only` and those that describe the design, in the table's own order."""
    for name in (*(setup.only or ()), *setup.columns):
        if name not in raw.columns:
            raise unknown("column", name, raw.columns)
    if setup.only == ():
        raise AdvisorError("No columns are chosen. Name at least one.")
    for role in DESIGN_ROLES:
        if len(holders := [name for name, own in setup.columns.items() if own.role == role]) > 1:
            raise AdvisorError(f"Only one column can be the {role} column, not {listing(holders)}.")
    return [name for name in raw.columns if not setup.only or name in setup.only or setup.of(name).role in DESIGN_ROLES]
