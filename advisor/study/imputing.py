"""Carry out a study's plan as far as the completed data."""

from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter

import numpy as np
import pandas as pd

from advisor.advice.options import resolve_options
from advisor.inference.diagnostics import convergence
from advisor.inference.pooling import fit_copies, pool
from advisor.methods.means.missing_indicator import Flagged
from advisor.methods.not_at_random.shifts import split_key
from advisor.methods.registry import METHODS, run_method
from advisor.methods.task import Direct, Imputation, Multiple, Reduced, Single, Task
from advisor.models.compliance import Compliance
from advisor.models.estimates import Estimates
from advisor.models.regression import Regression
from advisor.numerics.parallel import SERIAL, Workers, one_thread
from advisor.numerics.rubin import imputations_needed
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Monitor
from advisor.study.analyses import analysis_of
from advisor.study.hypotheses import check_early
from advisor.study.structures.series import FilledSeries
from advisor.study.structures.surveys import with_adjusted_weights
from advisor.study.study import Study
from advisor.tables.table import Fills, Table
from advisor.tables.writing import to_frame


@dataclass(frozen=True)
class Imputed:
    study: Study
    task: Task
    imputation: Imputation
    seconds: float
    pilot_fits: tuple[Estimates, ...] = ()  # of the task's analysis, on the first copies

    @property
    def m(self) -> int:
        return self.imputation.m if isinstance(self.imputation, Multiple) else 1

    @property
    def table(self) -> Table:
        """The table that the fills belong to, less any rows and columns deleted."""
        table = self.study.table.without(self.study.measured.deleted)
        if isinstance(self.imputation, Reduced):
            return table.without(self.imputation.deleted).take(np.flatnonzero(self.imputation.rows))
        return self.task.table if isinstance(self.task.analysis, Compliance) else table

    @cached_property
    def series(self) -> FilledSeries | None:
        return FilledSeries.of(self)

    def fills(self, index: int = 0) -> Fills:
        if not 0 <= index < self.m:
            raise AdvisorError(f"The completed copies are numbered 0 to {self.m - 1}, so there is no copy {index}.")
        if isinstance(self.imputation, Multiple):
            return self.imputation.copy(index)
        return self.imputation.fills if isinstance(self.imputation, Single) else {}

    def completed(self, index: int = 0) -> pd.DataFrame:
        if isinstance(self.imputation, Direct):
            raise AdvisorError(
                f"The method {self.study.method} gives estimates without filling anything in. "
                f"For completed data, use the method {_with_copies(self.study)}."
            )
        return to_frame(
            with_adjusted_weights(self.table), self.fills(index), flagged=isinstance(self.imputation, Flagged)
        )


def _with_copies(study: Study) -> str:
    sound = (study.advice.method, *study.advice.alternatives)
    return next((method for method in sound if study.book.card(method).uncertainty == "rubin"), "mice")


def require_no_doubts(study: Study) -> None:
    if doubts := study.open_doubts:
        lines = ["The data cannot settle the following, and the result depends on it."]
        for finding in doubts:
            assert finding.doubt is not None
            lines += ["", f"{finding.message} {finding.doubt.question}", *finding.doubt.flags]
        lines += ["", "Or take every suggestion with --yes. In Python, pass decide={...} or yes=True."]
        raise AdvisorError("\n".join(lines))


def require_runnable(study: Study) -> None:
    """Stop, before any work is done, if the plan cannot run as it stands."""
    if not study.stacked:
        require_no_doubts(study)
    if obstacle := study.obstacle:
        raise AdvisorError(obstacle)
    if study.interview.choices.m and study.card.uncertainty != "rubin":
        fault = f"m was given, but {study.method} does not make several imputations."
        raise AdvisorError(f"{fault} Use the method {_with_copies(study)}.")
    if study.method not in METHODS:
        raise AdvisorError(f"The card of {study.method} says that it is built, but this release has no such method.")


def impute(study: Study, monitor: Monitor, workers: Workers = SERIAL) -> Imputed:
    require_runnable(study)
    started, choices, settings = perf_counter(), study.plan.choices, study.book.settings
    task = replace(
        task_of(study), monitor=monitor, workers=workers, copies=range(choices.m or settings.pilot_imputations)
    )
    check_early(study, task.analysis)
    with one_thread():
        result = run_method(study.method, task)
        fits: tuple[Estimates, ...] = ()
        if isinstance(result, Multiple) and choices.m is None:
            result, fits = _enough_copies(study.method, task, result)
        if isinstance(result, Multiple) and choices.iterations is None:
            longer = _long_enough(study, task, result)
            result, fits = longer, fits if longer is result else ()
    return Imputed(study, task, result, perf_counter() - started, fits)


def task_of(study: Study) -> Task:
    measured, choices, card = study.measured, study.plan.choices, study.card
    deleting = study.method == "delete-variable"
    table = study.table.without([] if deleting else measured.deleted)
    formula = measured.formula
    if formula and study.advice.facts.end_use == "prediction" and card.id in study.book.expand(["single-imputation"]):
        table, formula = table.without(formula.outcomes), None
    analysis = analysis_of(study)
    if isinstance(analysis, Compliance):
        table = analysis.with_compliers(table)
    if formula and isinstance(analysis, Regression) and analysis.family == "multinomial":
        formula = replace(formula, response=replace(formula.response, levels=analysis.levels))
    shifts = {
        key: amount
        for key, amount in study.interview.answers.shifts.items()
        if amount is not None and measured.cause(split_key(study.data.table, key)[0].name) == "mnar"
    }
    return Task(
        table=table,
        settings=study.book.settings,
        options=resolve_options(card, choices.options),
        seed=(choices.seed,),
        analysis=analysis,
        formula=formula,
        iterations=choices.iterations,
        column_models=choices.column_models,
        shifts=shifts,
        dispensable=tuple(name for name in measured.sparse if measured.vital(name) != "yes"),
    )


def _enough_copies(method: str, task: Task, pilot: Multiple) -> tuple[Multiple, tuple[Estimates, ...]]:
    task.monitor.begin("Finding how many imputations are needed", pilot.m)
    fits = tuple(fit_copies(task.analysis, task.table, pilot, task.monitor, task.workers))
    needed = imputations_needed(pool(fits).missing_share, pilot.m, task.settings.se_variation)
    if needed <= pilot.m:
        return pilot, fits
    more = run_method(method, replace(task, copies=range(pilot.m, needed), iterations=pilot.iterations))
    assert isinstance(more, Multiple)
    return pilot.extended(more), fits


def _long_enough(study: Study, task: Task, result: Multiple) -> Multiple:
    """A length that satisfied the pilot can prove too short once every chain is in."""
    while result.iterations and 2 * result.iterations <= task.settings.most_iterations:
        verdict = convergence(study.book, result, task.analysis.columns)
        if verdict is None or verdict.fine:
            break
        longer = run_method(study.method, replace(task, copies=range(result.m), iterations=2 * result.iterations))
        assert isinstance(longer, Multiple)
        if longer.iterations == result.iterations:
            break
        result = longer
    return result
