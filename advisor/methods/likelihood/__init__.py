"""Methods built on maximum likelihood."""

from advisor.methods.likelihood import em
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "em": em.run,
}
