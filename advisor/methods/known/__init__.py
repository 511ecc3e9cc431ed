"""Methods that take values from other records."""

from advisor.methods.known import cold_deck, lookup
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "lookup": lookup.run,
    "cold-deck": cold_deck.run,
}
