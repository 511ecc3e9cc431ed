"""Multiple imputation by bootstrap and EM, as in Amelia (Scheffer 7.3.1).

For each imputation, EM is run on a bootstrap of the rows, and the holes of the original table are drawn from the normal
model that it finds. The bootstrap is Bayesian, by weights, so no rare category drops out and no rows are copied.
"""

import numpy as np

from advisor.methods.chained.compatible import refuse_incompatible
from advisor.methods.chained.iterating import begin, gathered
from advisor.methods.chained.sampler import Draw
from advisor.methods.multiple.joint.numbers import Numbers
from advisor.methods.multiple.joint.setting import Setting
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import bootstrap_weights
from advisor.numerics.em import NormalEM
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event


def run(task: Task) -> Multiple:
    if task.iterations:
        raise AdvisorError(
            "bootstrap-em has no chains to iterate: EM runs until it settles. See its option most_steps."
        )
    refuse_incompatible(task)
    setting = Setting(task)
    numbers = Numbers(setting, setting.columns)
    em, most = NormalEM(numbers.values, numbers.ridge), task.options["most_steps"]
    tolerance = task.options["tolerance"] / np.sqrt(len(numbers.values))
    start = em.fit(tolerance, most, task.monitor.check)

    def impute(copy: int) -> tuple[Draw, bool]:
        rng = task.rng(0, copy)
        fit = em.fit(tolerance, most, task.monitor.check, bootstrap_weights(len(numbers.values), rng), start)
        fills = numbers.legal(numbers.draw(fit.mean, fit.precision, rng), fit.mean, fit.precision, rng)
        task.monitor.step()
        return Draw(fills | setting.constants), fit.converged

    begin(task, 1)
    draws, converged = zip(*task.map(impute, task.copies), strict=True)
    if not all(converged):
        message = f"On some resamples EM had not settled after {most:,} steps. Raise most_steps or ridge, or use mice."
        setting.events.append(Event(message, serious=True))
    return gathered(draws, None, setting.described("multivariate normal model", numbers.notes), setting.events)
