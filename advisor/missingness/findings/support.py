"""What is carried through untouched, and what the data cannot support."""

from collections.abc import Sequence

import numpy as np

from advisor.missingness.findings.inquiry import Inquiry
from advisor.specs.errors import counted, listing
from advisor.tables.column import MODELLED, Column, Status
from advisor.tables.table import Table

_CARRIED = {"identifier": "Identifiers", "text": "Free text", "date": "Dates"}
_GLANCE = 2000


def leave_empty_rows(table: Table, inquiry: Inquiry) -> Table:
    """A missed visit or a gap in a series is not an empty row: the rows around it say a good deal."""
    columns = [column for column in table.modelled if column.known.any()]
    if not columns:
        return table
    # Beside a single modelled column, any other column shows that the case exists.
    witnesses = columns if len(columns) > 1 else [column for column in table if column.known.any()]
    if len(witnesses) < 2:
        return table
    empty = ~np.any([column.answered for column in witnesses], axis=0)
    person, time = table.with_role("id"), table.with_role("time")
    if person:
        empty &= ~np.isin(person.values, person.values[~empty])
    elif time:
        empty &= ~time.known
    if not (empty & np.any([column.status == Status.MISSING for column in columns], axis=0)).any():
        return table
    rows = np.flatnonzero(empty) + 1
    evidence = f"No value to go by in {counted(len(rows), 'row')}: {listing(rows)}."
    if inquiry.ask("empty-rows", "empty-rows", (), evidence, settled=True) == "impute":
        return table
    table = table.with_columns(c.with_cells(empty & (c.status == Status.MISSING), Status.LEFT) for c in table.modelled)
    if person and person.repeats:  # a blank line among visits is nobody's, so it has no holes to advise on
        nobody = empty & ~person.known
        return table.with_columns(c.with_cells(nobody, Status.NOT_APPLICABLE) for c in table.modelled)
    return table


def report_columns(table: Table, inquiry: Inquiry) -> None:
    settings = inquiry.settings
    for kind, title in _CARRIED.items():
        if names := [column.name for column in table if column.kind == kind and column.role == "use"]:
            inquiry.note("carried", names, f"{title}, carried through and never filled: {listing(names)}.")
    if names := [c.name for c in table if c.kind in MODELLED and c.role not in ("use", "carry") and c.holes.any()]:
        inquiry.note("carried", names, f"The blanks in {listing(names)} stay, since a design is never invented.")
    if names := [column.name for column in table.modelled if not column.known.any()]:
        inquiry.note("empty-column", names, f"No values at all, so left empty: {listing(names)}.")
    if names := [column.name for column in table.modelled if len(column.tally[0]) == 1]:
        message = (
            f"One value throughout: {listing(names)}. Such a column predicts nothing, and its holes get that value."
        )
        inquiry.note("constant", names, message)
    labelled = [column for column in table.modelled if column.kind == "nominal"]
    if many := [c for c in labelled if len(c.levels) > settings.most_modelled_levels and len(c.missing_rows)]:
        shown = listing((f"{column.name} ({len(column.levels)})" for column in many), 4)
        message = (
            f"Too many levels to model one by one: {shown}. Similar rows lend theirs; broader groups would be surer."
        )
        inquiry.note("many-levels", [column.name for column in many], message)
    if names := [column.name for column in labelled if (column.tally[1] < settings.rare_level).any()]:
        message = f"Some levels of {listing(names, 4)} occur in under {settings.rare_level} rows."
        inquiry.note(
            "rare-levels", names, f"{message} They are kept, but seldom imputed, and their estimates are weak."
        )


def report_limits(table: Table, inquiry: Inquiry) -> None:
    columns = [column for column in table.modelled if column.known.any()]
    incomplete = [column for column in columns if len(column.missing_rows)]
    if not incomplete:
        return
    if len(columns) >= len(table):
        size = f"{counted(len(columns), 'column')} and only {counted(len(table), 'row')}"
        inquiry.note("few-rows", (), f"There are {size}, so each column is imputed from the few most related to it.")
    if np.any([column.holes for column in columns], axis=0).all():
        inquiry.note(
            "no-complete-row", (), "No row is complete, so a complete-case analysis of every column is impossible."
        )
    if pairs := never_together(incomplete):
        message = inquiry.book.say("never-together", first=pairs[0][0], second=pairs[0][1])
        message += f" The same goes for {counted(len(pairs) - 1, 'other pair')}." * (len(pairs) > 1)
        inquiry.note("never-together", dict.fromkeys(name for pair in pairs for name in pair), message)


def never_together(columns: Sequence[Column]) -> list[tuple[str, str]]:
    """The pairs that no row has both of, though both apply to some row."""
    if len(columns) < 2:
        return []
    step = len(columns[0].values) // _GLANCE + 1
    glance = np.array([column.known[::step] for column in columns], dtype=np.float32)
    pairs = ((columns[i], columns[j]) for i, j in np.argwhere(np.triu(glance @ glance.T == 0, 1)))
    return [
        (first.name, second.name)
        for first, second in pairs
        if not (first.known & second.known).any()
        and ((first.known & second.holes) | (first.holes & second.known)).any()
    ]
