"""Single imputation from regressions."""

from advisor.methods.regression import regression, stochastic_regression
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "regression": regression.run,
    "stochastic-regression": stochastic_regression.run,
}
