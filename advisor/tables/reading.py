"""The ways into a `Table`: a file, a DataFrame, or another table's raw data."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from advisor.specs.errors import AdvisorError, listing, unknown
from advisor.specs.setup import DESIGN_ROLES, Setup, Source
from advisor.tables.classify import Typed, classify
from advisor.tables.delimited import read_delimited
from advisor.tables.formats import SUFFIXES
from advisor.tables.frames import content_hash, raw_frame
from advisor.tables.raw import Raw
from advisor.tables.table import Table

__all__ = ["SUFFIXES", "configure", "from_frame", "read"]

_INFERRED = Setup()
_NO_FILE = Source()


def read(source: Source, setup: Setup = _INFERRED) -> Table:
    path = Path(source.path or "")
    sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
    return _typed_table(read_delimited(path), source.but(sha256=sha256), setup, {})


def from_frame(frame: pd.DataFrame, setup: Setup = _INFERRED, source: Source = _NO_FILE) -> Table:
    raw = raw_frame(frame)
    return _typed_table(raw, source.but(sha256=content_hash(raw)), setup, {})


def configure(table: Table, setup: Setup) -> Table:
    """The table as first read, typed under `setup`. Whatever later stages did to it is discarded."""
    if table.raw is None:
        raise ValueError("Only a table from read() or from_frame() can be configured.")
    return _typed_table(table.raw, table.source, setup, table.typed)


def _typed_table(raw: Raw, source: Source, setup: Setup, earlier: Mapping[str, Typed]) -> Table:
    typed, names = dict(earlier), _chosen(raw, setup)
    for name in names:
        own = setup.of(name)
        settings = own.model_copy(update={"missing_codes": (*own.missing_codes, *setup.missing_codes)})
        if name not in typed or typed[name].settings != settings:
            typed[name] = classify(raw, name, settings)
    notes = (*raw.notes, *(note for name in names for note in typed[name].notes))
    return Table(tuple(typed[name].column for name in names), source, setup, notes, raw, typed)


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
