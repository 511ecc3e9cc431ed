"""SPSS and Stata files, under the names, types and labels that each accepts."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat

from advisor.specs.errors import AdvisorError, listing
from advisor.tables.column import Column
from advisor.tables.completing import Block, as_text, of_one_type
from advisor.tables.raw import Codebook


@dataclass(frozen=True)
class _Rules:
    maker: str
    illegal: str  # what a name may not contain
    longest_name: int
    longest_label: int
    reserved: str


_SPSS = _Rules("SPSS", r"[^\w.@#$]|[²³¹¼-¾]|\.$", 64, 255, "(?i:all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with)")
_STATA = _Rules("Stata", r"[^A-Za-z0-9_]", 32, 80, r"byte|double|float|if|in|int|long|str\d+|strL|using|with")
_LONGEST_VALUE_LABEL = 120  # bytes, in SPSS


@dataclass
class _Variable:
    cells: "pd.Series[Any]"
    codebook: Codebook
    value_labels: dict[Any, str] = field(default_factory=dict)
    as_text: bool = False


def write_labelled(blocks: Iterable[Block], columns: Mapping[str, Column], path: Path) -> list[str]:
    """Neither format can be appended to, so the copies are stacked in memory."""
    rules = _SPSS if path.suffix.lower() == ".sav" else _STATA
    copies = list(blocks)
    names = _legal_names(list(copies[0]), rules)
    variables, labels, notes = {}, {}, []
    for old, new in names.items():
        column = columns.get(old)
        cells = pd.concat([copy[old] for copy in copies], ignore_index=True)
        variables[new] = variable = _variable(cells, column.codebook if column else Codebook(), rules)
        label = (column.label if column else "") or (old if old != new else "")
        labels[new] = _cut(label, rules.longest_label)
        fitting = _fitting_labels(variable, rules)
        if labels[new] != label or any(text not in fitting.values() for text in variable.value_labels.values()):
            notes.append(f"Labels of '{old}' that {rules.maker} cannot hold were shortened or left out.")
        if variable.as_text:
            notes.append(f"'{old}' is stored as text, because {rules.maker} cannot hold all its values as numbers.")
        variable.value_labels = fitting
    if renamed := [f"'{old}' is {new}" for old, new in names.items() if old != new and old in columns]:
        notes.insert(0, f"{rules.maker} refuses some names, so {listing(renamed)}.")

    frame = pd.DataFrame({name: variable.cells for name, variable in variables.items()}, copy=False)
    options: dict[str, Any] = {
        "column_labels": {name: label for name, label in labels.items() if label},
        "variable_value_labels": {name: each.value_labels for name, each in variables.items() if each.value_labels},
    }
    try:
        if rules is _SPSS:
            measures = {names[old]: column.measure for old, column in columns.items()}
            pyreadstat.write_sav(frame, path, variable_measure=measures, **options, **_spss_options(variables))
        else:
            tags = {name: list(tags) for name, each in variables.items() if (tags := each.codebook.missing_tags)}
            pyreadstat.write_dta(frame, path, version=14, missing_user_values=tags, **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        if "Unable to write data" in str(error):
            raise OSError("the disk would take no more") from None
        raise AdvisorError(f"{path.name} cannot be written for {rules.maker} ({error}). Try .csv or .xlsx.") from None
    return notes


def _spss_options(variables: Mapping[str, _Variable]) -> dict[str, Any]:
    ranges, formats = {}, {}
    for name, variable in variables.items():
        codebook = variable.codebook
        is_numeric = variable.cells.dtype.kind in "iuf"
        fitting = [(low, high) for low, high in codebook.missing_ranges if isinstance(low, str) != is_numeric]
        if fitting:
            ranges[name] = [{"lo": low, "hi": high} for low, high in fitting]
        if is_numeric and re.match(r"F|COMMA|DOLLAR|PCT", codebook.display_format):
            formats[name] = codebook.display_format
    return {"missing_ranges": ranges, "variable_format": formats, "row_compress": True}


def _variable(cells: "pd.Series[Any]", codebook: Codebook, rules: _Rules) -> _Variable:
    labels: dict[Any, str] = dict(codebook.value_labels)
    if isinstance(cells.dtype, pd.CategoricalDtype):
        if cells.cat.categories.dtype.kind in "iuf":
            return _variable(cells.astype(object).infer_objects(), codebook, rules)
        # Labelled codes keep the order of the levels, and Stata's mi takes only numeric variables.
        labels = dict(enumerate(map(str, cells.cat.categories), start=1))
        return _Variable((cells.cat.codes.astype(np.float64) + 1).where(cells.notna()), Codebook(), labels)
    if rules is _STATA and cells.dtype == object and cells.isin(codebook.missing_tags).any():
        tagged = cells.isin(codebook.missing_tags)
        return _Variable(cells.mask(tagged).astype(np.float64).astype(object).mask(tagged, cells), codebook, labels)
    cells = of_one_type(cells)
    if cells.dtype.kind == "b":
        labels = {0: "False", 1: "True"}
    if cells.dtype.kind in "iufb":
        numbers = pd.Series(cells.to_numpy(dtype=np.float64, na_value=np.nan))
        if (numbers.abs() < (np.inf if cells.dtype.kind == "f" else 2**53)).sum() == numbers.count():
            return _Variable(numbers, codebook, labels)
        return _Variable(as_text(cells).fillna(""), Codebook(), as_text=True)
    if cells.dtype.kind == "M" and cells.notna().any():
        moments = pd.Series(pd.DatetimeIndex(cells).tz_localize(None).as_unit("us"))
        whole_days = (moments.dropna() == moments.dropna().dt.normalize()).all()
        return _Variable(moments.dt.date.where(moments.notna(), None) if whole_days else moments, Codebook())
    if cells.dtype == object and isinstance(next(iter(cells.dropna()), None), dt.date | dt.time):
        return _Variable(cells, Codebook())
    return _Variable(as_text(cells).fillna(""), codebook, labels)


def _fitting_labels(variable: _Variable, rules: _Rules) -> dict[Any, str]:
    """Stata labels whole numbers and its own missing tags; SPSS labels values of the variable's type."""
    is_text = variable.cells.dtype == "str"
    fitting: dict[Any, str] = {}
    for value, label in variable.value_labels.items():
        if rules is _SPSS:
            if isinstance(value, str) == is_text:
                fitting[value] = _cut(label, _LONGEST_VALUE_LABEL)
        elif value in variable.codebook.missing_tags:
            fitting[value] = label
        elif not is_text and not isinstance(value, str) and value % 1 == 0 and abs(value) < 2**31:
            fitting[int(value)] = label
    return fitting


def _legal_names(names: list[str], rules: _Rules) -> dict[str, str]:
    def legal(name: str) -> str:
        if rules is _STATA:
            name = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
        name = re.sub(f"(?:{rules.illegal})+", "_", name)
        if not name[:1].isalpha() or re.fullmatch(rules.reserved, name):
            name = f"v_{name.lstrip('_')}"
        return _cut(name, rules.longest_name)

    fold = str.casefold if rules is _SPSS else str
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: legal(name) != name):  # a legal name never gives way to a made one
        new, number = legal(name), 1
        while fold(new) in taken:
            number += 1
            new = f"{_cut(legal(name), rules.longest_name - 6)}_{number}"
        chosen[name] = new
        taken.add(fold(new))
    return {name: chosen[name] for name in names}


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
