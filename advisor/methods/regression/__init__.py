"""Single imputation from regressions."""

from advisor.methods.regression import (
    discriminant,
    logistic,
    neural_network,
    ordinal_logistic,
    regression,
    stochastic_regression,
    two_step,
)
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "regression": regression.run,
    "stochastic-regression": stochastic_regression.run,
    "logistic": logistic.run,
    "ordinal-logistic": ordinal_logistic.run,
    "discriminant": discriminant.run,
    "neural-network": neural_network.run,
    "two-step": two_step.run,
}
