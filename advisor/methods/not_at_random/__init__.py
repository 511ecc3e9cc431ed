"""Methods for holes that depend on the missing value."""

from advisor.methods.not_at_random import delta_adjustment
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "delta-adjustment": delta_adjustment.run,
}
