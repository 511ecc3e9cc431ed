"""Signs, in the table itself, that a method's assumption fails badly enough to move a column's mean.

Resampling shows no bias, so without these a wrong mean would come with a narrow interval and no warning.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import special

from advisor.methods.encoding import Encoded
from advisor.methods.task import Task
from advisor.numerics.arrays import Floats
from advisor.numerics.linear import independent
from advisor.specs.running import Event
from advisor.tables.column import Column


def unlike_donors(task: Task, column: Column, gaps: Floats) -> Iterator[Event]:
    """`gaps` is each recipient's predicted value less that of its class's donors, in standard deviations."""
    if _matters(task, column, gaps.mean(), float(np.linalg.norm(gaps)) / len(gaps)):
        message = (
            f"Within their classes, the rows that lack {column.name} differ from the rows that have it, so its "
            "estimates are probably biased. Use classes that explain the holes, or the method stochastic-regression."
        )
        yield Event(message, serious=True)


def curvature(task: Task, columns: Iterable[Column]) -> Iterator[Event]:
    """Whether adding the squares of the complete measurements to a regression moves its mean prediction."""
    complete = [column for column in task.informative if column.known.all()]
    if task.resampled or not any(column.kind == "continuous" for column in complete):
        return
    encoded = Encoded(complete)
    slots = [encoded.blocks[column.name].slot.start for column in complete if column.kind == "continuous"]
    design = np.column_stack([encoded.matrix, encoded.matrix[:, slots] ** 2])
    for column in (column for column in columns if column.kind == "continuous"):
        x, y = design[column.known], column.values[column.known]
        if len(y) < task.settings.rows_per_predictor * x.shape[1] or not y.std():
            continue
        y, products, target = (y - y.mean()) / y.std(), x.T @ x, design[column.missing_rows].mean(axis=0)
        used = independent(products)
        # Each mean prediction is a weighted sum of the observed values, and so is the difference between the two.
        curved, straight, coefficients = np.zeros((3, x.shape[1]))
        for weights, part, right in (
            (curved, used, target),
            (straight, used[used < encoded.matrix.shape[1]], target),
            (coefficients, used, y @ x),
        ):
            weights[part] = np.linalg.solve(products[np.ix_(part, part)], right[part])
        contrast = x @ (curved - straight)
        if _matters(task, column, contrast @ y, float(np.linalg.norm(contrast * (y - x @ coefficients)))):
            message = (
                f"{column.name} does not follow the other columns in a straight line, so its fills are probably "
                "biased. Compare the result with that of the method hierarchical-hot-deck, which assumes no line."
            )
            yield Event(message, serious=True)


def _matters(task: Task, column: Column, shift: float, std_error: float) -> bool:
    """Whether a shift in the fills is beyond chance, and large beside the standard error of the column's mean."""
    holes = len(column.missing_rows)
    bias = abs(shift) * holes / np.sqrt(holes + column.known.sum())
    critical = -special.ndtri(task.settings.significance / 2 / len(task.incomplete))
    return bool(abs(shift) > critical * std_error and bias > task.options["tolerated_bias"])
