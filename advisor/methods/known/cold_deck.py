"""Each hole gets a value drawn from the rows of an outside table that have the same keys (Scheffer 5.4.1)."""

import numpy as np

from advisor.methods.columnwise import reuse
from advisor.methods.known.records import Records
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.classes import draw_donors


def run(task: Task) -> Single:
    records, rng = Records(task, keys_needed=False), task.rng()
    fills, events = {}, []
    for column in records.targets:
        values, wanted = records.values(column), records.ours[column.missing_rows]
        pool = np.flatnonzero((records.theirs >= 0) & ~np.isnan(values))
        served = np.isin(wanted, records.theirs[pool])
        fills[column.name] = np.full(len(wanted), np.nan)
        if served.any():
            donors = pool[draw_donors(records.theirs[pool], wanted[served], rng, replacement=False)]
            fills[column.name][served] = values[donors]
            events.append(reuse(column.name, donors))
    keys = tuple(key.name for key in records.keys)
    models = tuple(ColumnModel(name, f"random donor from {records.name}", keys) for name in fills)
    return Single(fills, models=models, events=(*records.events(fills), *events))
