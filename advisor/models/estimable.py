"""Whether the recorded values say anything about each part of an analysis. If not, fills would make the answer up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from advisor.models.analysis import Analysis
from advisor.models.formula import Formula, Term, columns_of, levels_seen
from advisor.models.regression import redundant_columns
from advisor.models.visits.analysis import ByVisit
from advisor.numerics.arrays import Floats, Mask
from advisor.specs.errors import listing
from advisor.tables.column import Status
from advisor.tables.table import Table


def analysed_rows(table: Table, formula: Formula) -> Mask:
    """The rows that will have every column of the model once the holes are filled."""
    columns = [table[name] for name in formula.columns]
    return np.asarray(np.all([column.known | (column.status == Status.MISSING) for column in columns], axis=0))


def empty_cells(term: Term, values: Mapping[str, Floats]) -> Iterator[str]:
    """In words, each combination of a term's categories that none of these rows has."""
    factors = [factor for factor in term if factor.levels]
    for cell in product(*(factor.levels for factor in factors)) if factors else ():
        pairs = list(zip(factors, cell, strict=True))
        if not np.all([values[f.expression.columns[0]] == point for f, (_, point) in pairs], axis=0).any():
            yield " and ".join(f"{factor.name} equal to {label}" for factor, (label, _) in pairs)


def unseen_terms(table: Table, formula: Formula, analysis: Analysis) -> Iterator[str]:
    """Why some term of a model would rest on filled values alone."""
    due = analysed_rows(table, formula)
    if isinstance(analysis, ByVisit):  # it leaves out the visits that have too few people
        formula = analysis.course.formula
        due &= np.isin(analysis.course.visit_of_row(table), analysis.course.kept)
    seen = due & np.all([_informed(table, name) for name in formula.outcomes], axis=0)
    derived = {identity.column for identity in table.relations.identities}
    complete = {name for name in formula.covariates if table[name].known[due].all()}
    # A column with holes is judged apart from the others, since they are learnt from rows that lack it too.
    groups = [complete, *(own for term in formula.terms if (own := set(columns_of(term))) - complete)]
    for names in groups:
        part = replace(formula, terms=tuple(term for term in formula.terms if names >= set(columns_of(term))))
        if not part.terms or (names - complete) & derived:
            continue
        known = np.all([table[name].known for name in names], axis=0)
        lost = _undetermined(table, part, seen & known) if names - complete or (due & ~seen).any() else []
        if lost and (names == complete or len(names) == 1):
            # What no row has, whatever its outcome, is no fault of the holes. The fit reports it.
            absent = _undetermined(table, part, due & known)
            lost = [name for name in lost if name not in absent]
        if lost:
            values, outcome = {name: table[name].values[seen & known] for name in names}, listing(formula.outcomes)
            cell = next((cell for term in part.terms for cell in empty_cells(term, values)), None)
            yield (
                f"No row with {cell} has a value of {outcome} (an empty cell)."
                if cell
                else f"In the rows that have {outcome}, the model's other terms determine {listing(lost)}."
            )


def unseen_groups(table: Table, names: Sequence[str], by: str) -> Iterator[str]:
    """The same for columns that are described or compared within the groups of another."""
    groups = table[by].values
    for name in (name for name in names if len(table[name].missing_rows)):
        lost = np.setdiff1d(groups[table[name].missing_rows], groups[_informed(table, name)])
        if labels := [label for label, value in levels_seen(table[by]) if value in lost]:
            yield f"No row with {by} equal to {listing(labels)} has a value of {name}."


def _informed(table: Table, name: str) -> Mask:
    """The rows that have a value of a column, limits for it, or one of the parts from which it is computed."""
    parts = [part for own in table.relations.identities if own.column == name for part in own.formula.columns]
    return np.asarray(np.any([table[name].answered, *(_informed(table, part) for part in parts)], axis=0))


def _undetermined(table: Table, formula: Formula, rows: Mask) -> list[str]:
    """Nothing where the rows are too few or a term cannot be computed, of which the fit has more to say."""
    names, x = formula.design({name: table[name].values[rows] for name in formula.columns})
    if len(x) <= len(names) or not np.isfinite(x).all():
        return []
    return [names[j] for j in redundant_columns(x, formula.intercept)]
