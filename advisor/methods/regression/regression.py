"""Each hole gets the prediction of a linear regression on whatever else its row has (Buck 1960; Scheffer 5.6.1).

With complete predictors these are the least-squares predictions. When predictors have holes too, the regressions come
from the maximum-likelihood covariance matrix, because those from complete rows alone are biased under MAR.
"""

from collections.abc import Iterator

import numpy as np

from advisor.methods.bias_checks import curvature
from advisor.methods.columnwise import held_prediction, likeliest_note, stacked
from advisor.methods.encoding import categorical_in
from advisor.methods.regression.transforms import transformed
from advisor.methods.task import ColumnModel, Single, Task
from advisor.models.regression import Regression
from advisor.numerics.prediction import Predictor
from advisor.specs.running import Event
from advisor.tables.column import Status


def run(task: Task) -> Single:
    task, transforms = transformed(task)
    if not task.incomplete:
        return Single({})
    columns = [column for column in task.informative if column.known.any()]
    values, labels = stacked(columns)
    as_categories = categorical_in(task.analysis.formula if isinstance(task.analysis, Regression) else None)
    labels |= [column.name in as_categories for column in columns]
    # That a question did not apply to a row says something about its other answers.
    skipped = [flag for column in columns if (flag := column.status == Status.NOT_APPLICABLE).any()]
    values, labels = np.column_stack([values, *skipped]), np.append(labels, np.zeros(len(skipped), dtype=bool))
    predictor = Predictor.fit(values, labels, task.settings.rows_per_predictor, task.monitor.check)
    predicted, names = predictor.predict(values), [column.name for column in columns]
    varying = [name for name, slot in zip(names, predictor.coding.slots, strict=False) if slot.start < slot.stop]
    fills, models = {}, []
    events = [*_repairs(predictor), *(transform.event for transform in transforms.values())]
    for column in task.incomplete:
        name, j = column.name, names.index(column.name)
        fills[name], moved = held_prediction(column, predicted[column.missing_rows, j])
        events += moved
        if name in transforms:
            variance = predictor.variance(values[column.missing_rows], j) if name in varying else 0 * fills[name]
            fills[name] = transforms[name].mean(fills[name], variance)
        models.append(_model(name, bool(labels[j]), varying))
    labelled = [name for name in fills if labels[names.index(name)] and name in varying]
    return Single(
        fills, models=tuple(models), events=(*events, *likeliest_note(labelled), *curvature(task, task.incomplete))
    )


def _model(name: str, labelled: bool, varying: list[str]) -> ColumnModel:
    if name not in varying:
        return ColumnModel(name, "its only value")
    model = "likeliest category by linear discriminant" if labelled else "linear regression"
    return ColumnModel(name, model, tuple(other for other in varying if other != name))


def _repairs(predictor: Predictor) -> Iterator[Event]:
    if predictor.ridge:
        yield Event("Some columns determine others, so a small ridge was added to the regressions.")
    if not predictor.normal.converged:
        yield Event(f"The regressions had not settled after {predictor.normal.iterations} steps.", serious=True)
