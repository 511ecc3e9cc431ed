"""Data augmentation under one multivariate normal model, as in Schafer's NORM (Scheffer 3.7.1 and 5.8.3).

P step: Σ ~ inverse Wishart(n - 1 + ridge, S + ridge · I) and μ ~ N(mean, Σ / n), from the completed table.
I step: each row's holes from their normal distribution given its observed cells. Chains start at the EM estimate.
"""

import numpy as np

from advisor.methods.chained.compatible import refuse_incompatible
from advisor.methods.multiple.joint.augmentation import augment
from advisor.methods.multiple.joint.numbers import Numbers
from advisor.methods.multiple.joint.setting import Setting
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import Floats
from advisor.numerics.em import NormalEM, NormalFit
from advisor.numerics.multivariate import MultivariateFit


def run(task: Task) -> Multiple:
    refuse_incompatible(task)
    setting = Setting(task)
    numbers = Numbers(setting, setting.columns)
    start = NormalEM(numbers.values, numbers.ridge).fit(1e-4, 200, task.monitor.check)
    models = setting.described("multivariate normal model", numbers.notes)
    return augment(setting, lambda rng: _Chain(numbers, start, rng), models)


class _Chain:
    def __init__(self, numbers: Numbers, start: NormalFit, rng: np.random.Generator) -> None:
        self._numbers, self._rng = numbers, rng
        self._mean, self._precision = start.mean, start.precision
        self._drawn = numbers.draw(self._mean, self._precision, rng)

    def step(self) -> dict[str, Floats]:
        completed = self._numbers.whole(self._drawn)
        fit = MultivariateFit.of(np.ones((len(completed), 1)), completed, self._numbers.ridge)
        (self._mean,), self._precision = fit.draw(self._rng)
        self._drawn = self._numbers.draw(self._mean, self._precision, self._rng)
        return self._numbers.fills(self._drawn)

    def finish(self) -> dict[str, Floats]:
        return self._numbers.legal(self._drawn, self._mean, self._precision, self._rng)
