"""Methods for holes that depend on the missing value. The registry runs `delta-adjustment` through its base method."""

from advisor.methods.task import Method

METHODS: dict[str, Method] = {}
