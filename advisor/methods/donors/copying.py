"""What the hot decks share once each recipient has its donor."""

from advisor.methods.classes import Classes
from advisor.methods.columnwise import reuse
from advisor.methods.last_pass import Filled
from advisor.numerics.arrays import Rows
from advisor.specs.running import Event


def copied(classes: Classes, donors: Rows, model: str, events: tuple[Event, ...]) -> Filled:
    sample = classes.sample
    events = (*events, reuse(sample.column.name, donors))
    return Filled(sample.observed[donors], f"{model} within {classes.origin}", classes.predictors, events)
