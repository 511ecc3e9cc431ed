"""Imputing each group of rows on its own, so that every relation may differ between groups (van Buuren 2018, 6.4)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import prod

import numpy as np

from advisor.methods.task import Multiple, Task
from advisor.models.formula import columns_of
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event


def by_group(task: Task, names: Sequence[str], impute: Callable[[Task], Multiple]) -> Multiple:
    groups = _groups(task, names)

    def run(label: str, iterations: int | None) -> Multiple:
        table = task.table.take(groups[label])
        seed = (*task.seed, list(groups).index(label) + 1)
        try:
            return impute(replace(task, table=table, seed=seed, iterations=iterations))
        except AdvisorError as error:
            raise AdvisorError(f"Where {label}: {error}") from None

    parts = {label: run(label, task.iterations) for label in groups}
    longest = max(part.iterations or 1 for part in parts.values())
    parts = {label: part if part.iterations in (1, longest) else run(label, longest) for label, part in parts.items()}
    fills, traces = {}, {}
    for column in task.incomplete:
        fills[column.name] = np.full((len(task.copies), len(column.missing_rows)), np.nan)
        for label, part in parts.items():
            if column.name in part.fills:
                fills[column.name][:, np.isin(column.missing_rows, groups[label])] = part.fills[column.name]
        if traced := [part for part in parts.values() if column.name in part.traces]:
            traces[column.name] = _joined(traced, column.name, longest)
    models = [
        replace(model, model=f"{model.model}, where {label}") for label, part in parts.items() for model in part.models
    ]
    events = [Event(f"Each group of {listing(names)} was imputed on its own.")]
    events += [Event(f"Where {label}: {e.message}", e.serious) for label, part in parts.items() for e in part.events]
    return Multiple(
        fills, len(task.copies), longest, traces, groups=tuple(names), models=tuple(models), events=tuple(events)
    )


def moderators(task: Task) -> list[str]:
    """The complete categories that the model multiplies by an incomplete column, as far as their groups are large.

    A compatible imputation lets such groups differ in their slopes, but not in their spread. The groups of an
    analysis by group count too.
    """
    by = task.formula and task.formula.by
    chosen = [by] if by and by in task.table and task.table[by].modelled and _large_groups(task, [by]) else []
    for term in task.formula.nonlinear_terms if task.formula else ():
        columns = [task.table[name] for name in columns_of(term)]
        for column in columns if any(len(column.missing_rows) for column in columns) else ():
            if column.name not in chosen and column.categorical and _large_groups(task, [*chosen, column.name]):
                chosen.append(column.name)
    return chosen


def _large_groups(task: Task, names: Sequence[str]) -> bool:
    assert task.formula is not None
    try:
        groups = _groups(task, names)
    except AdvisorError:
        return False
    complete = np.all([task.table[name].known for name in task.formula.columns], axis=0)
    coefficients = sum(prod(max(len(factor.levels) - 1, 1) for factor in term) for term in task.formula.terms)
    varies = [
        len(np.unique(task.table[task.formula.outcomes[0]].values[rows][complete[rows]])) for rows in groups.values()
    ]
    fewest = min(int(complete[rows].sum()) for rows in groups.values())
    return min(varies) > 1 and fewest >= max(
        task.options["group_rows"], task.settings.rows_per_predictor * coefficients
    )


def _groups(task: Task, names: Sequence[str]) -> dict[str, Rows]:
    """The rows of each group that has something to fill."""
    columns = [task.table[name] for name in names]
    to_fill = np.unique(np.concatenate([column.missing_rows for column in task.incomplete]))
    for column in columns:
        if not column.categorical or not column.known[to_fill].all():
            fault = "has holes itself" if column.categorical else f"was read as {column.kind}"
            raise AdvisorError(f"Groups need a complete column of categories, and {column.name} {fault}.")
    keys, groups = np.column_stack([column.values for column in columns]), {}
    for key in np.unique(keys[to_fill], axis=0):
        pairs = zip(columns, key, strict=True)
        label = " and ".join(f"{c.name} is {c.levels[c.points.searchsorted(value)]}" for c, value in pairs)
        groups[label] = rows = np.flatnonzero((keys == key).all(axis=1))
        for column in task.incomplete:
            seen = int(column.known[rows].sum())
            if seen < task.settings.fewest_observed and np.isin(column.missing_rows, rows).any():
                raise AdvisorError(
                    f"Where {label}, {column.name} has {counted(seen, 'observed value')}, too few to impute that "
                    "group on its own. Use fewer groups, or none."
                )
    return groups


def _joined(parts: list[Multiple], name: str, iterations: int) -> Floats:
    """The mean and standard deviation of all of a column's fills, from those of each group."""
    sizes = [part.fills[name].shape[1] for part in parts]
    traces = np.array([np.broadcast_to(part.traces[name], (part.m, iterations, 2)) for part in parts])
    mean = np.average(traces[..., 0], axis=0, weights=sizes)
    variance = np.average(traces[..., 1] ** 2 + (traces[..., 0] - mean) ** 2, axis=0, weights=sizes)
    return np.stack([mean, np.sqrt(variance)], axis=-1)
