"""The decision itself: what the flowchart lists for a case, and the order in which methods are considered."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from advisor.advice.conditions import Case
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
    chain, data_type = [rule], str(case["data_type"])
    while (reference := chain[-1].same_as) is not None:
        if isinstance(reference, dict):
            case = dict(book.complete({**case, **reference}))
        chain.append(answering(book, case) if isinstance(reference, dict) else book.flowcharts[reference])
        if chain[-1] in chain[:-1]:
            raise AdvisorError(f"Loop: 'same_as' leads from {rule.id} back to {chain[-1].id}.")
    listed: list[str] = []
    for link in reversed(chain):
        dropped = book.expand(link.without)
        listed = [m for m in [*book.expand(link.lists, data_type), *listed] if m not in dropped]
    return chain, list(dict.fromkeys(listed))


@dataclass(frozen=True)
class Effects:
    """What the cautions that apply to a case do between them, each method with the caution responsible."""

    against: dict[str, Caution]
    demoted: dict[str, Caution]
    allowed: dict[str, Caution]
    supplied: dict[str, Caution]
    preferred: dict[str, Caution]
    adapted: dict[str, Caution]

    @classmethod
    def of(cls, book: Rulebook, cautions: Sequence[Caution], data_type: str) -> "Effects":
        def collect(effect: str) -> dict[str, Caution]:
            found: dict[str, Caution] = {}
            for caution in sorted(cautions, key=lambda caution: -caution.priority):
                for method in book.expand(getattr(caution, effect), data_type):
                    found.setdefault(method, caution)
            return found

        return cls(*map(collect, ("against", "demotes", "allows", "supplies", "prefers", "adapts")))


@dataclass(frozen=True)
class Standing:
    """What the method cards say of a case."""

    valid: Collection[str]
    feasible: Collection[str]  # suits the data type and has what it needs
    built: Collection[str]

    @classmethod
    def of(cls, book: Rulebook, met: Collection[str], data_type: str) -> "Standing":
        """`met` holds the ids of the requirements that the case meets."""
        cards = book.methods.values()
        suited, built = book.made_for(data_type)
        valid = {card.id for card in cards if card.valid in met}
        return cls(valid, {card.id for card in suited if all(need in met for need in card.needs)}, built)


def rank(book: Rulebook, listed: Collection[str], effects: Effects, standing: Standing) -> list[str]:
    """The methods that qualify, best first: preferred, listed, supplied, and last those demoted."""
    tiers = (effects.preferred, [m for m in book.methods if m in listed], effects.supplied)
    qualified = [
        method
        for method in dict.fromkeys(method for tier in tiers for method in tier)
        if (method in standing.feasible or method in effects.adapted)
        and (method in standing.valid or method in effects.allowed)
        and method not in effects.against
    ]
    front = [m for m in qualified if m in effects.preferred or m not in effects.demoted]
    # A method that can run today goes ahead of an equally sound one that cannot; a demoted one never does.
    runnable = next((method for method in front if method in standing.built), None)
    return list(dict.fromkeys(filter(None, [runnable, *front, *qualified])))
