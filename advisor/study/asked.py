"""What the user asked to have estimated, checked against the analysis's card and the table."""

from dataclasses import dataclass, replace

from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import AnalysisCard, ColumnsWanted
from advisor.models.formula import Formula, linking, parse_formula
from advisor.models.survival import endings, split_survival
from advisor.specs.errors import AdvisorError, counted, listing, unknown
from advisor.specs.plan import Answers
from advisor.tables.column import MODELLED, Column
from advisor.tables.table import Table

MOST_GROUPS = 100


@dataclass(frozen=True)
class Asked:
    card: AnalysisCard
    model: Formula | None
    of: tuple[str, ...]
    by: str | None
    reversed: tuple[str, ...] = ()  # those of `of` that were given with a minus

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that the analysis uses. There are none when nothing in particular was asked."""
        return tuple(dict.fromkeys([*(self.model.columns if self.model else ()), *self.of, *filter(None, [self.by])]))

    def for_imputing(self, table: Table) -> Formula | None:
        """The relations that the fills must keep: the model, or else one that ties the analysis's columns together."""
        if self.model is None and not (self.by or self.card.relations):
            return None
        categories = [*filter(None, [self.by]), *(self.of if self.card.of and self.card.of.holds == "groups" else ())]
        return replace(linking(table, self.model, self.columns, categories), by=self.by)


def read_request(answers: Answers, table: Table, structure: str | None, book: Rulebook) -> Asked:
    name = answers.analysis or ("regression" if answers.model else "means")
    timed = bool(answers.model and split_survival(answers.model, table)[1])
    if name == "regression" and (timed or answers.family == "cox"):
        name = "cox"
    if name not in book.analyses:
        raise unknown("analysis", name, book.analyses)
    card = book.analyses[name]
    _refuse_idle(card, answers)
    if card not in (suitable := suited(book, table, structure)):
        facts = _structure(table, structure)
        kind = "a survey" if facts["survey"] == "yes" else book.facts["data_type"].show(facts["data_type"]).lower()
        ids = listing((other.id for other in suitable), 20)
        raise AdvisorError(book.say("analysis-unsuited", id=name, structure=kind, suitable=ids))
    model = parse_formula(answers.model, table, card.factors) if answers.model else None
    if model and timed != (card.family == "cox"):
        raise AdvisorError(
            f"The analysis {name} {'cannot take' if timed else 'needs'} a time and an event as its outcome. "
            'A Cox model is written like "Surv(time, status == 1) ~ age + sex".'
        )
    turned = [n for n in answers.of if card.of and card.of.reversed and n.startswith("-") and n not in table]
    if model and model.random and card.id != "mixed":
        if answers.analysis or timed:
            raise AdvisorError(book.say("random-part-idle", id=name))
        return read_request(answers.but(analysis="mixed"), table, structure, book)
    by = _checked(card, "--by", card.by, [answers.by] if answers.by else [], table)
    of = _checked(card, "--of", card.of, [n[1:] if n in turned else n for n in answers.of], table)
    if both := set(of) & set(by):
        raise AdvisorError(f"{both.pop()} defines the groups, so it cannot also be one of the columns analysed.")
    if card.of and not (of or model) and (by or card.relations):
        of = tuple(c.name for c in usable(table, card.of) if c.modelled and c.name not in by)
        if not of:
            raise AdvisorError(f"The table has no other column that the analysis {name} can use.")
    return Asked(card, model, of, by[0] if by else None, tuple(name[1:] for name in turned))


def suited(book: Rulebook, table: Table, structure: str | None) -> list[AnalysisCard]:
    """The analyses that allow for the table's structure."""
    cards = sorted(book.analyses.values(), key=lambda card: card.rank)
    return [card for card in cards if book.when(card).could_hold(_structure(table, structure))]


def offered(book: Rulebook, table: Table, structure: str | None) -> list[AnalysisCard]:
    """Those of them for which the table has the columns."""

    def enough(wanted: ColumnsWanted | None, groups: bool) -> bool:
        return wanted is None or len(usable(table, wanted, groups)) >= wanted.least

    cards = [card for card in suited(book, table, structure) if enough(card.of, False) and enough(card.by, True)]
    return [card for card in cards if card.family != "cox" or any(endings(column) for column in table)]


def usable(table: Table, wanted: ColumnsWanted, groups: bool = False) -> list[Column]:
    return [column for column in table if not _fault(column, "groups" if groups else wanted.holds)]


def _structure(table: Table, structure: str | None) -> dict[str, str]:
    return {"data_type": structure or "mixed", "survey": "yes" if table.survey_columns else "no"}


def _refuse_idle(card: AnalysisCard, answers: Answers) -> None:
    if answers.family and not answers.model:
        raise AdvisorError(f"A family ({answers.family}) was given without a model.")
    if answers.family and card.family not in (None, answers.family):
        raise AdvisorError(f"The analysis {card.id} is a {card.family} model, so it cannot be {answers.family}.")
    if card.model and not answers.model:
        raise AdvisorError(f'The analysis {card.id} needs a model, as in --model "y ~ a + b".')
    given = {"--model": answers.model, "--of": answers.of, "--by": answers.by}
    taken = [flag for flag, takes in zip(given, (card.model, card.of, card.by), strict=True) if takes]
    if idle := [flag for flag, value in given.items() if value and flag not in taken]:
        what = f"The analysis {card.id}" if answers.analysis else "A regression"
        raise AdvisorError(
            f"{what} has no use for {listing(idle)}. It takes {listing(taken) or 'no columns'}. "
            "Leave that out, or choose another analysis with --analysis."
        )
    if answers.end_use == "prediction" and (answers.of or answers.by):
        raise AdvisorError("Filling for prediction weakens the relations that --of and --by ask about. Use a model.")


def _checked(
    card: AnalysisCard, flag: str, wanted: ColumnsWanted | None, names: list[str], table: Table
) -> tuple[str, ...]:
    if wanted is None:
        return ()
    if twice := [name for name in names if names.count(name) > 1]:
        raise AdvisorError(f"{flag} names {twice[0]} twice.")
    if not wanted.least <= len(names) <= (wanted.most or len(names)):
        exact = flag == "--by" or wanted.least == wanted.most
        limit = "" if exact else "at least " if len(names) < wanted.least else "at most "
        count = counted(wanted.least if len(names) < wanted.least else wanted.most or 0, "column")
        raise AdvisorError(f"The analysis {card.id} needs {limit}{count} in {flag}, and got {len(names)}.")
    for name in names:
        if fault := _fault(table[name], "groups" if flag == "--by" else wanted.holds):
            raise AdvisorError(f"The analysis {card.id} cannot use {name} in {flag}: {fault}.")
    return tuple(names)


def _fault(column: Column, holds: str) -> str | None:
    if column.kind not in MODELLED:
        return f"it was read as {column.kind}. Correct its kind if that is wrong"
    if not column.known.any():
        return "it has no values at all"
    if holds == "numbers" and column.coded and column.kind != "binary":
        return "it holds labels and not numbers"
    if holds == "scores" and column.kind == "nominal":
        return "its categories have no order. Give them one, with its kind and levels, if they should"
    if holds == "groups":
        # A column that the design fixes, such as the visit, has groups whatever its kind.
        if not column.categorical and (column.role == "use" or column.holes.any()):
            return f"it was read as {column.kind} and not as categories. Correct its kind if that is wrong"
        if not 2 <= len(column.tally[0]) <= MOST_GROUPS:
            return f"it has {counted(len(column.tally[0]), 'group')}, and may have 2 to {MOST_GROUPS}"
    return None
