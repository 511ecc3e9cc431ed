"""Multiple imputation by chained equations (van Buuren 2018, algorithm 4.3; Scheffer 5.8.4).

Each imputation is the last sweep of its own chain, and every column model draws its parameters before its values.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import special

from advisor.methods.chained import covariate_models
from advisor.methods.chained.column_models import Equation, Matching, Normal, Spline, Turn
from advisor.methods.chained.compatible import CompatibleEquation
from advisor.methods.chained.groups import by_group, moderators
from advisor.methods.chained.iterating import settled_chains
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.methods.chained.two_level.equations import TwoLevel
from advisor.methods.chained.two_level.layout import Layout, within_clusters
from advisor.methods.task import Multiple, Task
from advisor.missingness.findings.clusters import cluster_column
from advisor.numerics.arrays import Floats
from advisor.specs.running import Event

FEWEST_BEYOND = 5  # a handful of holes lie beyond every donor by chance
CURVE_TEST_ROWS = 5000  # enough to see any curve that matters
CURVE_FALSE_ALARMS = 1e-4


def run(task: Task) -> Multiple:
    cluster = cluster_column(task.table)
    task = within_clusters(task, cluster) if cluster else task
    # Groups imputed apart would each give a cluster an effect of its own.
    names = task.options.get("by") or (() if cluster else moderators(task))
    return by_group(task, names, _impute) if names and task.incomplete else _impute(task)


def _impute(task: Task) -> Multiple:
    numbers = Normal if task.options["numbers"] == "normal" else Matching
    sampler = Sampler(task, by_kind(task, numbers), proper=True, compatible=True)
    if task.options["numbers"] == "auto":
        sampler.equations = [_smooth_where_possible(task, equation) for equation in sampler.equations]
    cluster = cluster_column(task.table)
    levels = TwoLevel(sampler, Layout(task, cluster)) if cluster else None
    if levels:
        levels.draw_fixed_columns_once()
    if task.options["numbers"] == "auto":
        sampler.events += _mend_matching(sampler)
    if levels:
        levels.add_random_effects()
    return settled_chains(sampler)


def _smooth_where_possible(task: Task, equation: Equation) -> Equation:
    """The extremes of a covariate weigh most in a curved term, and matching cannot reach beyond those observed."""
    column = equation.column
    if not isinstance(equation, CompatibleEquation) or column.name in task.column_models:
        return equation

    def smooth(values: Floats) -> bool:
        counts = np.unique(values, return_counts=True)[1]
        return len(counts) > FEWEST_BEYOND and counts.max() <= max(task.options["heaped"] * len(values), FEWEST_BEYOND)

    observed = equation.observed
    if column.kind == "count" and equation.block.dummies is None:
        return replace(equation, covariate_model=covariate_models.Count)
    if Normal.suits(column, equation.block) and smooth(observed):
        return replace(equation, covariate_model=covariate_models.Shaped)
    if Normal.suits(column, equation.block) and smooth(observed[observed != 0]):
        return replace(equation, covariate_model=covariate_models.TwoPart)
    return equation


def _mend_matching(sampler: Sampler) -> Iterator[Event]:
    """Matching on a straight line misses curves and cannot extrapolate. A trial sweep shows where either matters."""
    task = sampler.task
    matched = [e for e in sampler.equations if e.model is Matching and e.column.name not in task.column_models]
    if not matched:
        return
    trial = sampler.start(1)
    trial.sweep()
    for equation in matched:
        column, turn = equation.column, trial.turn(equation, equation.predictors)[0]
        curved = _is_curved(sampler, equation, turn)
        if curved:
            sampler.use(Spline, [column.name])
            yield Event(f"{column.name} follows other columns in a curve, so it was matched on a spline regression.")
        fit = Matching(equation, proper=False).regress(turn)
        predictions = trial.matrix @ turn.spread_out(fit.coefficients)
        donors, recipients = predictions[equation.observed_rows], predictions[column.missing_rows]
        beyond = np.count_nonzero((recipients < donors.min()) | (recipients > donors.max()))
        if beyond < max(FEWEST_BEYOND, task.settings.beyond_donors * len(recipients)):
            continue
        found = f"{beyond:,} of the {len(recipients):,} rows that lack {column.name} are unlike any row that has it"
        near_zero = equation.block.decode(recipients - 2 * fit.sigma) < 0
        unbounded = equation.observed.min() < 0 or near_zero.mean() < 0.05
        if Normal.suits(column, equation.block) and unbounded and not curved:
            sampler.use(Normal, [column.name])
            yield Event(f"{found}, so it was imputed by normal regression, which can extrapolate, and not by matching.")
        else:
            yield Event(f"{found}. They got values from the nearest rows, which may not suit them.", serious=True)


def _is_curved(sampler: Sampler, equation: Equation, turn: Turn) -> bool:
    """Whether squares of the complete measurements explain a real share of what the straight line leaves."""
    task, rows = sampler.task, equation.observed_rows
    rows = rows[:: -(-len(rows) // CURVE_TEST_ROWS)]
    measured = [c for c in task.informative if c.kind == "continuous" and c.known.all()]
    starts = [sampler.encoded.blocks[c.name].slot.start for c in measured if c.name in sampler.encoded.blocks]
    squared = np.intersect1d(turn.predictors, starts)
    # A spline has up to four coefficients for each predictor, and needs rows for them all.
    room = len(rows) >= 4 * len(turn.predictors) * task.settings.rows_per_predictor
    if not (len(squared) and room and Spline.suits(equation.column, equation.block)) or equation.block.transform:
        return False
    sample = turn.matrix[rows]
    x, y = sample[:, turn.predictors], sample[:, equation.block.slot.start]
    straight, bent = (
        float(np.sum((y - design @ np.linalg.lstsq(design, y)[0]) ** 2))
        for design in (x, np.hstack([x, sample[:, squared] ** 2]))
    )
    df = len(rows) - x.shape[1] - len(squared)
    ratio = (straight - bent) / len(squared) / max(bent / df, 1e-12)
    real = special.fdtrc(len(squared), df, max(ratio, 0.0)) < CURVE_FALSE_ALARMS
    return bool(real and straight - bent > task.options["curved"] * straight)
