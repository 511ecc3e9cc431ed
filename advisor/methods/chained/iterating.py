"""One chain for each imputation, run for as long as the chains need to settle."""

from collections.abc import Iterable, Sequence

import numpy as np

from advisor.methods.chained.sampler import Draw, Sampler
from advisor.methods.task import ColumnModel, Multiple, Task
from advisor.numerics.convergence import drifting, r_hat, r_hat_by_chance
from advisor.specs.running import Event

HARMLESS_DRIFT = 0.5  # over a chain's second half, in standard deviations; what remains at its end is far less


def settled_chains(sampler: Sampler) -> Multiple:
    task = sampler.task
    iterations = sampler.first_length()
    draws = chains(sampler, iterations)
    while task.iterations is None and 2 * iterations <= task.settings.most_iterations and not _settled(task, draws):
        iterations *= 2
        draws = chains(sampler, iterations)
    models, events = sampler.account(draws)
    if _drifting(draws, HARMLESS_DRIFT):
        message = f"The model's interactions or curves had not settled after {iterations} iterations. Ask for more."
        events += (Event(message, serious=True),)
    return gathered(draws, iterations, models, events)


def gathered(
    draws: Sequence[Draw], iterations: int | None, models: Iterable[ColumnModel], events: Iterable[Event]
) -> Multiple:
    fills = {name: np.array([draw.fills[name] for draw in draws]) for name in draws[0].fills}
    traces = {name: np.array([draw.traces[name] for draw in draws]) for name in draws[0].traces}
    return Multiple(fills, len(draws), iterations, traces, models=tuple(models), events=tuple(events))


def chains(sampler: Sampler, iterations: int) -> list[Draw]:
    begin(sampler.task, iterations)
    return sampler.task.map(lambda copy: sampler.run(sampler.start(0, copy), iterations), sampler.task.copies)


def begin(task: Task, iterations: int) -> None:
    stage = f"Making imputations {task.copies.start + 1} to {task.copies.stop}"
    task.monitor.begin(stage + f", {iterations} iterations each" * (iterations > 1), len(task.copies) * iterations)


def _settled(task: Task, draws: list[Draw]) -> bool:
    in_model = task.formula.columns if task.formula else draws[0].traces
    wanted = {*in_model, *(part for name in in_model for part in task.parts.get(name, ()))}
    watched = [name for name in draws[0].traces if name in wanted]
    ratios = (r_hat(np.array([draw.traces[name][:, 0] for draw in draws])) for name in watched)
    limit = max(task.settings.r_hat_limit, r_hat_by_chance(len(draws), len(draws[0].moments), len(watched)))
    return all(ratio is None or ratio <= limit for ratio in ratios) and not _drifting(draws)


def _drifting(draws: list[Draw], margin: float = 0.0) -> bool:
    return drifting(np.array([draw.moments for draw in draws]), margin)
