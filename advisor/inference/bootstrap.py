"""Standard errors after single imputation: resample, impute again, analyse again (Shao and Sitter 1996)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.methods.registry import run_method
from advisor.methods.task import Direct, Single, Task
from advisor.models.analysis import Analysis, unit_codes
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.survey import Survey
from advisor.tables.table import Table

BOOTSTRAP_STREAM = 3


def bootstrap(
    method: str, task: Task, table: Table, analysis: Analysis, original: Estimates
) -> tuple[Estimates, list[Event]]:
    """The original estimates with the spread of the resampled ones as their standard errors.

    `table` is what the analysis sees. It can hold columns that the task's table hides from the method.
    """
    count = task.settings.bootstrap_replicates
    resampled, hidden = _resampler(table), set(table.names) - set(task.table.names)
    task.monitor.begin("Resampling for standard errors", count)

    def replicate(index: int) -> Floats:
        try:
            resample = resampled(task.rng(BOOTSTRAP_STREAM, index))
            seed, monitor = (*task.seed, index + 1), task.monitor.silent()
            inner = replace(task, table=resample.without(hidden), seed=seed, resampled=True, monitor=monitor)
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
    df = 1 / (1 / original.complete_df + 1 / (count - 1))
    covariance = None
    if original.covariance is not None:  # which treated the fills as observed
        deviations = (replicates - replicates.mean(axis=0)).filled(0.0)
        with np.errstate(all="ignore"):
            scaled = deviations * std_error / np.linalg.norm(deviations, axis=0).clip(1e-300)
        covariance = scaled.T @ scaled
    return original.resampled(std_error, df, covariance), events


def _resampler(table: Table) -> Callable[[np.random.Generator], Table]:
    """Rows, or whole persons or clusters. They keep the order of the file, on which some methods depend."""
    if table.survey:
        return partial(_rao_wu, table, table.survey)
    units = unit_codes(table)
    if units is None:
        return lambda rng: table.take(np.sort(rng.integers(len(table), size=len(table))))
    return partial(_whole_groups, table, units)


def _whole_groups(table: Table, units: Rows, rng: np.random.Generator) -> Table:
    """A cluster drawn twice counts as two."""
    rows, labels = _rows_of(units, np.sort(rng.integers(units.max() + 1, size=units.max() + 1)))
    resample = table.take(rows)
    assert resample.grouping is not None
    return resample.with_columns([replace(resample.grouping, values=labels.astype(np.float64))])


def _rows_of(units: Rows, drawn: Rows) -> tuple[Rows, Rows]:
    """The rows of the units drawn, and for each row the draw that brought it."""
    sizes = np.bincount(units, minlength=drawn.max() + 1)
    draws = np.repeat(np.arange(len(drawn)), sizes[drawn])
    within = np.arange(len(draws)) - (sizes[drawn].cumsum() - sizes[drawn])[draws]
    return np.argsort(units, kind="stable")[(sizes.cumsum() - sizes)[drawn][draws] + within], draws


def _rao_wu(table: Table, survey: Survey, rng: np.random.Generator) -> Table:
    """From each stratum of n units draw n - 1, with their weights times n / (n - 1) (Rao and Wu 1988).

    Of two units the one drawn is taken twice instead, or the noise of random fills would count double.
    """
    sizes, order = np.bincount(survey.strata), np.argsort(survey.strata, kind="stable")
    strata = np.repeat(np.arange(len(sizes)), sizes - 1)
    drawn = order[(sizes.cumsum() - sizes)[strata] + rng.integers(sizes[strata])]
    drawn = np.sort(np.repeat(drawn, 1 + (sizes[strata] == 2)))
    rows, units = _rows_of(survey.units[survey.rows], drawn)
    strata, taken = survey.strata[drawn], survey.rows[rows]
    weights = survey.design_weights[taken] * (sizes / np.bincount(strata))[strata[units]]
    design = Survey(weights, units, strata, survey.responded[taken], np.arange(len(rows)))
    resample = replace(table.take(rows), survey=design)
    if survey.adjustment is None:
        return resample
    return replace(resample, survey=replace(design, adjustment=survey.adjustment.repeated(resample)))
