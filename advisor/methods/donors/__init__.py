"""Methods that copy an observed value from another row."""

from advisor.methods.donors import hierarchical_hot_deck, nearest_neighbour, pmm, random_hot_deck, sequential_hot_deck
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "random-hot-deck": random_hot_deck.run,
    "sequential-hot-deck": sequential_hot_deck.run,
    "hierarchical-hot-deck": hierarchical_hot_deck.run,
    "nearest-neighbour": nearest_neighbour.run,
    "pmm": pmm.run,
}
