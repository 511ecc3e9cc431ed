"""A table with a column for each visit, stacked into one with a row for each, and the way back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.specs.errors import AdvisorError, listing
from advisor.specs.setup import ColumnSetup, Kind, Role
from advisor.tables.classify import classify
from advisor.tables.column import Column, Floats, Status
from advisor.tables.raw import Raw, RawColumn, unused_name
from advisor.tables.table import Fills, Table, Wide


def stacked(table: Table, measures: Mapping[str, Mapping[float, str]], time: str) -> Table:
    """`measures` gives each measure's column at each time. The other columns are repeated at every visit."""
    times = sorted({at for own in measures.values() for at in own})
    table = table.with_columns(c for own in measures.values() for c in _alike(table, [table[n] for n in own.values()]))
    members = {name for own in measures.values() for name in own.values()}
    # A formula in the visits' columns cannot be kept up once they are one column, so its result is only carried.
    derived = [i.column for i in table.relations.identities if members & set(i.columns) and i.column not in members]
    others = table.with_columns(replace(table[name], role="carry") for name in derived).without(members)
    labels = (c for c in others if c.role == "id" or (c.role == "use" and c.kind == "identifier"))
    person = next((c for c in labels if c.known.all() and not c.repeats), None)
    taken = {*others.names, *measures}
    person = person or _numbers(unused_name("person", taken), "identifier", "id", np.arange(1.0, len(table) + 1))
    others = others.with_columns(
        [*(replace(c, role="carry") for c in others if c.role == "id"), replace(person, role="id")]
    )
    long = others.take(np.repeat(np.arange(len(table)), len(times)))
    visit = _numbers(unused_name(time, taken), "continuous", "time", np.tile(times, len(table)))
    columns = [
        _interleaved(name, [table[own[at]] if at in own else None for at in times]) for name, own in measures.items()
    ]
    long = long.relating(per_person=(person.name, *(column.name for column in long.modelled)))
    return replace(long.with_columns([visit, *columns]), wide=Wide(table, measures, person.values))


def as_given(table: Table, fills: Fills) -> tuple[Table, Fills]:
    """The table in the user's own layout, with the fills of one copy or of many. A person with no row left is gone."""
    wide, person, time = table.wide, table.with_role("id"), table.with_role("time")
    if wide is None or person is None or time is None:
        return table, fills
    order = np.argsort(wide.people)
    kept, row = np.unique(order[wide.people.searchsorted(person.values, sorter=order)], return_inverse=True)
    sources = {name: (name, None) for name in wide.table.names} | {
        name: (measure, at) for measure, own in wide.measures.items() for at, name in own.items()
    }
    given = wide.table.without(name for name, (source, _) in sources.items() if source not in table)
    given = given if len(kept) == len(given) else given.take(kept)
    own_fills = {}
    for column in given:
        source, at = sources[column.name]
        if source in fills and len(column.missing_rows):
            holes = table[source].missing_rows
            here = np.ones(len(holes), dtype=bool) if at is None else time.values[holes] == at
            cells = np.full((*np.shape(fills[source])[:-1], len(kept)), np.nan)
            cells[..., row[holes[here]]] = fills[source][..., here]
            own_fills[column.name] = cells[..., column.missing_rows]
    return given, own_fills


def _numbers(name: str, kind: Kind, role: Role, values: Floats) -> Column:
    cells = pd.Series(values, name=name).convert_dtypes()
    return Column(name, kind, role, cells, values.astype(np.float64), np.zeros(len(values), dtype=np.uint8))


def _alike(table: Table, members: list[Column]) -> list[Column]:
    """The columns with the one kind and the one list of levels that they would have as a single column."""
    filled = [column for column in members if column.known.any()]
    if not filled or len({column.coded for column in filled}) > 1:
        fault = "some hold labels and others numbers" if filled else "they are all empty"
        raise AdvisorError(f"{listing(column.name for column in members)} cannot be one measure: {fault}.")
    model = max(filled, key=lambda column: (table.setup.of(column.name).kind is not None, len(column.levels)))
    if not model.coded:
        cells = RawColumn(pd.Series(np.concatenate([column.values for column in members])))
        stated = ColumnSetup(kind=table.setup.of(model.name).kind)
        whole = classify(Raw({model.name: cells}), model.name, stated).column
        kind = "continuous" if whole.coded or not whole.modelled else whole.kind
        return [replace(c, kind=kind, levels=whole.levels * (kind == whole.kind), coded=False) for c in members]
    levels = tuple(dict.fromkeys(level for column in [model, *filled] for level in column.levels))
    written = {level: cell for column in filled for level, cell in column.level_cells.items()}
    kind = model.kind if levels == model.levels else "binary" if len(levels) == 2 else "nominal"

    def recoded(column: Column) -> Column:
        codes = np.array([*map(levels.index, column.levels * column.coded), np.nan])
        values = codes[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
        own = written | dict(column.level_cells)
        return replace(column, kind=kind, levels=levels, coded=True, values=values, level_cells=own)

    return [recoded(column) for column in members]


def _interleaved(name: str, members: Sequence[Column | None]) -> Column:
    """A measure does not apply at a visit for which it has no column."""
    present = [column for column in members if column]
    first = present[0]
    blank = first.with_cells(np.arange(len(first.values)), Status.NOT_APPLICABLE)
    parts = [column or replace(blank, intervals=None) for column in members]
    values = np.column_stack([part.values for part in parts]).ravel()
    intervals = None
    if any(part.intervals is not None for part in parts):
        none = np.full((len(first.values), 2), np.nan)
        intervals = np.hstack([none if part.intervals is None else part.intervals for part in parts]).reshape(-1, 2)
    return Column(
        name,
        first.kind,
        "use",
        pd.Series(values, name=name),
        values,
        np.column_stack([part.status for part in parts]).ravel(),
        first.levels,
        first.coded,
        bounds=(max(column.bounds[0] for column in present), min(column.bounds[1] for column in present)),
        intervals=intervals,
    )
