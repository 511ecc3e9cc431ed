"""Methods that copy an observed value from another row."""

from advisor.methods.donors import pmm
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "pmm": pmm.run,
}
