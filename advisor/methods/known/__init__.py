"""Methods that take values from other records."""

from advisor.methods.task import Method

METHODS: dict[str, Method] = {}
