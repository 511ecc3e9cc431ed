"""A table opened, prepared and profiled: the part of a study that does not depend on the user's answers."""

from copy import copy
from dataclasses import replace
from functools import cached_property

from advisor.advice.rulebook import Rulebook
from advisor.missingness.findings.prepare import design_only, prepare
from advisor.missingness.profile import Profile
from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup, Source
from advisor.study.examples.tables import example_frame
from advisor.tables import reading
from advisor.tables.column import Mask, Status
from advisor.tables.stacks import unstack
from advisor.tables.table import Table


class Data:
    def __init__(self, as_read: Table, book: Rulebook) -> None:
        self.stack = unstack(as_read)
        self.as_read = self.stack.table if self.stack else as_read
        self.table, self.findings = design_only(self.as_read, book) if self.stack else prepare(as_read, book)
        self.profile = Profile(self.table, self.findings, book)

    @cached_property
    def observed(self) -> Table:
        """The prepared table less what was deduced, which is what someone who only deleted rows would analyse."""
        recorded = (column for column in self.table.modelled if column.name in self.as_read)
        deduced = ((column, column.status == Status.DEDUCED) for column in recorded)
        return self.table.with_columns(
            column.with_cells(rows, Status.MISSING) for column, rows in deduced if rows.any()
        )

    def holes_in_file(self, name: str) -> Mask:
        """Those deduced included, except in rows that the file lacked: a person's sex was never missing from those."""
        holes, added = self.observed[name].holes.copy(), self.added_rows
        holes[len(holes) - added :] &= self.table[name].holes[len(holes) - added :]
        return holes

    @property
    def added_rows(self) -> int:
        return len(self.table.unstacked) - len(self.as_read)

    @cached_property
    def as_series(self) -> "Data":
        """For a user who says that the rows are a series, whatever their columns show."""
        if self.table.structure == "time-series":
            return self
        data = copy(self)
        data.table, data.observed = (replace(table, structure="time-series") for table in (self.table, self.observed))
        return data

    def profile_as_recorded(self, book: Rulebook) -> Profile:
        """The holes as they stand in the file, with no suggestion taken that the user has not confirmed."""
        if self.stack or all(finding.doubt is None or finding.doubt.answered for finding in self.findings):
            return self.profile
        return Profile(prepare(self.as_read, book, suggesting=False)[0], self.findings, book, self.table)

    def under(self, setup: Setup, book: Rulebook) -> "Data":
        return self if setup == self.as_read.setup else Data(reading.configure(self.as_read, setup), book)


def open_table(source: Source, setup: Setup) -> Table:
    if source.example:
        return replace(reading.from_frame(example_frame(source.example), setup), source=Source(example=source.example))
    if not source.path:
        raise AdvisorError("This plan was made from a DataFrame, so it names no file. Give one with --data FILE.")
    table = reading.read(source, setup)
    if source.sha256 and source.sha256 != table.source.sha256:
        raise AdvisorError(
            f"{source.path} has changed since these answers were saved, so the results would differ. "
            "To use them on the file as it is now, name it with --data."
        )
    return table
