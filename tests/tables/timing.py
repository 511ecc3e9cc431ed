"""Time the file layer on a generated survey: python -m tests.tables.timing ROWS COLUMNS SUFFIX..."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from advisor.specs.setup import Source
from advisor.tables.reading import read
from advisor.tables.writing import write_completed, write_imputed

COPIES = 5


def survey(rows, columns):
    rng = np.random.default_rng(0)
    makers = (
        lambda: rng.normal(50, 10, rows).round(4),
        lambda: rng.normal(50, 10, rows).round(1),
        lambda: rng.integers(1, 6, rows),
        lambda: rng.integers(18, 90, rows),
        lambda: rng.choice(["north", "south", "east"], rows),
    )
    return pa.table({f"v{n}": pa.array(makers[n % 5](), mask=rng.random(rows) < 0.1) for n in range(columns)})


def timed(label, action, *arguments):
    start = time.perf_counter()
    result = action(*arguments)
    print(f"{label}: {time.perf_counter() - start:.1f} s", flush=True)
    return result


def main(rows, columns, *suffixes):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "survey.csv"
        pyarrow.csv.write_csv(survey(int(rows), int(columns)), source)
        table = timed("read .csv", read, Source(path=str(source)))
        rng = np.random.default_rng(1)
        draws = {c.name: rng.choice(c.values[c.known], (COPIES, len(c.missing_rows))) for c in table}
        for suffix in suffixes:
            path = Path(folder) / f"out{suffix}"
            timed(f"write completed {suffix}", write_completed, table, {n: d[0] for n, d in draws.items()}, path)
            timed(f"read completed {suffix}", read, Source(path=str(path)))
            timed(f"write {COPIES} imputations {suffix}", write_imputed, table, draws, COPIES, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
