"""Respondents' weights are raised so that they stand for the nonrespondents too (Scheffer 3.1.3).

The weights belong to the table's design, so that any method can fill the respondents' own holes under them.
This method is the one that fills nothing: a row that lacks a value the analysis needs is a nonrespondent.
"""

from dataclasses import replace

import numpy as np

from advisor.methods.survey.adjustment import Adjusted, Recipe
from advisor.methods.task import Reduced, Task
from advisor.numerics.arrays import Mask
from advisor.tables.column import Status
from advisor.tables.table import Table


def run(task: Task) -> Reduced:
    """Nonrespondents keep their rows, with no weight, because the variance needs their sampling units."""
    return Reduced(np.ones(len(task.table), dtype=np.bool_))


def reweighted(table: Table, responded: Mask, recipe: Recipe) -> Table:
    """The table with adjusted weights, and with the nonrespondents' blanks never to be filled."""
    assert table.survey is not None
    survey = replace(table.survey, responded=responded)
    table = replace(table, survey=survey).with_columns(
        column.with_cells(~responded & (column.status == Status.MISSING), Status.LEFT)
        for column in table.modelled
        if not responded[column.missing_rows].all()
    )
    return replace(table, survey=replace(survey, adjustment=Adjusted(table, recipe)))
