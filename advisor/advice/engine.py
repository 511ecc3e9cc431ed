"""Advice for one set of facts, with its reasons."""

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from advisor.advice.choice import Choice, answering, follow, show_case
from advisor.advice.conditions import Condition
from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Card, Caution, Flowchart
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.facts import Facts


@dataclass(frozen=True)
class Step:
    """One question on the way through the flowchart."""

    question: str
    answer: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class Objection:
    method: str
    reason: str


@dataclass(frozen=True)
class Advice:
    facts: Facts
    method: str
    headline: str
    alternatives: tuple[str, ...]
    listed: tuple[str, ...]  # what chapter 7 names, before any caution
    advised_against: tuple[Objection, ...]
    unavailable: tuple[Objection, ...]  # listed, but this table lacks what they need
    path: tuple[Step, ...]
    flowcharts: tuple[Flowchart, ...]  # the rule that answered, then those it refers to
    applying: tuple[Caution, ...]
    sensitivity: bool
    book: Rulebook = field(repr=False, compare=False)

    @property
    def card(self) -> Card:
        return self.book.methods[self.method]

    @property
    def cautions(self) -> list[Caution]:
        return self.cautions_for(self.method)

    @property
    def rules(self) -> list[str]:
        return [rule.id for rule in self.flowcharts] + [caution.id for caution in self.cautions]

    def cautions_for(self, method: str) -> list[Caution]:
        """The cautions that someone about to use this method should read."""
        return [c for c in self.applying if not c.about or method in self.book.expand(c.about)]

    def is_built(self, method: str) -> bool:
        return self.facts.data_type in self.book.data_types(self.book.card(method).built)

    def title(self, method: str) -> str:
        """A method's name, marked if this release cannot run it on this type of data."""
        name = self.book.card(method).name
        return name if self.is_built(method) else self.book.say("not-built-mark", name=name)

    def assumption(self, method: str) -> str:
        allowing = (c.assumes for c in self.applying if c.assumes and method in self.book.expand(c.allows))
        return next(allowing, self.book.card(method).assumes)

    def lack(self, method: str) -> str | None:
        """What a method needs that this case does not offer, if anything."""
        needs = (self.book.requirements[need] for need in self.book.card(method).needs)
        return next((need.text for need in needs if not self.book.when(need).holds(dict(self.facts))), None)

    def objection(self, method: str) -> str | None:
        """Why a method is unsound for this case, if it is."""
        book, choice = self.book, _choice(self.book, self.facts)
        if self.facts.data_type not in book.data_types(book.card(method).suits) and not choice.caution(
            "adapts", method
        ):
            return _unsuited(book, self.facts)
        return _objection(book, method, choice)

    def to_dict(self) -> dict[str, object]:
        return {
            "method": self.method,
            "built": self.is_built(self.method),
            "headline": self.headline,
            "alternatives": list(self.alternatives),
            "listed": list(self.listed),
            "advised_against": [{"method": item.method, "reason": item.reason} for item in self.advised_against],
            "rules": self.rules,
            "sensitivity": self.sensitivity,
            "path": [{"question": step.question, "answer": step.answer} for step in self.path],
            "facts": dict(self.facts),
        }


@lru_cache(maxsize=256)
def advise(book: Rulebook, facts: Facts, flowchart_only: bool = False) -> Advice:
    case = dict(facts)
    chain, listed = follow(book, answering(book, case), case)
    applying = [caution for caution in book.cautions.values() if book.when(caution).holds(case)]
    choice = _choice(book, facts)
    against = {method: choice.caution("against", method) for method in choice.named("against")}
    unlisted = [
        method for method, caution in against.items() if choice.feasible(method) and caution and not caution.about
    ]
    objections = {
        method: reason
        for method in dict.fromkeys([*book.expand(["commonly-used"]), *listed, *unlisted])
        if (reason := _objection(book, method, choice))
    }
    if flowchart_only:
        ranked = [method for method in listed if choice.feasible(method)] or listed
    else:
        ranked = list(dict.fromkeys(choice.ranked(listed)))
    if not ranked:
        raise AdvisorError(f"Gap: no method qualifies for {show_case(book, case)}.")
    lacking = [method for method in listed if not choice.feasible(method) and method not in objections]
    advice = Advice(
        facts=facts,
        method=ranked[0],
        headline=_headline(book, ranked[0], listed, chain[0], None if flowchart_only else choice),
        alternatives=tuple(ranked[1:]),
        listed=tuple(listed),
        advised_against=tuple(Objection(method, reason) for method, reason in objections.items()),
        unavailable=(),
        path=_path(book, chain, facts),
        flowcharts=tuple(chain),
        applying=tuple(applying),
        sensitivity=any(caution.sensitivity for caution in applying),
        book=book,
    )
    return replace(advice, unavailable=tuple(Objection(m, advice.lack(m) or _unsuited(book, facts)) for m in lacking))


def _choice(book: Rulebook, facts: Facts) -> Choice:
    case = dict(facts)
    return Choice(book, facts.data_type, cache(lambda condition: condition.holds(case)))


def _objection(book: Rulebook, method: str, choice: Choice) -> str | None:
    if caution := choice.caution("against", method):
        return caution.finding
    return None if choice.sound(method) else book.requirements[book.methods[method].valid].text


def _unsuited(book: Rulebook, facts: Facts) -> str:
    return book.say("unsuited", data_type=book.facts["data_type"].values[facts.data_type].lower())


def _headline(book: Rulebook, method: str, listed: list[str], rule: Flowchart, choice: Choice | None) -> str:
    source = book.sources[rule.sources[0].source].short
    words = {"method": book.methods[method].name, "source": source}
    if choice is None:
        return book.say("headline-flowchart-only", **words)
    if method in listed:
        return book.say("headline-listed", **words)
    caution = choice.caution("prefers", method) or choice.caution("supplies", method)
    assert caution is not None
    names = listing((book.methods[name].name for name in listed), limit=4)
    return book.say("headline-supplied", **words, listed=names, because=caution.finding)


def _path(book: Rulebook, chain: list[Flowchart], facts: Facts) -> tuple[Step, ...]:
    tested = {"data_type", "mechanism"}
    for rule in chain:
        # A rule that was referred to may have been reached under another mechanism or type.
        condition = book.when(rule).ignoring("mechanism").ignoring("data_type")
        tested.update(next((c for c in condition.clauses if Condition((c,)).holds(dict(facts))), condition.facts()))
    steps = []
    for name, fact in book.facts.items():
        if name in tested:
            value = getattr(facts, name)
            others = (label for key, label in fact.values.items() if key != fact.band_of(value))
            steps.append(Step(fact.label, fact.show(value), tuple(others)))
    return tuple(steps)
