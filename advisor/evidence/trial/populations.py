"""Two ways to complete a table into a stand-in population. Each flatters the methods that resemble it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.methods.consistent.wide import is_bell_shaped
from advisor.methods.registry import run_method
from advisor.methods.task import Multiple, Task
from advisor.missingness.findings.deduction import persons_value
from advisor.missingness.findings.groups import Groups
from advisor.tables.column import Column, Status
from advisor.tables.raw import unused_name
from advisor.tables.table import Fills, Table

GENERATORS = ("trees", "regression")
SWEEPS = 5  # a chain starts from a sequence of regressions and not from noise, so it needs few


def completed(task: Task, generator: str) -> Table:
    """The table of a task for mice, with one fresh draw in each of its holes."""
    table, iterations = task.table, SWEEPS
    if generator == "trees":
        # Trees find interactions and curves for themselves, so they owe nothing to the user's model.
        task = replace(task, formula=None, column_models={column.name: "tree" for column in task.incomplete})
    elif task.formula and task.formula.nonlinear:
        iterations = 2 * task.settings.iterations
    else:
        task = replace(task, column_models={c.name: "normal" for c in task.incomplete if is_bell_shaped(c)})
    helped = table.with_columns([*_kept_positive(table), *_cluster_means(task)])
    result = run_method("mice", replace(task, table=helped, copies=range(1), iterations=iterations))
    assert isinstance(result, Multiple)
    fills = _one_per_cluster(table, result.copy(0))
    return table.with_columns(_filled(table, column, fills) for column in table.modelled)


def _kept_positive(table: Table) -> Iterator[Column]:
    """A normal draw must not go below zero where nothing does, since the model may take its log."""
    for column in table.modelled:
        if len(column.missing_rows) and column.intervals is None and is_bell_shaped(column) and column.tally[0][0] >= 0:
            yield replace(column, bounds=(max(column.bounds[0], column.tally[0][0] / 2), column.bounds[1]))


def _cluster_means(task: Task) -> Iterator[Column]:
    """For each column of the analysis, its mean over the rest of the cluster, so that fills resemble their cluster."""
    cluster, taken = task.table.with_role("cluster"), set(task.table.names)
    if cluster is None:
        return
    group = Groups(cluster).of_row
    for column in task.incomplete:
        if column.name in task.analysis.columns and column.kind != "nominal":
            own = np.nan_to_num(column.values - np.nanmean(column.values))
            others = np.bincount(group, column.known)[group] - column.known
            # One imagined row at the overall mean steadies a small cluster, and gives an empty one a value.
            means = (np.bincount(group, own)[group] - own) / (others + 1)
            name = unused_name(f"{column.name} in its {cluster.name}", taken)
            yield Column(name, "continuous", "use", column.cells, means, np.zeros(len(means), dtype=np.uint8))


def _one_per_cluster(table: Table, fills: Fills) -> Fills:
    """A column that describes the cluster keeps one value in each."""
    cluster, fills = table.with_role("cluster"), dict(fills)
    for name in fills if cluster else ():
        assert cluster is not None
        if name not in table.relations.columns and Groups(cluster).fixes(column := table[name]):
            recorded, drawn = (persons_value(cluster, values) for values in (column.values, column.filled(fills[name])))
            fills[name] = np.where(np.isnan(recorded), drawn, recorded)[column.missing_rows]
    return fills


def _filled(table: Table, column: Column, fills: Fills) -> Column:
    values = column.filled(fills.get(column.name))
    blank = np.where(table.skipped(column.name, fills), Status.NOT_APPLICABLE, Status.LEFT)
    return replace(column, values=values, status=np.where(np.isnan(values), blank, Status.OBSERVED).astype(np.uint8))
