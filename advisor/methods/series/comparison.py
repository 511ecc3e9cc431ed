"""All six methods on the same hidden stretches. It informs the reader, and never changes what was run."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from advisor.methods.series import simple
from advisor.methods.series.choosing import Problem
from advisor.methods.series.hiding import Trial
from advisor.methods.series.layout import Layout
from advisor.methods.series.model_based import Search, SeriesSampler, Smoothed
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Rows
from advisor.specs.errors import AdvisorError


@dataclass(frozen=True)
class Contest:
    name: str
    lengths: Rows  # of the real gaps
    hidden: int
    spread: float  # the series' standard deviation
    used: Trial
    trials: list[Trial]  # by method, and within one the chosen model first

    @property
    def chosen(self) -> list[Trial]:
        """The model that each method would choose, best first."""
        return sorted({trial.method: trial for trial in reversed(self.trials)}.values(), key=lambda trial: trial.error)

    def rival(self, margin: float) -> Trial | None:
        """A method that beat the one used by this share, and by more than chance. One with intervals comes first."""
        limit = (1 - margin - self.hidden**-0.5) * self.used.error - 1e-4 * self.spread
        return min((t for t in self.chosen if t.error < limit), key=lambda t: np.isnan(t.held), default=None)


def contests(
    task: Task, result: Smoothed | Single, used: str, options: Mapping[str, Mapping[str, Any]]
) -> list[Contest]:
    """`options` has those of every method."""
    layout, found = Layout(task.table), []
    if isinstance(result, Smoothed):
        searches = list(result.searches)
    else:
        sampler = SeriesSampler(replace(task, options=options["kalman"]))
        searches = [Search(sampler.problem(series), ()) for series in sampler.shown]
    for search in searches:
        problem, trials = search.problem, list(search.trials)
        for method in ("kalman", "arima"):
            if method != used:
                with suppress(AdvisorError):  # too short for this family, which then has no place in the table
                    trials += [candidate.trial for candidate in problem.search(method, options[method])]
        trials += _simple(layout, problem, options)
        own = next((trial for trial in trials if trial.method == used), Trial(used, "", np.nan))
        series, hiding = problem.series, problem.hiding
        if trials := [trial for trial in trials if np.isfinite(trial.error)]:
            found.append(
                Contest(series.name, hiding.lengths, hiding.count, float(np.nanstd(series.values)), own, trials)
            )
    return found


def _simple(layout: Layout, problem: Problem, options: Mapping[str, Mapping[str, Any]]) -> Iterator[Trial]:
    series, hiding = problem.series, problem.hiding
    fillers: dict[str, simple.Filler] = {
        "interpolation": partial(simple.interpolated, curve=options["interpolation"]["shape"] == "curve"),
        "locf": simple.carried,
    }
    values, start = layout.values(series.column), series.cells.start + hiding.window.start
    if np.nanmin(values) >= 0:
        fillers["period-ratio"] = simple.by_period
        if year := options["year-on-year"]["year"] or simple.steps_in_a_year(layout):
            fillers["year-on-year"] = partial(simple.by_year, year=year)
    for method, fill in fillers.items():
        guesses = []
        for each in hiding.rounds:
            holed = values.copy()
            holed[start + np.flatnonzero(each.hidden)] = np.nan
            guesses.append(fill(layout, holed)[start + each.scored])
        yield hiding.judge(method, "", guesses)
