"""Methods for holes that depend on the missing value. The registry runs `delta-adjustment` through its base method."""

from advisor.methods.not_at_random import extreme_bounds, selection_model
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "selection-model": selection_model.run,
    "extreme-bounds": extreme_bounds.run,
}
