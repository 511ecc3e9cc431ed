"""A survey's design as estimates need it, with a treatment for each awkward part, and who did not respond at all."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.missingness.findings.inquiry import Inquiry, which_rows
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.classes import crossed, numbered
from advisor.specs.errors import listing
from advisor.specs.running import Event
from advisor.tables.column import MODELLED, Column, Status
from advisor.tables.survey import Survey
from advisor.tables.table import Table


def find_survey(table: Table, inquiry: Inquiry) -> Table:
    table = find_survey_design(table, inquiry)
    if (survey := table.survey) is None:
        return table
    return replace(
        table, survey=replace(survey, responded=~_nonrespondents(table, survey.design_weights != 0, inquiry))
    )


def find_survey_design(table: Table, inquiry: Inquiry) -> Table:
    names = table.survey_columns
    if not names:
        return table
    survey = _Reader(table, inquiry).survey()
    for message in filter(None, [survey.fault, *(note.message for note in survey.notes)]):
        inquiry.note("survey", names, message)
    if (outside := survey.design_weights == 0).any() and not survey.fault:
        table = table.with_columns(c.with_cells(outside & c.holes, Status.NOT_APPLICABLE) for c in table.modelled)
    return replace(table, survey=survey)


def sampling_unit(table: Table) -> Column | None:
    """Where no sampling units are named, rows that belong together were sampled together."""
    group = table.grouping
    return table.with_role("psu") or (group if group and group.repeats else None)


class _Reader:
    def __init__(self, table: Table, inquiry: Inquiry) -> None:
        self._table, self._say, self._fewest = table, inquiry.book.say, inquiry.settings.fewest_groups
        self._notes: list[Event] = []
        self._faults: list[str] = []

    def survey(self) -> Survey:
        weights = self._weights()
        columns = self._table.with_role("strata"), sampling_unit(self._table)
        values = [self._values(column) if column else np.zeros(len(weights)) for column in columns]
        for column, own in zip(columns, values, strict=True):
            if column and (blank := np.isnan(own) & (weights > 0)).any():
                self._faults.append(self._say("survey-blank-design", column=column.name, rows=which_rows(blank)))
        simple = replace(Survey.simple(len(weights)), design_weights=weights)
        if self._faults:
            return replace(simple, fault=self._faults[0])
        # A row outside the design has no weight, so it can be put in any unit.
        inside = ~np.isnan(values).any(axis=0) & ((weights > 0) | (columns[1] is not None))
        strata = numbered(values[0][inside])
        units = crossed(strata, numbered(values[1][inside])) if columns[1] else np.arange(len(strata))
        if not units.any():
            return replace(simple, fault=self._say("survey-one-unit"))
        if (unit := columns[1]) and not columns[0] and units.max() + 1 < self._fewest:
            message = self._say("survey-few-units", column=unit.name, count=units.max() + 1)
            self._notes.append(Event(message, serious=True))
        of_row, of_unit = np.zeros(len(weights), dtype=np.intp), np.empty(units.max() + 1, dtype=np.intp)
        of_row[inside], of_unit[units] = units, strata
        if len(lone := np.flatnonzero(np.bincount(of_unit) == 1)) and (column := columns[0]):
            rows = np.flatnonzero(inside)[np.unique(strata, return_index=True)[1][lone]]
            shown = listing(str(cell).removesuffix(".0") for cell in column.cells.iloc[rows])
            self._notes.append(Event(self._say("survey-lone-unit", column=column.name, strata=shown), serious=True))
            of_unit = _collapsed(of_unit, lone)
        return replace(simple, units=of_row, strata=of_unit, collapsed=bool(len(lone)), notes=tuple(self._notes))

    def _weights(self) -> Floats:
        column = self._table.with_role("weight")
        if column is None:
            self._notes.append(Event(self._say("survey-no-weight"), serious=True))
            return np.ones(len(self._table))
        weights = self._values(column)
        self._faults += self._weight_faults(column, weights)
        has_data = np.any([other.known for other in self._table.modelled], axis=0)
        for key, rows in (("zero", weights == 0), ("blank", np.isnan(weights) & has_data)):
            if rows.any():
                message = self._say(f"survey-{key}-weights", column=column.name, rows=which_rows(rows))
                self._notes.append(Event(message, serious=key == "blank"))
        return np.nan_to_num(weights).clip(0)

    def _weight_faults(self, column: Column, weights: Floats) -> Iterator[str]:
        if column.coded or column.kind not in MODELLED or column.words:
            yield self._say("survey-text-weights", column=column.name)
        elif (weights < 0).any():
            yield self._say("survey-negative-weights", column=column.name, rows=which_rows(weights < 0))
        elif not (weights > 0).any():
            yield self._say("survey-all-zero", column=column.name)

    def _values(self, column: Column) -> Floats:
        """A blank is taken from the same person's other rows, as for a visit that was absent from the file."""
        person = self._table.with_role("id")
        if column.known.all() or not person or not person.repeats:
            return column.values
        people, known = numbered(person.values), column.known & person.known
        low, high = np.full((2, people.max() + 1), np.nan)
        np.fmin.at(low, people[known], column.values[known])
        np.fmax.at(high, people[known], column.values[known])
        return np.where(column.known, column.values, np.where(low == high, low, np.nan)[people])


def _collapsed(strata: Rows, lone: Rows) -> Rows:
    """Strata with one unit are joined in pairs, in order. One with no partner joins the stratum before or after it."""
    joined = np.arange(strata.max() + 1)
    joined[lone[1::2]] = lone[: len(lone) - 1 : 2]
    if len(lone) % 2:
        joined[lone[-1]] = joined[lone[-2] if len(lone) > 1 else abs(lone[0] - 1)]
    return numbered(joined[strata])


def _nonrespondents(table: Table, sampled: Mask, inquiry: Inquiry) -> Mask:
    """The rows that are blank in every question, where that is far more common than missing answers would make it."""
    columns = [column for column in table.modelled if column.known.any()]
    if not columns or table.with_role("time"):  # a missed visit is not a lost respondent
        return np.zeros(len(table), dtype=np.bool_)
    empty = sampled & ~np.any([c.answered | (c.status == Status.MISSING) for c in columns], axis=0)
    questions = [column for column in columns if column.extent > 100 * inquiry.settings.frame_blanks]
    frame = [column.name for column in columns if column not in questions]
    if len(questions) < 2 or not frame:
        return np.asarray(empty)
    blanks = ~np.array([column.answered[sampled] for column in questions])
    left = len(questions) - blanks.sum(axis=0)
    count, by_chance = np.count_nonzero(left == 0), sampled.sum() * blanks.mean(axis=1).prod()
    if count <= max(np.count_nonzero(left == 1), by_chance + 4 * np.sqrt(by_chance)):
        return np.asarray(empty)
    names = [column.name for column in questions]
    evidence = (
        f"{count:,} of the {sampled.sum():,} rows sampled are blank in all of {listing(names, 4)}, "
        f"and still have {listing(frame, 4)}."
    )
    if inquiry.ask("nonrespondents", "unit-nonresponse", names, evidence) == "yes":
        empty[sampled] |= left == 0
    return np.asarray(empty)
