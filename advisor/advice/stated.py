"""The facts that come from the user's answers alone."""

from collections.abc import Sequence

from advisor.advice.rulebook import Rulebook
from advisor.specs.plan import Answers


def cause_of(book: Rulebook, answers: Answers, column: str) -> str:
    return answers.causes.get(column) or answers.mechanism or str(book.facts["mechanism"].default)


def stated_facts(book: Rulebook, answers: Answers, columns: Sequence[str] = ("",)) -> dict[str, object]:
    """The mechanism is the least favourable account of any of the columns. An unknown cause is analysed as MAR."""
    facts: dict[str, object] = {name: value for name, value in answers if name in book.facts and value is not None}
    causes = {cause_of(book, answers, column) for column in columns}
    facts["mechanism"] = "mnar" if "mnar" in causes else "mcar" if causes == {"mcar"} else "mar"
    facts["mechanism_doubted"] = "unknown" in causes
    facts["survival"] = answers.family == "cox"
    if answers.extent is not None and isinstance(answers.rows_lost, float):
        facts["rows_lost"] = max(answers.rows_lost, answers.extent)  # every hole of the worst column is in some row
    if answers.model:
        facts["has_model"] = True
    return facts
