"""The multiple imputation that a delta adjustment starts from."""

from collections.abc import Mapping

from advisor.advice.engine import Advice, advise
from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Card
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.plan import OptionValue

DELTA, BASE = "delta-adjustment", "base"


def makes_copies(card: Card) -> bool:
    return card.uncertainty in ("rubin", "draws")


def possible_bases(book: Rulebook) -> list[str]:
    own_mechanism = book.expand(["mechanism-models"])
    return [card.id for card in book.methods.values() if makes_copies(card) and card.id not in own_mechanism]


def under_mar(advice: Advice, **changes: str) -> Advice:
    """The advice for the same case, had recorded values explained the holes."""
    return advise(advice.book, advice.book.complete(dict(advice.facts) | {"mechanism": "mar"} | changes))


def base_method(advice: Advice, options: Mapping[str, OptionValue]) -> str:
    """The one that the options name. Otherwise the rules' first choice among those that take the options given."""
    book, possible = advice.book, possible_bases(advice.book)
    if BASE in options:
        if (named := book.card(str(options[BASE])).id) not in possible:
            raise AdvisorError(f"{named} is not a multiple imputation. The base can be {listing(possible, 20)}.")
        return named
    # What is sound for an analysis serves any other use, should the rules name no multiple imputation for this one.
    rankings = under_mar(advice), under_mar(advice, end_use="analysis", one_file="no")
    sound = [method for given in rankings for method in (given.method, *given.alternatives) if method in possible]
    if not sound:
        raise AdvisorError(book.say("no-base-method"))
    return min(sound, key=lambda m: (not advice.is_built(m), not options.keys() <= book.card(m).options.keys()))


def card_on(advice: Advice, base: str) -> Card:
    """The delta adjustment's card, with the options of its base method."""
    book, card = advice.book, advice.book.card(DELTA)
    choices = tuple(method for method in possible_bases(book) if advice.is_built(method) or method == base)
    option = book.card(DELTA).options[BASE].but(type="choice", choices=choices, default=base)
    return card.but(options={BASE: option, **book.card(base).options}, uncertainty=book.card(base).uncertainty)
