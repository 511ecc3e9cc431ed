"""Whether a table with a column for each visit is to be stacked, going by what the user asks of it."""

import re

from advisor.advice.base_method import DELTA
from advisor.advice.rulebook import Rulebook
from advisor.specs.plan import Interview
from advisor.tables.table import Wide


def with_layout(interview: Interview, wide: Wide, book: Rulebook) -> Interview:
    """Naming one visit's column, or a method for independent rows, declines the suggestion to stack the visits.

    In a model of the measure itself, naming its first visit makes that a baseline covariate and the rest the visits.
    """
    answers, choices = interview.answers, interview.choices
    named = [answers.model, answers.by, *answers.of, *answers.causes, *answers.shifts, *answers.vital_columns]
    text = " ".join(map(str, filter(None, [*named, *choices.column_models, *choices.options.values()])))

    def uses(name: str) -> bool:
        return re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", text) is not None

    members = {measure: list(own.values()) for measure, own in wide.measures.items()}
    if interview.setup.visits:
        return interview
    if any(map(uses, members)):
        if not any(uses(own[0]) and len(own) > 2 for own in members.values()):
            return interview
        visits = {measure: ",".join(own[uses(own[0]) :]) for measure, own in members.items()}
        return interview.but(setup=interview.setup.but(visits=visits))
    if "wide" in interview.setup.decisions and "wide" not in interview.suggested:
        return interview
    card = book.card(choices.method) if choices.method else None
    unsuited = (
        card
        and card.id not in ("mice", DELTA)
        and not all("repeated-measures" in book.data_types(types) for types in (card.suits, card.built))
    )
    flat = answers.data_type not in (None, "repeated-measures")
    if unsuited or flat or any(uses(name) for own in members.values() for name in own):
        return interview.deciding({"wide": "no"})
    return interview
