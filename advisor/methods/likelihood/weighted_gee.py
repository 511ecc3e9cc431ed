"""Estimating equations with each visit weighted by the inverse of its chance of being seen (Scheffer 5.8.5).

The working correlation is independence: with any other, weighting single visits no longer removes the bias.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

import numpy as np

from advisor.methods.likelihood.mixed_model import over_visits, rows_used
from advisor.methods.likelihood.visit_weights import visit_chances
from advisor.methods.task import ColumnModel, Direct, Task
from advisor.models.analysis import FitError
from advisor.models.estimates import Estimates
from advisor.models.families import weighted_fit
from advisor.models.visits.analysis import ByVisit
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.calibration import design_effect
from advisor.numerics.nesting import Nesting
from advisor.numerics.sandwich import LoneCluster, cluster_moves, sandwich_df
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.visits import Visits


@dataclass(frozen=True)
class VisitWeights:
    visit: str
    due: int
    seen: int
    total: float  # near `due` if the model of leaving is right
    largest: float
    effective: float  # Kish's effective number of people


@dataclass(frozen=True)
class WeightedVisits(Direct):
    weights: tuple[VisitWeights, ...] = ()

    def to_dict(self) -> dict[str, object]:
        return {"visit_weights": [asdict(own) for own in self.weights]}


def run(task: Task) -> WeightedVisits:
    analysis, table = over_visits(task, "Weighting the visits"), task.table
    if analysis.family not in ("linear", "logistic", "poisson"):
        raise AdvisorError(f"Weighted estimating equations are not built for {analysis.family} models. Use mice.")
    analysis.fit(table, {})  # refuses separation, which no weights can mend
    visits, outcomes = Visits.of(table), [table[name] for name in analysis.formula.outcomes]
    seen = np.all([~np.isnan(visits.spread(column.values)) for column in outcomes], axis=0)
    chances = visit_chances(task, analysis, visits, seen)
    grid = np.minimum(1 / chances.grid, task.options["cap"] or np.inf)
    due = visits.due(outcomes[0]).sum(axis=0)
    summary = tuple(_summary(visits.labels[j], int(due[j]), grid[seen[:, j], j]) for j in analysis.course.kept)
    events = [*rows_used(task, analysis), *_cautions(task, summary, chances.missed)]
    if capped := int((seen & (grid < 1 / chances.grid)).sum()):
        events.append(Event(f"Capping cut {counted(capped, 'weight')}, which brings back some of the bias.", True))
    model = ColumnModel(outcomes[0].name, "not filled; logistic regression of dropping out", chances.predictors)
    estimates = _estimates(task, analysis, visits.gather(grid), visits.person_of_row)
    return WeightedVisits(estimates, summary, events=tuple(events), models=(model,))


def _estimates(task: Task, analysis: ByVisit, weights: Floats, people: Rows) -> Estimates:
    """The errors take the weights as known, which errs on the wide side (Robins, Rotnitzky and Zhao 1995)."""
    prepared = analysis.prepared(task.table, {})
    (x, triangle), weights = np.linalg.qr(prepared.x), weights[prepared.used]
    coefficients, means, variances = weighted_fit(analysis.family, prepared.y, x, weights)
    root, nesting = np.sqrt(weights * variances), Nesting.of(people[prepared.used])
    try:
        moves = cluster_moves(x * root[:, None], weights * (prepared.y - means) / root, nesting)
    except LoneCluster:
        raise FitError(
            "Some term of the model rests on one person, as when a group has only one left at a visit, so its robust "
            "error cannot be found. Leave that visit out, merge rare categories, or use mixed-model or mice."
        ) from None
    terms, contrasts = analysis.course.reported(prepared.names, prepared.values, prepared.visit)
    contrasts = contrasts @ np.linalg.inv(triangle)
    moves = moves @ contrasts.T
    df = sandwich_df(moves, len(moves) - 1)
    return analysis.estimates(terms, contrasts @ coefficients, moves.T @ moves, df, len(x))


def _summary(label: str, due: int, weights: Floats) -> VisitWeights:
    effective = len(weights) / design_effect(weights)
    return VisitWeights(label, due, len(weights), float(weights.sum()), float(weights.max()), effective)


def _cautions(task: Task, summary: tuple[VisitWeights, ...], missed: int) -> Iterator[Event]:
    if missed:
        yield Event(
            f"People came back after {counted(missed, 'missed visit')}. All their visits were kept, with a further "
            "weight for the chance of attending given the latest score."
        )
    if heavy := [own.visit for own in summary if own.largest > task.options["heavy"]]:
        largest = max(own.largest for own in summary)
        yield Event(
            f"The weights at {listing(heavy)} are large: one visit stands for {largest:,.0f} people. The estimates "
            "rest on a few people and may still be biased. The methods mixed-model and mice are steadier.",
            serious=True,
        )
    if off := [own.visit for own in summary if abs(own.total / own.due - 1) > task.options["imbalance"]]:
        yield Event(
            f"At {listing(off)} the weights do not add up to the number of people, so the model of dropping out is "
            "wrong or some kinds of people never stay. The estimates may be biased.",
            serious=True,
        )
