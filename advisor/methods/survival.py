"""Imputing for a Cox model: the method sees the event and the cumulative hazard in place of the time.

The log-likelihood is event * x'b - H0(time) * exp(x'b), so a covariate depends on time through H0 alone, for which
the Nelson-Aalen estimate stands in (White and Royston 2009).
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.methods.consistent.layer import constrained
from advisor.methods.task import Imputation, Method, Multiple, Single, Task
from advisor.models.expressions import Expression, Names
from advisor.models.formula import Factor
from advisor.numerics.arrays import Floats
from advisor.numerics.cox import nelson_aalen
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.column import Column
from advisor.tables.raw import unused_name


def on_the_hazard_scale(method: Method, task: Task) -> Imputation:
    formula, table = task.formula, task.table
    assert formula is not None and formula.ending is not None
    ending, time = formula.ending, table[formula.outcomes[0]]
    if time.name in constrained(table):
        raise AdvisorError(
            f"{time.name} has holes and must also keep to a formula or limits, which imputing for a Cox model cannot "
            "promise. Leave out the columns or limits that tie it, or use the method complete-case."
        )
    seen = time.known & table[ending.column].known
    times, hazards = nelson_aalen(time.values[seen], table[ending.column].values[seen] == ending.event)
    values = np.where(time.known, np.append(0, hazards)[times.searchsorted(time.values, side="right")], np.nan)
    name = unused_name(f"the Nelson-Aalen hazard at {time.name}", set(table.names))
    hazard = Column(name, "continuous", "use", pd.Series(values, time.cells.index), values, time.status)
    # One number carries both parts of the outcome: it grows with the time, and is negative without an event.
    sign = f"(2 * _1 - {ending.event + ending.censored!r}) / {ending.event - ending.censored!r}"
    response = Factor(name, Expression(f"(_0 + 1) * {sign}", Names([name, ending.column])))
    result = method(
        replace(
            task,
            table=table.with_columns([replace(time, role="carry") if time.role == "use" else time, hazard]),
            formula=replace(formula, response=response, ending=None),
            column_models={name if n == time.name else n: model for n, model in task.column_models.items()},
        )
    )
    assert isinstance(result, Single | Multiple)
    # The hazard rises only at events, and the times in between are all the same to the model.
    steps, firsts = np.unique(hazards, return_index=True)

    def as_times(parts: Mapping[str, Floats]) -> dict[str, Floats]:
        back = {time.name: np.interp(parts[name], steps, times[firsts])} if name in parts else {}
        return {other: part for other, part in parts.items() if other != name} | back

    if isinstance(result, Multiple):
        traces = {time.name if other == name else other: trace for other, trace in result.traces.items()}
        result = replace(result, drawn=as_times(result.drawn), traces=traces)
    models = tuple(replace(model, column=time.name) if model.column == name else model for model in result.models)
    note = Event(f"For the Cox model, {name} took the place of {time.name} in the imputation.")
    return replace(result, fills=as_times(result.fills), models=models).noting([note])
