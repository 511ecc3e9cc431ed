"""Methods built on maximum likelihood."""

from advisor.methods.likelihood import em, fiml, mixed_model, weighted_gee
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "em": em.run,
    "fiml": fiml.run,
    "mixed-model": mixed_model.run,
    "weighted-gee": weighted_gee.run,
}
