"""Processor seconds to find what a table holds: python -m tests.missingness.timing FILE"""

import sys
from time import process_time

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.missingness.findings.prepare import prepare
from advisor.specs.setup import Source
from advisor.tables.reading import read


def seconds(work):
    started = process_time()
    work()
    return process_time() - started


if __name__ == "__main__":
    table, book = read(Source(path=sys.argv[1])), built_in()
    rows = np.random.default_rng(0).integers(len(table), size=len(table))
    first, again = seconds(lambda: prepare(table, book)), seconds(lambda: prepare(table, book))
    print(f"{len(table):,} x {len(table.columns)}: first {first:.2f} s, after an answer {again:.2f} s")
    print(f"one resample {seconds(lambda: table.take(rows)):.2f} s; found: {[f.kind for f in prepare(table, book)[1]]}")
