"""Drawing the gaps of a numeric series from its chosen model."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from advisor.methods.series.choosing import Problem
from advisor.methods.series.forms import form_words
from advisor.methods.series.links import State
from advisor.methods.series.seasons import harmonics
from advisor.numerics.arrays import Floats
from advisor.numerics.processes import starting_values
from advisor.numerics.smoothing import Fit, Smoother


class Numbers:
    def __init__(self, problem: Problem, method: str, options: Mapping[str, Any], rng: np.random.Generator) -> None:
        self.problem, self.series, self.others = problem, problem.series, problem.others
        self.candidates = problem.search(method, options)
        self.form, likelihood = self.candidates[0].form, problem.likelihood(self.candidates[0].form)
        self.theta = likelihood.maximum(self.candidates[0].theta, precise=True)
        self._plausible, self._chances = likelihood.plausible(self.theta, rng)
        self.words = form_words(self.form) + problem.words
        self._fixed = not any(other.wanted.any() for other in self.others)

    def smoother(self, rng: np.random.Generator | None = None) -> Smoother:
        """At the maximum of the likelihood, or with parameters drawn from their posterior."""
        if rng is None or len(self._chances) == 1:
            return self._best
        theta = self._plausible[rng.choice(len(self._chances), p=self._chances)]
        return Smoother(self.form.process(theta), self.series.known)

    @cached_property
    def _best(self) -> Smoother:
        return Smoother(self.form.process(self.theta), self.series.known)

    @cached_property
    def _own(self) -> Floats:
        length = len(self.series.values)
        return np.hstack([starting_values(self.form, length), harmonics(self.problem.seasons, length)])

    @cached_property
    def _best_fit(self) -> Fit:
        return self._best.regress(self.problem.scale.values, self.problem.regressors({}, self._own))

    def fit(self, smoother: Smoother, state: State) -> Fit:
        if self._fixed and smoother is self._best:
            return self._best_fit
        return smoother.regress(self.problem.scale.values, self.problem.regressors(state, self._own))

    def completed(self, gaps: Floats) -> Floats:
        values = self.series.values.copy()
        values[~self.series.known] = self.problem.scale.back(gaps)
        return values
