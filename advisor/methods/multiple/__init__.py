"""Multiple imputation."""

from advisor.methods.multiple import (
    bayesian_bootstrap,
    bootstrap_em,
    linear_by_linear,
    location_da,
    mice,
    monotone_regression,
    multilevel_da,
    normal_da,
)
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "mice": mice.run,
    "monotone-regression": monotone_regression.run,
    "bayesian-bootstrap": bayesian_bootstrap.run,
    "bootstrap-em": bootstrap_em.run,
    "normal-da": normal_da.run,
    "categorical-da": location_da.run,
    "mixed-da": location_da.run,
    "multilevel-da": multilevel_da.run,
    "linear-by-linear": linear_by_linear.run,
}
