"""Each hole gets the value that a second table holds for the same keys (Scheffer 5.2.3)."""

import numpy as np

from advisor.methods.known.records import Records
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.column import Column


def run(task: Task) -> Single:
    records = Records(task, keys_needed=True)
    keys, fills, events = tuple(key.name for key in records.keys), {}, []
    for column in records.targets:
        found = _look_up(records, column)
        fills[column.name] = found[column.missing_rows]
        both = column.known & ~np.isnan(found)
        if differing := int(np.count_nonzero(~np.isclose(found[both], column.values[both], rtol=1e-6, atol=0))):
            message = (
                f"{records.name} disagrees with {differing:,} of the {both.sum():,} values of {column.name} that both "
                "tables hold. Yours were kept. Check that both measure the same thing in the same units."
            )
            events.append(Event(message, serious=True))
    models = tuple(ColumnModel(name, f"looked up in {records.name}", keys) for name in fills)
    return Single(fills, models=models, events=(*records.events(fills), *events))


def _look_up(records: Records, column: Column) -> Floats:
    """For each of our rows, the second table's value."""
    values = records.values(column)
    given = (records.theirs >= 0) & ~np.isnan(values)
    keys, values = records.theirs[given], values[given]
    by_key = np.full(max(records.ours.max(), records.theirs.max()) + 2, np.nan)  # the last is for blank keys
    by_key[keys] = values
    if np.isin(keys[by_key[keys] != values], records.ours[column.missing_rows]).any():
        raise AdvisorError(
            f"{records.name} has different values of {column.name} for the same "
            f"{listing(key.name for key in records.keys)}. Add a key that tells those rows apart, or use the method "
            "cold-deck to draw among them."
        )
    return by_key[records.ours]
