"""The rules arranged for reading: as a tree of questions, by search, and by the method they lead to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

from advisor.advice.choice import answering, follow
from advisor.advice.rulebook import Rulebook, methods_named
from advisor.advice.schema import Card, Caution, Fact, Flowchart

ORDER = ("mechanism", "extent", "vital", "end_use", "size")


@dataclass(frozen=True)
class Branching:
    question: str
    branches: tuple[tuple[str, "Branching | str"], ...]  # an answer, and the next question or a rule's id


def tree(book: Rulebook, data_type: str) -> Branching | str:
    """One type of data's flowchart, without the questions that make no difference."""

    def grow(given: Mapping[str, object], left: tuple[str, ...]) -> Branching | str:
        if not left:
            return answering(book, dict(book.complete(given))).id
        fact = book.facts[left[0]]
        answers: dict[Branching | str, list[str]] = {}
        for value, label in _typical(fact):
            answers.setdefault(grow({**given, fact.id: value}, left[1:]), []).append(label)
        if len(answers) == 1:
            return next(iter(answers))
        return Branching(fact.label, tuple((" / ".join(labels), branch) for branch, labels in answers.items()))

    return grow({"data_type": data_type}, ORDER)


def _typical(fact: Fact) -> Iterator[tuple[object, str]]:
    for value, label in fact.values.items():
        if fact.percent and value in fact.bands:
            band = fact.bands[value]
            yield ((band.start or band.above or 0) + (band.to or band.below or 100)) / 2, label
        else:
            yield value, label


def listed_by(book: Rulebook, rule: Flowchart) -> list[str]:
    """Every method that a rule can list, through any rules it refers to."""
    return _lists(book).get(rule.id) or follow(book, rule, dict(book.complete(rule.examples.fires)))[1]


@cache
def _lists(book: Rulebook) -> dict[str, list[str]]:
    names = ("data_type", *ORDER)
    defaults = dict(book.complete({}))
    found: dict[str, dict[str, None]] = {}
    for values in product(*([value for value, _ in _typical(book.facts[name])] for name in names)):
        case = defaults | dict(zip(names, values, strict=True))
        rule = answering(book, case)
        if rule.same_as or rule.id not in found:
            found.setdefault(rule.id, {}).update(dict.fromkeys(follow(book, rule, case)[1]))
    return {rule_id: list(methods) for rule_id, methods in found.items()}


def leading_to(book: Rulebook, method: str) -> tuple[list[Flowchart], list[Caution]]:
    """The flowchart rules that list a method, and the cautions that bear on it."""
    charts = [rule for rule in book.flowcharts.values() if method in listed_by(book, rule)]
    return charts, [caution for caution in book.cautions.values() if method in book.expand(methods_named(caution))]


def find_rules(book: Rulebook, words: str = "", facts: Mapping[str, object] = {}) -> list[Flowchart | Caution]:
    rules: list[Flowchart | Caution] = [*book.flowcharts.values(), *book.cautions.values()]
    return [rule for rule in rules if book.when(rule).could_hold(facts) and _mentions(book, rule, words)]


def find_methods(book: Rulebook, words: str = "", data_type: str | None = None) -> list[Card]:
    cards = [card for card in book.methods.values() if data_type in (None, *book.data_types(card.suits))]
    return [card for card in cards if _mentions(book, card, words)]


def _mentions(book: Rulebook, item: Flowchart | Caution | Card, words: str) -> bool:
    parts = [value for _, value in item if isinstance(value, str)] + [book.cite(item.sources)]
    if not isinstance(item, Card):
        parts += [book.when(item).describe(book.facts), *book.expand(methods_named(item))]
    text = " ".join(parts).casefold()
    return all(word in text for word in words.casefold().replace("nmar", "mnar").split())
