"""Methods that fill from the centre of a column, a class or a person's answers."""

from advisor.methods.means import (
    class_mean,
    mean,
    median,
    missing_indicator,
    mode,
    person_mean,
    relative_mean,
    stochastic_mean,
)
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "mean": mean.run,
    "median": median.run,
    "mode": mode.run,
    "stochastic-mean": stochastic_mean.run,
    "class-mean": class_mean.run,
    "missing-indicator": missing_indicator.run,
    "person-mean": person_mean.run,
    "relative-mean": relative_mean.run,
}
