"""Multiple imputation."""

from advisor.methods.multiple import mice
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "mice": mice.run,
}
