"""Multiple imputation by chained equations (van Buuren 2018, algorithm 4.3; Scheffer 5.8.4).

Each imputation is the last sweep of its own chain, and every column model draws its parameters before its values.
"""

from collections.abc import Iterator

import numpy as np

from advisor.methods.chained.column_models import Matching, Normal
from advisor.methods.chained.sampler import Draw, Sampler, by_kind
from advisor.methods.task import Multiple, Task
from advisor.numerics.convergence import r_hat
from advisor.specs.running import Event

FEWEST_BEYOND = 5  # a handful of holes lie beyond every donor by chance


def run(task: Task) -> Multiple:
    sampler = Sampler(task, by_kind(task, Normal if task.options["numbers"] == "normal" else Matching), proper=True)
    if task.options["numbers"] == "auto":
        sampler.events += _stop_matching_without_donors(sampler)
    iterations = sampler.sweeps_needed(task.iterations or task.settings.iterations)
    draws = _chains(sampler, iterations)
    while task.iterations is None and 2 * iterations <= task.settings.most_iterations and not _settled(task, draws):
        iterations *= 2
        draws = _chains(sampler, iterations)
    models, events = sampler.account(draws)
    fills = {name: np.array([draw.fills[name] for draw in draws]) for name in draws[0].fills}
    traces = {name: np.array([draw.traces[name] for draw in draws]) for name in draws[0].traces}
    return Multiple(fills, len(draws), iterations, traces, models=models, events=events)


def _chains(sampler: Sampler, iterations: int) -> list[Draw]:
    task = sampler.task
    stage = f"Making imputations {task.copies.start + 1} to {task.copies.stop}"
    task.monitor.begin(stage + f", {iterations} iterations each" * (iterations > 1), len(task.copies) * iterations)
    return task.map(lambda copy: sampler.run(sampler.start(0, copy), iterations), task.copies)


def _settled(task: Task, draws: list[Draw]) -> bool:
    watched = [name for name in draws[0].traces if task.formula is None or name in task.formula.columns]
    ratios = (r_hat(np.array([draw.traces[name][:, 0] for draw in draws])) for name in watched)
    return all(ratio is None or ratio <= task.settings.r_hat_limit for ratio in ratios)


def _stop_matching_without_donors(sampler: Sampler) -> Iterator[Event]:
    """Matching cannot extrapolate. Where a trial sweep finds many holes beyond every donor, use the normal model."""
    task = sampler.task
    matched = [e for e in sampler.equations if e.model is Matching and e.column.name not in task.column_models]
    if not matched:
        return
    trial = sampler.start(1)
    trial.sweep()
    for equation in matched:
        column, turn = equation.column, trial.turn(equation, equation.predictors)[0]
        fit = Matching(equation, proper=False).regress(turn)
        predictions = trial.matrix @ turn.spread_out(fit.coefficients)
        donors, recipients = predictions[equation.observed_rows], predictions[column.missing_rows]
        beyond = np.count_nonzero((recipients < donors.min()) | (recipients > donors.max()))
        if beyond < max(FEWEST_BEYOND, task.settings.beyond_donors * len(recipients)):
            continue
        found = f"{beyond:,} of the {len(recipients):,} rows that lack {column.name} are unlike any row that has it"
        near_zero = equation.block.decode(recipients - 2 * fit.sigma) < 0
        if Normal.suits(column, equation.block) and (equation.observed.min() < 0 or near_zero.mean() < 0.05):
            sampler.use(Normal, [column.name])
            yield Event(f"{found}, so it was imputed by normal regression, which can extrapolate, and not by matching.")
        else:
            yield Event(f"{found}. They got values from the nearest rows, which may not suit them.", serious=True)
