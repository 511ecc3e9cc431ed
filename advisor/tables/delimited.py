"""CSV and its relatives, read as text so that nothing is converted before its column is understood."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import mode

import charset_normalizer
import pyarrow as pa
import pyarrow.csv

from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.layout import SAMPLE_ROWS, Layout, assemble, find_layout
from advisor.tables.limits import check_shape
from advisor.tables.numerals import decimal_mark, matches
from advisor.tables.raw import Raw

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # in order of preference in a tie
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NO_SEPARATOR = "\x1f"
_SAMPLE_BYTES = 2**20
_LONGEST_CELL = 2**24


@dataclass(frozen=True)
class _Top:
    separator: str
    layout: Layout
    rows: list[list[str]]  # the first of the data
    offset: int  # where the data start, in characters
    lines: int  # and in lines


def read_delimited(path: Path, encoding: str | None) -> tuple[Raw, str]:
    text, encoding = _decode(path.read_bytes(), encoding, path.name)
    top = _top(text[: 4 * _SAMPLE_BYTES], path.name)
    body, width = text[top.offset :].replace("\0", ""), len(top.layout.names)
    del text
    check_shape(max(body.count("\n"), body.count("\r")), width, path.name)
    table = _parse_regular(body, top.separator, width) if width > 1 else None
    repairs: list[str] = []
    if table is None:
        body, repairs = _regularised(body, top, path.name)
        table = _parse(body, top.separator, width, keep_blank_lines=True)
    samples = (column[:2000].combine_chunks() for column in table.columns)
    decimal = decimal_mark(samples, "likely point" if top.separator == "," else "unknown")
    raw = assemble(top.layout, [column.to_pandas() for column in table.columns], path.name, decimal)
    how = [f"as {encoding} text"] if encoding.lower().replace("_", "-") not in ("utf-8", "utf8") else []
    how += [f"with {_SEPARATORS[top.separator]} between columns"] if top.separator in ";|" else []
    how += ["with decimal commas"] if decimal == "comma" else []
    notes = [f"Read {', '.join(how)}."] if how else []
    return replace(raw, notes=(*notes, *raw.notes, *repairs)), encoding


def preview_delimited(path: Path, rows: int, encoding: str | None) -> list[list[str]]:
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    if len(start) == _SAMPLE_BYTES:  # cut between characters, which in UTF-16 take two bytes
        end = max(start.rfind(b"\n"), start.rfind(b"\r")) + 1 or len(start)
        start = start[: end + end % 2 * start.startswith(b"\xff\xfe")]
    top = _top(_decode(start, encoding, path.name)[0], path.name)
    width = max(place for place, name in enumerate(top.layout.names, start=1) if name)
    body = [row for row in top.rows if len(row) > 1 or width == 1 or "".join(row).strip()]
    return [(row + [""] * width)[:width] for row in (top.layout.names, *body[:rows])]


def _decode(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError:
            raise AdvisorError(f"There is no encoding called '{encoding}'. Try utf-8, cp1252 or utf-16.") from None
        except UnicodeError:
            raise AdvisorError(f"{name} is not {encoding} text. Leave --encoding out, or give another.") from None
    # The library ranks by likeness to prose, which among numbers prefers cp1252 even for sound UTF-8.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise AdvisorError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8, or give --encoding."
        )
    return str(match).removeprefix("\ufeff"), match.encoding.replace("_", "-")


def _top(sample: str, name: str) -> _Top:
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", sample[:2000])) > len(sample[:2000]) / 50:
        raise AdvisorError(f"{name} is not a text table. Give it the suffix of its real format, or give --encoding.")
    if re.match(r'\s*(\{\s*"|\[\s*[{\[]|<[?!]|<html|<table|%PDF)', sample, re.IGNORECASE):
        raise AdvisorError(f"{name} holds JSON, a web page or a document, not a table. Export the data as CSV.")
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    stream = io.StringIO(sample, newline="")
    stated = re.match(r'"?sep=([\t;|,])"?[\t;,]*\r?\n?', sample, re.IGNORECASE)  # Excel's convention
    lines = list(islice(stream, 10 * SAMPLE_ROWS))
    if stated:
        lines[0] = " " * len(lines[0])
    separator = stated[1] if stated else _separator(lines[:SAMPLE_ROWS])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    records = [(row, reader.line_num) for row in islice(reader, SAMPLE_ROWS)]
    rows = [row for row, _ in records]
    layout = find_layout(rows, name)
    body, used = rows[layout.first_data_row :], records[layout.first_data_row - 1][1]
    if len(layout.names) == 1:
        _require_one_column([layout.names, *body], name)
    return _Top(separator, layout, body, sum(map(len, lines[:used])), used)


def _separator(lines: list[str]) -> str:
    """The one that splits the most lines, the most evenly. Sniffers give up on a title or a short row."""
    written = [line for line in lines if line.strip()]
    if not written:
        return ","
    if "," not in written[0] and all(re.fullmatch(r"-?\d+(,\d+)?\s*|NA\s*", line) for line in written[1:]):
        return _NO_SEPARATOR if any("," in line for line in written) else ","  # one column, with decimal commas

    def score(separator: str) -> float:
        widths = [len(row) for row in csv.reader(written, delimiter=separator, skipinitialspace=True)]
        split = Counter(width for width in widths if width > 1)
        enough = split.total() > len(widths) / 2 or (widths[0] > 1 and split.total() > 1)
        return (split.total() + max(split.values())) / len(widths) if enough else 0

    best = max(_SEPARATORS, key=score)
    return best if score(best) else ","


def _require_one_column(rows: list[list[str]], name: str) -> None:
    words = [row[0].split() for row in rows if row]
    spaced = [line for line in words if len(line) > 3 or (len(line) > 1 and len(line) == len(words[0]))]
    if len(spaced) > 0.8 * len(words):
        raise AdvisorError(
            f"{name} is not a table with commas, semicolons or tabs between its columns. Save it as CSV."
        )


def _parse_regular(body: str, separator: str, width: int) -> pa.Table | None:
    """The quick way, for rows of equal length with sound quoting. Arrow lets a stray quote swallow later rows."""
    if '"' in body:
        ends = f"{separator}\r\n"
        field = f'(?:"(?:[^"]|"")*"| *(?:[^" {ends}][^{ends}]*)?)'
        if not matches(pa.array([body], pa.large_string()), f"{field}(?:[{ends}]{field})*")[0]:
            return None
    try:
        return _parse(body, separator, width, keep_blank_lines=False)
    except pa.ArrowInvalid:
        return None


def _parse(body: str, separator: str, width: int, keep_blank_lines: bool) -> pa.Table:
    types = {str(place): pa.large_string() for place in range(width)}
    if not body:
        return pa.schema(types).empty_table()
    return pyarrow.csv.read_csv(
        pa.BufferReader(body.encode()),
        pyarrow.csv.ReadOptions(column_names=list(types), block_size=2 * _LONGEST_CELL),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values='"' in body, ignore_empty_lines=not keep_blank_lines
        ),
        pyarrow.csv.ConvertOptions(column_types=types, null_values=["", " "], strings_can_be_null=True),
    )


def _regularised(body: str, top: _Top, name: str) -> tuple[str, list[str]]:
    """The same rows, all of one length. In a file of one column, a blank line between values is a missing value."""
    width, out = len(top.layout.names), io.StringIO()
    writer = csv.writer(out, delimiter=top.separator)
    # A spare separator on most rows is a habit of the export. On one row, it has pushed the values along.
    longest = max(width, mode([len(row) for row in top.rows if row] or [0]))
    short = []
    for line, row in _numbered_rows(body.rstrip("\r\n "), top, name):
        if "".join(row[width:]).strip() or (len(row) > longest and "".join(row).strip()):
            raise AdvisorError(
                f"{name}, line {line}, has {len(row)} values under {counted(width, 'column name')}. Put quotes around "
                "any value that contains the separator, such as a decimal comma, or add the missing name."
            )
        if len(row) > 1 or width == 1 or "".join(row).strip():
            writer.writerow(row[:width] + [""] * (width - len(row)))
            if 1 < width > len(row):
                short.append(line)
    note = f"{counted(len(short), 'row')} ended early (line {listing(short, 4)}); the absent cells count as missing."
    return out.getvalue(), [note] if short else []


def _numbered_rows(body: str, top: _Top, name: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(body, newline=""), delimiter=top.separator, skipinitialspace=True, strict=True)
    line = top.lines + 1
    try:
        for row in reader:
            yield line, row
            line = top.lines + reader.line_num + 1
    except csv.Error:
        raise AdvisorError(
            f"{name}, line {line}, opens a quotation mark that does not close at the end of its value. "
            "Remove or double the mark, or save the table again from a spreadsheet."
        ) from None
