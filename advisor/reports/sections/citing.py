"""Sentences for a paper, with their citations and references."""

from collections.abc import Callable, Iterable
from string import Template

from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Card
from advisor.reports.document import Block, Bullets, Heading, Paragraph
from advisor.specs.errors import counted, listing

MOST_NAMED = 40


def named(names: Iterable[object], noun: str = "variable") -> str:
    """A paper cannot say "and 19 more", so it names them all, or only counts them."""
    names = list(names)
    return listing(names, MOST_NAMED) if len(names) <= MOST_NAMED else counted(len(names), noun)


def saying(book: Rulebook) -> Callable[..., str]:
    """Gives the sentence that the rules keep under paragraph-KEY, with its words and citations filled in."""
    citations = _citations(book)
    return lambda key, **words: book.say(f"paragraph-{key}", **(citations | words))


def cited(book: Rulebook, text: str) -> str:
    return Template(text).safe_substitute(_citations(book))


def of_card(book: Rulebook, card: Card) -> str:
    sources = "; ".join(dict.fromkeys(_in_brackets(book.sources[c.source].short) for c in card.sources))
    return f"{card.written.removesuffix('.')} ({sources})."


def with_references(book: Rulebook, sentences: Iterable[str]) -> list[Block]:
    text = " ".join(sentences)
    named = sorted(
        (source.reference for source in book.sources.values() if _in_brackets(source.short) in text), key=str.casefold
    )
    return [
        Paragraph(text),
        Paragraph(book.say("paragraph-advice"), quiet=True),
        Heading("References", 3),
        Bullets([Paragraph(reference) for reference in named]),
    ]


def _citations(book: Rulebook) -> dict[str, str]:
    return {name.replace("-", "_"): _in_brackets(source.short) for name, source in book.sources.items()}


def _in_brackets(short: str) -> str:
    return short.replace(" (", ", ").removesuffix(")")
