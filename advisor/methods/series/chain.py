"""One imputation of all the series, and the best single fill with its standard error."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from advisor.methods.series.labels import Labels
from advisor.methods.series.numbers import Numbers
from advisor.methods.task import Task
from advisor.numerics.arrays import Floats

SUMMARY_COPIES = 20  # behind each fill's standard error, whatever m is
_COPIES = 12  # a stream of random numbers
Model = Numbers | Labels
Key = tuple[str, int]


@dataclass(frozen=True)
class Copy:
    gaps: dict[Key, Floats]
    moments: dict[Key, Floats]  # on the model's scale: ([mean, variance], gaps), given this copy's other draws


@dataclass(frozen=True)
class Chain:
    task: Task
    first: Sequence[Model]
    final: Sequence[Model]
    sweeps: int

    def draw(self, index: int) -> Copy:
        rng, state, fits = self.task.rng(_COPIES, index), dict[Key, Floats](), {}
        models = dict.fromkeys([*self.first, *self.final])
        smoothers = {model: model.smoother(rng) for model in models if isinstance(model, Numbers)}
        for model in [*self.first, *self.sweeps * list(self.final)]:
            self.task.monitor.check()
            if isinstance(model, Labels):
                state[model.series.key] = model.draw(state, rng)
            else:
                fit = fits[model.series] = model.fit(smoothers[model], state)
                state[model.series.key] = model.completed(fit.draw(rng))
        moments = {
            series.key: np.array([fit.mean, fit.variance])[:, series.wanted[~series.known]]
            for series, fit in fits.items()
            if index < SUMMARY_COPIES
        }
        self.task.monitor.step()
        return Copy({m.series.key: state[m.series.key][m.series.wanted] for m in self.final}, moments)

    def summaries(self, copies: Sequence[Copy]) -> dict[Key, Floats]:
        """The smoothed values at the best parameters, with their mean squared error over the copies (Hamilton 1986)."""
        state, fits, found = {}, {}, {}
        for series in (model.series for model in self.final if isinstance(model, Labels)):
            drawn, points = np.array([copy.gaps[series.key] for copy in copies]), series.column.points
            commonest = points[np.argmax([(drawn == point).sum(axis=0) for point in points], axis=0)]
            state[series.key] = series.draft.copy()
            state[series.key][series.wanted] = commonest
            found[series.key] = np.tile(commonest, (4, 1))
        for model in [*self.first, *self.sweeps * list(self.final)]:
            if isinstance(model, Numbers):
                fits[model.series] = model, model.fit(model.smoother(), state)
                state[model.series.key] = model.completed(fits[model.series][1].mean)
        for series, (model, fit) in fits.items():
            centre = fit.mean[series.wanted[~series.known]]
            means, variances = np.array([copy.moments[series.key] for copy in copies]).transpose(1, 0, 2)
            variance = (variances + (means - centre) ** 2).mean(axis=0)
            found[series.key] = model.problem.scale.summary(centre, variance, fit.df)
        return found
