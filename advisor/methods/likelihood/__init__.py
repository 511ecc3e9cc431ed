"""Methods built on maximum likelihood."""

from advisor.methods.likelihood import em, fiml
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "em": em.run,
    "fiml": fiml.run,
}
