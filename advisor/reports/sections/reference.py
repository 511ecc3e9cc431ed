"""Rules and method cards as a reference, with no data."""

from advisor.advice.browse import leading_to, listed_by
from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Card, Caution, Flowchart
from advisor.reports.document import Block, Bullets, Grid, Heading, Paragraph
from advisor.reports.sections import evidence
from advisor.specs.errors import listing

_EFFECTS = {
    "prefers": "Puts first:",
    "supplies": "Adds:",
    "allows": "Allows:",
    "adapts": "Adapts to this type of data:",
    "demotes": "Puts last:",
    "against": "Advises against:",
}


def rule_page(book: Rulebook, rule: Flowchart | Caution, level: int = 2) -> list[Block]:
    facts = [Paragraph(f"{book.when(rule).describe(book.facts)}.", "When:")]
    if isinstance(rule, Flowchart):
        title = rule.id
        facts += [Paragraph(rule.says, "Says:"), Paragraph(", ".join(listed_by(book, rule)) + ".", "Lists:")]
        if rule.same_as:
            changed = rule.same_as
            if isinstance(changed, dict):
                changed = "the same case with " + listing(f"{name} {value}" for name, value in changed.items())
            facts.append(Paragraph(f"{changed}.", "Refers to:"))
        basis = "Stated in" if rule.basis == "stated" else "Inferred from"
    else:
        title, basis = f"{rule.title} ({rule.id})", "From"
        parts = {
            "Finding:": rule.finding,
            "Verdict:": rule.verdict,
            "Exception:": rule.exception,
            "Next:": rule.next_step,
        }
        facts += [Paragraph(text, lead) for lead, text in parts.items() if text]
        facts += [
            Paragraph(f"{listing(getattr(rule, effect), 20)}.", lead)
            for effect, lead in _EFFECTS.items()
            if getattr(rule, effect)
        ]
    facts.append(Paragraph(f"{basis} {book.cite(rule.sources)}.{' Your own rule.' * book.is_own(rule)}", "Source:"))
    return [Heading(title, level), Bullets([*facts, *evidence.of_rule(book, rule)])]


def card_page(book: Rulebook, card: Card, level: int = 2) -> list[Block]:
    types = book.facts["data_type"].values
    facts = [
        Paragraph(card.assumes, "Assumes:"),
        Paragraph(f"{listing((types[name].lower() for name in book.data_types(card.suits)), 9)} data.", "Suits:"),
        Paragraph(book.requirements[card.valid].text, "Validity:"),
        *(Paragraph(book.requirements[need].text, "Limit:") for need in card.needs),
        Paragraph(card.harms, "Harms:"),
        Paragraph(book.say(f"uncertainty-{card.uncertainty}"), "Uncertainty:"),
        Paragraph(evidence.of_method(book, card.id), "Evidence:"),
        Paragraph(f"{status(book, card).capitalize()}.", "Status:"),
        Paragraph(f"{book.cite(card.sources)}.", "Source:"),
    ]
    blocks: list[Block] = [Heading(f"{card.name} ({card.id})", level), Paragraph(card.does), Bullets(facts)]
    if card.options:
        rows = [
            [name, "" if option.default is None else str(option.default), option.about + _choices(option.choices)]
            for name, option in card.options.items()
        ]
        blocks.append(Grid(["Option", "Default", "Meaning"], rows, 3))
    charts, cautions = leading_to(book, card.id)
    for lead, rules in (("Listed by:", charts), ("Cautions:", cautions)):
        if rules:
            blocks.append(Paragraph(", ".join(rule.id for rule in rules) + ".", lead, quiet=True))
    return blocks


def _choices(choices: tuple[str, ...]) -> str:
    return f" One of: {', '.join(choices)}." if choices else ""


def status(book: Rulebook, card: Card) -> str:
    built = book.data_types(card.built)
    if not built:
        return "described only"
    unbuilt = [name for name in book.data_types(card.suits) if name not in built]
    return f"ready, but not for {listing(unbuilt)} data" if unbuilt else "ready"


def summary(rule: Flowchart | Caution) -> str:
    return rule.says if isinstance(rule, Flowchart) else f"{rule.title}."


def rule_list(book: Rulebook, rules: list[Flowchart | Caution]) -> list[Block]:
    blocks: list[Block] = []
    for kind, title in ((Flowchart, "Flowchart rules"), (Caution, "Cautions")):
        if rows := [[rule.id, summary(rule)] for rule in rules if isinstance(rule, kind)]:
            blocks += [Heading(title), Grid(["Id", "In short"], rows, 2)]
    return blocks or [Paragraph("No rule matches.")]


def card_list(book: Rulebook, cards: list[Card]) -> list[Block]:
    rows = [
        [card.id, card.name, card.family, "ready" if card.built else "described only"]
        for card in sorted(cards, key=lambda card: card.family)
    ]
    return [Grid(["Id", "Name", "Family", "Status"], rows, 4) if rows else Paragraph("No method matches.")]
