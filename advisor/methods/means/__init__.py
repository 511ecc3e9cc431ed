"""Methods that fill from a column's own centre."""

from advisor.methods.means import mean, median, mode, stochastic_mean
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "mean": mean.run,
    "median": median.run,
    "mode": mode.run,
    "stochastic-mean": stochastic_mean.run,
}
