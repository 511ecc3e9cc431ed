"""Data augmentation: draw the parameters given the completed table, then the holes given the parameters, and repeat.

Each imputation ends its own chain. A trial chain measures how quickly the completed table forgets its past, and that
sets their length (Scheffer 5.8.3 and 9.1.3).
"""

from collections.abc import Callable
from math import ceil, log
from typing import Protocol

import numpy as np

from advisor.methods.chained.iterating import begin, gathered
from advisor.methods.chained.sampler import Draw
from advisor.methods.multiple.joint.setting import Setting
from advisor.methods.task import ColumnModel, Multiple
from advisor.numerics.arrays import Floats, location_and_scale
from advisor.numerics.convergence import drifting, mean_and_spread, slowest_autocorrelation
from advisor.specs.running import Event

TRIAL_STEPS = 60
TRIAL_SPANS = 8  # an autocorrelation is underestimated from a chain shorter than this many times its memory
SPANS = 3  # of memory in each chain: the start is forgotten, and enough remains for R-hat to confirm it
WATCHED_COLUMNS = 30


class Chain(Protocol):
    def step(self) -> dict[str, Floats]:
        """One P step and one I step. Gives the draws for the holes."""

    def finish(self) -> dict[str, Floats]:
        """The last draws, as legal values."""


Start = Callable[[np.random.Generator], Chain]


def augment(setting: Setting, start: Start, models: list[ColumnModel]) -> Multiple:
    task = setting.task
    steps, events = (task.iterations, []) if task.iterations else _steps_needed(setting, start)

    def run(copy: int) -> Draw:
        chain, traces = start(task.rng(0, copy)), {column.name: np.empty((steps, 2)) for column in setting.targets}
        for step in range(steps):
            for name, fill in chain.step().items():
                traces[name][step] = mean_and_spread(fill)
            task.monitor.step()
        return Draw(chain.finish() | setting.constants, traces)

    begin(task, steps)
    draws = task.map(run, task.copies)
    means = np.array([[trace[:, 0] for trace in draw.traces.values()] for draw in draws])
    if task.iterations and setting.targets and drifting(means.mT):
        message = f"The imputations were still moving after {steps:,} iterations. Ask for more, or leave it unset."
        events.append(Event(message, serious=True))
    return gathered(draws, steps, models, [*setting.events, *events])


def _steps_needed(setting: Setting, start: Start) -> tuple[int, list[Event]]:
    task, most, limit = setting.task, setting.task.options["most_steps"], setting.task.options["autocorrelation"]
    if not setting.targets:
        return 1, []
    chain, watch, length = start(task.rng(1)), _Watch(setting), TRIAL_STEPS
    series: list[Floats] = []
    while True:
        task.monitor.begin("Measuring how long the chains must be", length - len(series))
        while len(series) < length:
            series.append(watch(chain.step()))
            task.monitor.step()
        memory = ceil(log(limit) / log(np.clip(slowest_autocorrelation(np.array(series)), 1e-3, 1 - 1e-6)))
        if length >= min(TRIAL_SPANS * memory, 2 * most):
            break
        length *= 2
    steps = min(max(SPANS * memory, task.settings.iterations), most)
    message = f"A trial chain's autocorrelation falls below {limit:g} in {memory:,} steps; each chain ran {steps:,}."
    if too_short := steps < 2 * memory:
        message += " That is too few to trust: the data say little about some relation. Raise most_steps, or use mice."
    return steps, [Event(message, serious=too_short)]


class _Watch:
    """The sums and cross-products of the most incomplete columns, on which the parameters' draws depend."""

    def __init__(self, setting: Setting) -> None:
        self._columns = sorted(setting.targets, key=lambda column: -len(column.missing_rows))[:WATCHED_COLUMNS]
        self._units = [location_and_scale(column.values) for column in self._columns]
        self._rows = np.unique(np.concatenate([column.missing_rows for column in self._columns]))

    def __call__(self, fills: dict[str, Floats]) -> Floats:
        pairs = zip(self._columns, self._units, strict=True)
        parts = [(column.filled(fills[column.name])[self._rows] - center) / scale for column, (center, scale) in pairs]
        x = np.nan_to_num([np.ones(len(self._rows)), *parts])
        return np.asarray((x @ x.T)[np.triu_indices(len(x))])
