"""Categories are filled first; then each cell of their table gets its own stochastic regression (Scheffer 7.4.1).

A cell with too few rows is widened by ignoring the category that matters least, which stays in as a predictor.
"""

import numpy as np

from advisor.methods.bias_checks import curvature
from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.sampler import by_kind
from advisor.methods.classes import ladder_of
from advisor.methods.columnwise import impossible
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.classes import members, narrowest, numbered
from advisor.numerics.linear import independent
from advisor.numerics.matching import match
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event


def run(task: Task) -> Single:
    rng, numbers = task.rng(1), [column for column in task.incomplete if not column.categorical]
    named = [task.table[name] for name in task.options["classes"] or ()]
    if unfit := [column.name for column in named if not (column.categorical and column.modelled)]:
        raise AdvisorError(f"The cells are formed from categorical columns, which rules out {listing(unfit)}.")
    if not any(column.categorical for column in task.informative):
        raise AdvisorError(
            "No column is categorical, so there are no cells. The method stochastic-regression needs none."
        )
    draft = Draft(task, by_kind(task, Normal)).possible()
    return draft.refill(numbers, lambda sample: _by_cell(sample, rng), keep_others=True).noting(
        curvature(task, numbers)
    )


def _by_cell(sample: Sample, rng: np.random.Generator) -> Filled:
    column, count, options = sample.column, sample.donors, sample.task.options
    names = list(options["classes"] or _categories(sample))
    widened, smallest = 0, options["rows_per_coefficient"] * sum(owner not in names for owner in sample.owners)
    cells: list[tuple[Rows, Rows]] = []
    for rung, numbers, served in narrowest(ladder_of(sample, names), count, smallest):
        widened += len(served) * (rung > 0)
        giving, needing = (members(part, numbers.max() + 1) for part in (numbers[:count], numbers[count + served]))
        cells += [(donors, served[rows]) for donors, rows in zip(giving, needing, strict=True) if len(rows)]
    fits = [_regress(sample, donors, count + recipients) for donors, recipients in cells]
    drawn, scale = np.empty(len(column.missing_rows)), sample.observed.std()
    for (_, recipients), (_, predicted, sigma) in zip(cells, fits, strict=True):
        drawn[recipients] = rng.normal(predicted, sigma)
    normal = column.kind == "continuous" and not impossible(column, drawn)
    for (donors, recipients), (fitted, predicted, _) in () if normal else zip(cells, fits, strict=True):
        drawn[recipients] = sample.observed[
            donors[match(fitted / scale, predicted / scale, options["donors"], rng, False)]
        ]
    model = (
        f"{'normal linear regression' if normal else 'predictive mean matching'} in cells of {listing(names) or 'all'}"
    )
    model += ", merged where small" * bool(widened)
    note = Event(f"{column.name}: the cell was too small, and was widened, for {widened:,} of {len(drawn):,} holes.")
    predictors = tuple(dict.fromkeys([*names, *sample.predictors]))
    return Filled(drawn, model, predictors, (note,) * bool(widened))


def _regress(sample: Sample, donors: Rows, recipients: Rows) -> tuple[Floats, Floats, float]:
    """Predictions for a cell's donors and recipients, and its residual standard deviation."""
    x, y = sample.x[donors], sample.observed[donors]
    used = independent(products := x.T @ x)
    coefficients = np.zeros(x.shape[1])
    coefficients[used] = np.linalg.solve(products[np.ix_(used, used)], (y @ x)[used])
    fitted = x @ coefficients
    sigma = np.sqrt(((y - fitted) ** 2).sum() / max(len(y) - len(used), 1))
    return fitted, sample.x[recipients] @ coefficients, float(sigma)


def _categories(sample: Sample) -> list[str]:
    """The categorical predictors, those whose groups differ most in this column first."""
    table, deviations = sample.task.table, sample.observed - sample.observed.mean()

    def between_groups(name: str) -> float:
        groups = numbered(sample.values(name)[: sample.donors])
        return float((np.bincount(groups, deviations) ** 2 / np.bincount(groups)).sum() / max(groups.max(), 1))

    names = [name for name in sample.predictors if name in table and table[name].categorical]
    return sorted(names, key=between_groups, reverse=True)
