"""One made-up table of a scenario, taken through the path that a user's table takes."""

from dataclasses import replace
from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd

from advisor.advice.evidence import Effort, Scenario
from advisor.evidence.populations import POPULATIONS
from advisor.missingness.amputation import holes_in
from advisor.models.estimates import Estimates
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError
from advisor.specs.plan import Interview
from advisor.specs.running import Monitor
from advisor.study.analyses import analysis_of
from advisor.study.imputing import impute
from advisor.study.opening import open_study
from advisor.study.results import answerable, estimate
from advisor.study.study import Study

FULL = "full-data"
ADVICE = "first-choice"


def tables(scenario: Scenario, number: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table as it would have been without holes, and as the user has it."""
    rng, population = np.random.default_rng([crc32(scenario.id.encode()), number]), POPULATIONS[scenario.population]
    full = population.draw(scenario.rows, rng)
    gone = {name: np.zeros(len(full), dtype=bool) for holes in scenario.holes for name in (holes.column, *holes.also)}
    while not any(rows.any() for rows in gone.values()):  # a table with nothing missing gets no advice
        for holes in scenario.holes:
            rows = holes_in(full, holes.percent / 100, holes.by, rng)
            for name in (holes.column, *holes.also):
                gone[name] |= rows
    for name, amount in scenario.shift.items():
        full[name] += amount * gone[name]
    full = full.drop(columns=[name for name in full.columns if name.startswith("_")])
    holed = full.assign(**{name: full[name].mask(rows) for name, rows in gone.items()})
    return population.finish(full), population.finish(holed)


class Replication:
    def __init__(self, scenario: Scenario, number: int) -> None:
        self.scenario, self._number = scenario, number
        self._full, self._holed = tables(scenario, number)

    @cached_property
    def study(self) -> Study:
        return self._opened(self._holed)

    def _opened(self, frame: pd.DataFrame) -> Study:
        return open_study(Interview(), {**self.scenario.ask, "seed": self._number}, frame).accepting_suggestions()

    def figures(self, method: str, effort: Effort) -> Floats:
        """The estimate and its limits for each term of the truth, or NaN where the method gave none."""
        try:
            estimates = self._of_full_data(effort) if method == FULL else _run(self.study, method, effort)
        except AdvisorError:
            return np.full((len(self.scenario.truth), 3), np.nan)
        by_term = dict(zip(estimates.terms, np.array([estimates.estimate, *estimates.limits]).T, strict=True))
        return np.array([by_term.get(term, np.full(3, np.nan)) for term in self.scenario.truth])

    def _of_full_data(self, effort: Effort) -> Estimates:
        if self.study.measured.non_compliance:  # who would comply is unseen even then
            return _run(self._opened(self._full), ADVICE, effort)
        table, fills = self.study.data.table, {}
        for column in (column for column in table.modelled if len(column.missing_rows)):
            values = self._full[column.name].iloc[column.missing_rows]
            codes = dict(zip(column.levels, column.points.tolist(), strict=True))
            fills[column.name] = (values.astype(str).map(codes) if column.coded else values).to_numpy(dtype=float)
        return analysis_of(self.study).fit(table, fills)


def _run(study: Study, method: str, effort: Effort) -> Estimates:
    """Only the first choice is told the true shift, so the others show the damage of ignoring it."""
    interview = study.interview
    if method != ADVICE:
        interview = interview.choosing(method=method).answering(shifts={})
    if study.book.card(interview.choices.method or study.method).uncertainty == "rubin":
        interview = interview.choosing(m=effort.imputations)
    imputed = impute(study.revised(interview), Monitor())
    settings = imputed.task.settings.but(bootstrap_replicates=effort.resamples)
    imputed = replace(imputed, task=replace(imputed.task, settings=settings))
    return estimate(imputed, answerable(imputed))[0]
