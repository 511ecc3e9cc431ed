"""The mixed model for repeated measures, fitted to the visits that each person has (Scheffer 3.5.8)."""

from collections.abc import Iterator

import numpy as np

from advisor.methods.likelihood import clustered
from advisor.methods.task import Direct, Task
from advisor.models.clustered import Clustered
from advisor.models.visits.analysis import ByVisit, Mixed
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.visits import Visits


def run(task: Task) -> Direct:
    if isinstance(task.analysis, Clustered):
        if Mixed(**task.options) != Mixed():
            raise AdvisorError("The options of mixed-model are for its own model of repeated measures. Leave them out.")
        return clustered.run(task)
    analysis = over_visits(task, "The mixed model")
    if analysis.mixed is None:
        raise AdvisorError(
            f"The mixed model is for a measurement, and this is a {analysis.family} regression. Use the method mice."
        )
    return Direct(analysis.fit(task.table, {}), events=tuple(rows_used(task, analysis)))


def over_visits(task: Task, method: str) -> ByVisit:
    """The task's analysis, if it is one that a method for repeated measures can fit."""
    if isinstance(task.analysis, ByVisit) and not task.table.with_role("cluster"):
        return task.analysis
    if task.formula is None:
        raise AdvisorError(
            f'{method} needs a model, such as "score ~ arm + baseline". Without one, use the method mice.'
        )
    Visits.of(task.table, task.settings.most_visits)
    raise AdvisorError(
        f"{method} is for a regression of an outcome that changes from visit to visit, in people who are independent "
        "of each other. Use the method mice."
    )


def rows_used(task: Task, analysis: ByVisit) -> Iterator[Event]:
    table, formula = task.table, analysis.formula
    used = analysis.complete_rows(table, {})[1]
    grid = analysis.grid(table, used)
    people = int((grid >= 0).any(axis=1).sum())
    none = f" The other {len(grid) - people:,} had no visit that could be used." * (people < len(grid))
    yield Event(f"The model used {counted(int(used.sum()), 'visit')} of {people:,} people, and filled nothing.{none}")
    measured = np.all([table[name].known for name in formula.outcomes], axis=0)
    lacking = {name: measured & table[name].holes for name in formula.covariates}
    if names := [name for name, rows in lacking.items() if rows.any()]:
        lost = counted(int(np.any(list(lacking.values()), axis=0).sum()), "visit")
        message = f"For want of {listing(names)}, {lost} with a value of {formula.response.name} could not be used."
        yield Event(f"{message} That can bias the estimates. The method mice keeps them.", serious=True)
