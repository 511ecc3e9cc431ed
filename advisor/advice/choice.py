"""The decision itself: what the flowchart lists for a case, and the order in which methods are considered."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from advisor.advice.conditions import Case, Condition
from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Caution, Flowchart
from advisor.specs.errors import AdvisorError, listing


def show_case(book: Rulebook, case: Case) -> str:
    return ", ".join(
        f"{name}={case[name]}" for name, fact in book.facts.items() if fact.charted or case[name] != fact.default
    )


def winner(book: Rulebook, matching: Sequence[Flowchart], case: Case) -> Flowchart:
    """The one flowchart rule that answers a case."""
    overridden = {other for rule in matching for other in rule.overrides}
    left = [rule for rule in matching if rule.id not in overridden]
    if not left:
        raise AdvisorError(f"Gap: no flowchart rule answers {show_case(book, case)}.")
    if len(left) > 1:
        raise AdvisorError(
            f"Tie: {listing(rule.id for rule in left)} all answer {show_case(book, case)}. "
            "Narrow one, or name the others in its 'overrides'."
        )
    return left[0]


def answering(book: Rulebook, case: Case) -> Flowchart:
    return winner(book, [rule for rule in book.flowcharts.values() if book.when(rule).holds(case)], case)


def follow(book: Rulebook, rule: Flowchart, case: Case) -> tuple[list[Flowchart], list[str]]:
    """The rules passed through by following `same_as`, and the methods that they list between them."""
    links, data_type = [rule], str(case["data_type"])
    while (reference := links[-1].same_as) is not None:
        if isinstance(reference, dict):
            case = dict(book.complete({**case, **reference}))
        links.append(answering(book, case) if isinstance(reference, dict) else book.flowcharts[reference])
        if links[-1] in links[:-1]:
            raise AdvisorError(f"Loop: 'same_as' leads from {rule.id} back to {links[-1].id}.")
    listed: list[str] = []
    for link in reversed(links):
        dropped = book.expand(link.without)
        listed = [m for m in [*book.expand(link.lists, data_type), *listed] if m not in dropped]
    return links, list(dict.fromkeys(listed))


class Choice:
    """The cautions and cards applied to one case.

    It asks whether a condition holds only when the answer is needed, which lets the rule check skip the facts that
    make no difference.
    """

    def __init__(self, book: Rulebook, data_type: str, holds: Callable[[Condition], bool]) -> None:
        self._book, self._data_type, self._holds = book, data_type, holds
        self._acting, (self._suited, self._built) = _acting(book, data_type), _cards(book, data_type)

    def caution(self, effect: str, method: str) -> Caution | None:
        """The applying caution of highest priority that has this effect on a method."""
        return next((caution for caution, when in self._acting[effect].get(method, ()) if self._holds(when)), None)

    def feasible(self, method: str) -> bool:
        """It suits the data type and has what it needs."""
        return method in self._suited and all(map(self._meets, self._book.methods[method].needs))

    def sound(self, method: str) -> bool:
        valid = self._meets(self._book.methods[method].valid) or self.caution("allows", method)
        return bool(valid) and not self.caution("against", method)

    def qualifies(self, method: str) -> bool:
        return bool(self.feasible(method) or self.caution("adapts", method)) and self.sound(method)

    def named(self, effect: str, priority: int | None = None) -> Iterator[str]:
        """The methods on which an applying caution has this effect, by its priority."""
        for caution, when, methods in _by_priority(self._book, self._data_type)[effect]:
            if priority in (None, caution.priority) and self._holds(when):
                yield from methods

    def ranked(self, listed: Collection[str]) -> Iterator[str]:
        """The methods that qualify, best first: preferred, listed, supplied, and last those demoted. Some repeat."""

        def candidates() -> Iterator[str]:
            return chain(self.named("prefers"), filter(listed.__contains__, self._book.methods), self.named("supplies"))

        def in_front(method: str) -> bool:
            return bool(not self.caution("demotes", method) or self.caution("prefers", method)) and self.qualifies(
                method
            )

        # A method that can run goes ahead of an equally sound one that cannot; a demoted one never does.
        yield from islice((method for method in candidates() if method in self._built and in_front(method)), 1)
        yield from filter(in_front, candidates())
        yield from filter(self.qualifies, candidates())

    def _meets(self, requirement: str) -> bool:
        return self._holds(self._book.when(self._book.requirements[requirement]))


@cache
def _by_priority(book: Rulebook, data_type: str) -> dict[str, list[tuple[Caution, Condition, list[str]]]]:
    cautions = sorted(book.cautions.values(), key=lambda caution: -caution.priority)
    possible = [caution for caution in cautions if book.when(caution).could_hold({"data_type": data_type})]
    return {
        effect: [(c, book.when(c), book.expand(getattr(c, effect), data_type)) for c in possible if getattr(c, effect)]
        for effect in ("against", "demotes", "allows", "supplies", "prefers", "adapts")
    }


@cache
def _acting(book: Rulebook, data_type: str) -> dict[str, dict[str, list[tuple[Caution, Condition]]]]:
    found: dict[str, dict[str, list[tuple[Caution, Condition]]]] = {}
    for effect, cautions in _by_priority(book, data_type).items():
        found[effect] = {}
        for caution, when, methods in cautions:
            for method in methods:
                found[effect].setdefault(method, []).append((caution, when))
    return found


@cache
def _cards(book: Rulebook, data_type: str) -> tuple[set[str], set[str]]:
    """The methods that suit a data type, and those that can run on it."""
    cards = book.methods.values()
    suited = {card.id for card in cards if data_type in book.data_types(card.suits)}
    return suited, {card.id for card in cards if data_type in book.data_types(card.built)}
