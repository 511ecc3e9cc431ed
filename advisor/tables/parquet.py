"""Parquet files. Variable and value labels travel in each field's metadata."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from advisor.specs.errors import AdvisorError
from advisor.tables.column import Column
from advisor.tables.completing import Block, of_one_type
from advisor.tables.limits import check_bytes, check_shape
from advisor.tables.raw import Codebook, Raw, RawColumn, distinct_names

_KEY = b"advisor"


def read_parquet(path: Path, rows: int = 0) -> Raw:
    """All rows, or the first `rows`."""
    try:
        with pq.ParquetFile(path) as file:
            about = file.metadata
            if not about.num_rows or not about.num_columns:
                raise AdvisorError(f"{path.name} has no rows. Check that it was saved or exported completely.")
            check_shape(rows or about.num_rows, about.num_columns, path.name)
            size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
            check_bytes(0 if rows else size, f"{path.name} unpacks to")
            batches, size = [], 0
            for batch in file.iter_batches(rows or 16_384):
                # Repeated text is stored once, so the stated size can be far below the real one.
                batches.append(batch)
                size += batch.nbytes
                check_bytes(size, f"{path.name} unpacks to over")
                if rows:
                    break
        table = pa.Table.from_batches(batches)
        names, notes = distinct_names(table.column_names)
        columns = {name: _column(table.field(place), table.column(place)) for place, name in enumerate(names)}
    except (pa.ArrowException, OSError) as error:
        raise AdvisorError(f"{path.name} is damaged or is not a Parquet file ({error}). Export it again.") from None
    # pandas stores a nameless index as a column of its own.
    return Raw({name: column for name, column in columns.items() if name != "__index_level_0__"}, tuple(notes))


def _column(field: pa.Field, cells: pa.ChunkedArray) -> RawColumn:
    about = json.loads((field.metadata or {}).get(_KEY, "{}"))
    codebook = Codebook(dict(about.get("value_labels", ())), measure=about.get("measure", ""))
    # Whole numbers with gaps would become floats, which round long identifiers.
    exact = cells.null_count and (pa.types.is_integer(field.type) or pa.types.is_boolean(field.type))
    series: pd.Series[Any] = cells.to_pandas(types_mapper=pd.ArrowDtype if exact else None)
    return RawColumn(series, about.get("label", ""), codebook)


def write_parquet(blocks: Iterable[Block], columns: Mapping[str, Column], path: Path) -> list[str]:
    with ExitStack() as stack:
        writer = None
        for block in blocks:
            arrays = [pa.array(of_one_type(cells), from_pandas=True) for cells in block.values()]
            if writer is None:
                fields = zip(block, arrays, strict=True)
                schema = pa.schema(pa.field(name, a.type, metadata=_about(columns.get(name))) for name, a in fields)
                writer = stack.enter_context(pq.ParquetWriter(path, schema))
            writer.write_table(pa.table(arrays, names=list(block)).cast(writer.schema))
    return []


def _about(column: Column | None) -> dict[bytes, str] | None:
    if column is None:
        return None
    labels = column.codebook.value_labels.items()
    about = {
        "label": column.label,
        "value_labels": [pair for pair in labels if pair[0] not in column.codebook.missing_tags],
        "measure": column.measure,
    }
    return {_KEY: json.dumps(about)}
