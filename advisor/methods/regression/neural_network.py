"""Each column is predicted from the others by a network with one hidden layer (Scheffer 5.7.2).

Numbers get the prediction, and categories a draw from the network's probabilities. Weight decay guards against
overfitting in place of the source's validation set, so that every row can train.
"""

import warnings

import numpy as np

from advisor.methods.columnwise import held_prediction
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import draw_categories
from advisor.specs.errors import AdvisorError, counted

MODEL = "neural network"


def run(task: Task) -> Single:
    rng = task.rng(1)
    return Draft(task).refill(task.incomplete, lambda sample: _predict(sample, rng))


def _predict(sample: Sample, rng: np.random.Generator) -> Filled:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    column, options = sample.column, sample.task.options
    points, codes = np.unique(sample.observed, return_inverse=True)
    _require_rows(sample, len(points) if column.categorical else 1)
    training = rng.permutation(sample.donors)[: options["most_rows"]]
    x, recipients = sample.x[training, 1:], sample.x[sample.donors :, 1:]
    network = (MLPClassifier if column.categorical else MLPRegressor)(
        hidden_layer_sizes=(options["hidden"],),
        activation="tanh",
        solver="lbfgs",
        alpha=options["decay"],
        max_iter=options["steps"],
        random_state=int(rng.integers(2**31)),
    )
    # Stopping after a fixed number of steps is intended, as a further guard against overfitting.
    warnings.filterwarnings("ignore", category=ConvergenceWarning, module=r"sklearn\.neural_network")
    if column.categorical:
        chances = network.fit(x, codes[training]).predict_proba(recipients).T[: len(network.classes_)]
        return Filled(points[network.classes_[draw_categories(chances, rng)]], MODEL, sample.predictors)
    center, scale = sample.observed.mean(), sample.observed.std()
    standard = network.fit(x, (sample.observed[training] - center) / scale).predict(recipients)
    fill, events = held_prediction(column, center + scale * standard)
    return Filled(fill, MODEL, sample.predictors, events, drawn=False)


def _require_rows(sample: Sample, outputs: int) -> None:
    """The source asks for 10 (m + n) training cases with m inputs and n outputs."""
    inputs, name, options = sample.x.shape[1] - 1, sample.column.name, sample.task.options
    if not inputs:
        raise AdvisorError(f"No other column can predict {name}. The method random-hot-deck needs none.")
    needed, rows = options["rows_per_node"] * (inputs + outputs), min(sample.donors, options["most_rows"])
    if rows < needed:
        raise AdvisorError(
            f"A network for {name} has {counted(inputs, 'input')} and {counted(outputs, 'output')}, so it needs "
            f"{needed:,} rows to train on, and has {rows:,}. The method stochastic-regression needs fewer."
        )
