"""CSV and its relatives, read as text."""

import csv
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from advisor.tables.raw import Raw, RawColumn, distinct_names


def read_delimited(path: Path) -> Raw:
    with path.open(encoding="utf-8-sig", newline="") as file:
        names, notes = distinct_names(next(csv.reader(file)))
    table = pyarrow.csv.read_csv(
        path,
        pyarrow.csv.ReadOptions(column_names=names, skip_rows=1),
        convert_options=pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()), null_values=[""], strings_can_be_null=True
        ),
    )
    return Raw({name: RawColumn(table[name].to_pandas()) for name in names}, tuple(notes))
