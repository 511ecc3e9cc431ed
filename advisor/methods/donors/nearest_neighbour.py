"""Each hole gets the value of the nearest row that has it (Scheffer 5.7.1).

Distance is measured over the columns that the recipient has. Numbers are standardised, and two different labels are
as far apart as two random numbers are on average. Where a donor lacks a value, its expected distance stands in.
"""

from collections.abc import Iterator

import numpy as np

from advisor.methods.columnwise import reuse, stacked
from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.arrays import Floats, Mask, Rows, distinct_rows, location_and_scale
from advisor.numerics.neighbours import nearest
from advisor.numerics.prediction import Predictor
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column

Search = tuple[Rows, Floats, Floats]  # recipients, and two matrices whose product is their distance to every row


def run(task: Task) -> Single:
    targets, measured = task.incomplete, _measured(task)
    if not targets:
        return Single({})
    values, labels = stacked(measured)
    labels &= np.array([column.kind != "ordinal" for column in measured])
    if task.options["ranks"] == "yes":
        from scipy.stats import rankdata

        values[:, ~labels] = rankdata(values[:, ~labels], axis=0, nan_policy="omit")
    has, wants = np.column_stack([c.known for c in targets]), np.zeros((len(values), len(targets)), dtype=bool)
    for j, column in enumerate(targets):
        wants[column.missing_rows, j] = True
    recipients, distance = np.flatnonzero(wants.any(axis=1)), task.options["distance"]
    donors, rng = np.full(wants.shape, -1), task.rng()
    searches = _mahalanobis if distance == "mahalanobis" else _euclidean
    for rows, queries, points in searches(task, values, labels, recipients):
        donors[rows] = nearest(queries, points, wants[rows], has, rng, task.monitor.check)
    chosen = {column.name: donors[column.missing_rows, j] for j, column in enumerate(targets)}
    events = [reuse(name, rows) for name, rows in chosen.items()]
    if blind := int(np.isnan(values[recipients]).all(axis=1).sum()):
        events.append(Event(f"{counted(blind, 'row')} had nothing to measure distance by, and got random donors."))
    model = f"nearest neighbour by {distance.capitalize()} distance"
    return Single(
        {name: task.table[name].values[rows] for name, rows in chosen.items()},
        models=tuple(ColumnModel(name, model, tuple(c.name for c in measured if c.name != name)) for name in chosen),
        events=tuple(events),
    )


def _measured(task: Task) -> list[Column]:
    named = [task.table[name] for name in task.options["columns"] or ()]
    if unfit := [column.name for column in named if column.kind in ("identifier", "text") or not column.known.any()]:
        raise AdvisorError(f"No distance can be measured on {listing(unfit)}. Leave that out of the option 'columns'.")
    return named or [column for column in task.informative if column.known.any()]


def _euclidean(task: Task, values: Floats, labels: Mask, recipients: Rows) -> Iterator[Search]:
    """The sum of (r - d)^2 is that of d^2 - 2 r d, plus a constant for each recipient r."""
    center, scale = location_and_scale(values[:, ~labels])
    standard = (values[:, ~labels] - center) / scale
    known, numbers = ~np.isnan(standard), np.nan_to_num(standard)
    complete = known.all(axis=0)
    squares = np.where(known, numbers**2, np.nanvar(standard, axis=0))
    queries = [numbers, known[:, ~complete], np.ones((len(values), 1))]
    points = [-2 * numbers, squares[:, ~complete], squares[:, complete].sum(axis=1, keepdims=True)]
    for codes in values[:, labels].T:
        seen = ~np.isnan(codes)
        indicators = codes[:, None] == np.unique(codes[seen])
        queries.append(indicators)
        points.append(-2 * np.where(seen[:, None], indicators, indicators[seen].mean(axis=0)))
    yield recipients, np.hstack(queries)[recipients], np.hstack(points)


def _mahalanobis(task: Task, values: Floats, labels: Mask, recipients: Rows) -> Iterator[Search]:
    """Each pattern of holes has its own metric, from the maximum-likelihood covariance of the columns that it has."""
    predictor = Predictor.fit(values, labels, task.settings.rows_per_predictor, task.monitor.check)
    matrix, normal = predictor.coding.encode(values), predictor.normal
    if not matrix.size:
        raise AdvisorError("No column varies, so no distance can be measured. The method mode needs none.")
    missing, centred = np.isnan(matrix) * 1.0, normal.complete(matrix) - normal.mean
    patterns, which, _ = distinct_rows(missing[recipients] == 0)
    for number, seen in enumerate(patterns):
        rows = recipients[which == number]
        whitening = np.zeros((len(seen), seen.sum()))
        whitening[seen] = np.linalg.inv(np.linalg.cholesky(normal.covariance[np.ix_(seen, seen)])).T
        white = centred @ whitening
        # Each value that a donor lacks adds about one to its expected squared distance.
        squares = np.einsum("ij,ij->i", white, white) + missing @ seen
        yield rows, np.column_stack([-2 * white[rows], np.ones(len(rows))]), np.column_stack([white, squares])
