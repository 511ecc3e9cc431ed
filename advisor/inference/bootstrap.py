"""Standard errors after single imputation: resample, impute again, analyse again (Shao and Sitter 1996)."""

from dataclasses import replace

import numpy as np

from advisor.methods.registry import run_method
from advisor.methods.task import Direct, Single, Task
from advisor.models.analysis import Analysis, clusters
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.table import Table

BOOTSTRAP_STREAM = 3


def bootstrap(
    method: str, task: Task, table: Table, analysis: Analysis, original: Estimates
) -> tuple[Estimates, list[Event]]:
    """The original estimates with the spread of the resampled ones as their standard errors.

    `table` is what the analysis sees. It can hold columns that the task's table hides from the method.
    """
    count = task.settings.bootstrap_replicates
    units, hidden = _units(table), set(table.names) - set(task.table.names)
    task.monitor.begin("Resampling for standard errors", count)

    def replicate(index: int) -> Floats:
        resample = _resample(table, units, task.rng(BOOTSTRAP_STREAM, index))
        inner = replace(
            task, table=resample.without(hidden), seed=(*task.seed, index + 1), monitor=task.monitor.silent()
        )
        try:
            result = run_method(method, inner)
            assert isinstance(result, Single | Direct)
            return (result.estimates if isinstance(result, Direct) else analysis.fit(resample, result.fills)).estimate
        except AdvisorError:
            return np.full(len(original.terms), np.nan)
        finally:
            task.monitor.step()

    replicates = np.ma.masked_invalid(task.map(replicate, range(count)))
    failures = count - replicates.count(axis=0)
    unreliable = failures > task.settings.bootstrap_failures * count
    std_error = np.where(unreliable, np.nan, replicates.std(axis=0, ddof=1).filled(np.nan))
    events = []
    if failures.any():
        events.append(
            Event(f"The analysis failed in up to {failures.max()} of the {count} resamples, which were left out.")
        )
    if unreliable.any():
        terms = listing(np.array(original.terms)[unreliable])
        events.append(Event(f"Too many resamples failed to give a standard error for {terms}.", serious=True))
    # A standard error from a limited number of resamples is itself uncertain, which costs degrees of freedom.
    return replace(original, std_error=std_error, df=1 / (1 / original.complete_df + 1 / (count - 1))), events


def _units(table: Table) -> list[Rows] | None:
    """The rows of each person or cluster, which are resampled together."""
    groups = clusters(table)
    if groups is None:
        return None
    order = np.argsort(groups, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)


def _resample(table: Table, units: list[Rows] | None, rng: np.random.Generator) -> Table:
    """Rows keep the order of the file, on which some methods depend. A cluster drawn twice counts as two."""
    if units is None:
        return table.take(np.sort(rng.integers(len(table), size=len(table))))
    drawn = [units[unit] for unit in np.sort(rng.integers(len(units), size=len(units)))]
    resample, labels = table.take(np.concatenate(drawn)), np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
    assert resample.grouping is not None
    return resample.with_columns([replace(resample.grouping, values=labels.astype(np.float64))])
