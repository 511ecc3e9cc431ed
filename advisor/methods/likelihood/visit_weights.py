"""Each visit's chance of having been observed, given what was known of the person before it."""

from dataclasses import dataclass

import numpy as np

from advisor.methods.task import Task
from advisor.models.formula import levels_seen
from advisor.models.visits.analysis import ByVisit
from advisor.numerics.arrays import Floats, Mask, location_and_scale, to_the_end
from advisor.numerics.categorical import Multinomial
from advisor.numerics.linear import without_redundant
from advisor.specs.errors import unknown
from advisor.tables.column import Column
from advisor.tables.visits import Visits


@dataclass(frozen=True)
class Chances:
    grid: Floats
    missed: int  # visits from which the person came back
    predictors: tuple[str, ...]  # of leaving, at one visit or more


def visit_chances(task: Task, analysis: ByVisit, visits: Visits, seen: Mask) -> Chances:
    """The chance of not yet having left for good, times that of attending given that."""
    history = _History(task, analysis, visits, seen)
    remaining = ~to_the_end(~seen)
    due = visits.due(task.table[analysis.formula.outcomes[0]])
    # Whoever missed the visit before and had not left is bound to come back, so only those seen there can leave now.
    at_risk = np.column_stack([np.ones(len(seen), dtype=bool), seen[:, :-1]]) & due
    staying = history.chances(remaining, at_risk).cumprod(axis=1)
    predictors = tuple(history.used)
    attending = history.chances(seen, remaining & due)
    return Chances(staying * attending, int((remaining & due & ~seen).sum()), predictors)


class _History:
    """What may predict a visit's being seen: blocks of (people, visits, columns), the most important first."""

    def __init__(self, task: Task, analysis: ByVisit, visits: Visits, seen: Mask) -> None:
        table, formula, arm = task.table, analysis.formula, analysis.course.compared
        self._fewest = task.options["leavers"]
        y = formula.response.expression.evaluate({name: table[name].values for name in formula.outcomes})
        previous = _latest(np.where(seen, visits.spread(y), np.nan))[..., None]
        named = task.options["predictors"] or ()
        for name in set(named) - {column.name for column in table.modelled}:
            raise unknown("modelled column", name, [column.name for column in table.modelled])
        wanted = dict.fromkeys([*filter(None, [arm]), *named, *formula.covariates, *(c.name for c in table.modelled)])
        skipped = {*formula.outcomes, *analysis.course.clocks}
        columns = [table[name] for name in wanted if name not in skipped and table[name].modelled]
        blocks = {
            c.name: _block(visits, c, c.name in table.relations.per_person)
            for c in columns
            if c.known.any() and len(c.levels) <= task.settings.most_modelled_levels
        }
        self._blocks = {f"the previous {formula.response.name}": previous}
        self._blocks |= {name: block for name, block in blocks.items() if name == arm or name in named}
        self._required = len(self._blocks)
        if arm:
            self._blocks[f"the previous {formula.response.name} within each {arm}"] = previous * blocks[arm]
        self._blocks[f"the {formula.response.name} before that"] = _latest(previous[..., 0])[..., None]
        self._blocks |= blocks
        self.used: dict[str, None] = {}

    def chances(self, event: Mask, at_risk: Mask) -> Floats:
        """A logistic model for each visit. Those after the first share one if any has too few leavers for its own."""
        chances, later = np.ones(event.shape), range(1, event.shape[1])
        leavers = (at_risk & ~event).sum(axis=0)
        uncertain = [j for j in range(event.shape[1]) if 0 < leavers[j] < at_risk[:, j].sum()]
        groups = [[j] for j in uncertain]
        if any(leavers[j] < self._fewest * (self._required + 2) for j in uncertain if j in later):
            groups = [[0]] * (0 in uncertain) + [[j for j in uncertain if j in later]]
        for group in groups:
            who, when = np.nonzero(at_risk & np.isin(np.arange(event.shape[1]), group))
            happened = event[who, when].astype(np.intp)
            x = np.column_stack([np.ones(len(who)), when[:, None] == group[1:]])
            for place, (name, block) in enumerate(self._blocks.items()):
                own = _standardised(block[who, when])
                room = np.bincount(happened).min() / self._fewest - x.shape[1]
                if place < self._required or own.shape[1] <= room:
                    wider = np.hstack([x, own])
                    wider = without_redundant(wider)
                    self.used |= dict.fromkeys([name] * (wider.shape[1] > x.shape[1]))
                    x = wider
            fit = Multinomial(happened, x.shape[1])
            fit.fit(x, np.ones(len(x)))
            chances[who, when] = fit.probabilities(x)[1]
        return chances


def _latest(grid: Floats) -> Floats:
    """At each visit, the person's latest value before it."""
    latest = np.full(grid.shape, np.nan)
    for j in range(1, grid.shape[1]):
        latest[:, j] = np.where(np.isnan(grid[:, j - 1]), latest[:, j - 1], grid[:, j - 1])
    return latest


def _block(visits: Visits, column: Column, fixed: bool) -> Floats:
    values = visits.spread(column.values)
    values = np.broadcast_to(visits.per_person(column.values)[:, None], values.shape) if fixed else _latest(values)
    if not column.coded:
        return values[..., None]
    return np.where(np.isnan(values[..., None]), np.nan, values[..., None] == [v for _, v in levels_seen(column)[1:]])


def _standardised(x: Floats) -> Floats:
    """A value that is unknown, as before the first visit, counts as the average."""
    x = x[:, ~np.isnan(x).all(axis=0)]
    center, scale = location_and_scale(x)
    return np.nan_to_num((x - center) / scale)
