"""The rule browser: walk a flowchart, search, and read the method cards. It opens over any step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from advisor.advice import browse
from advisor.advice.rulebook import Rulebook, methods_named
from advisor.advice.schema import Card, Caution, Flowchart
from advisor.reports.document import Block, Bullets, Paragraph
from advisor.reports.sections import reference as pages
from advisor.wizard.screens.frame import Command
from advisor.wizard.screens.menu import Entry, Menu
from advisor.wizard.screens.page import Page

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard


def prepare(app: "Wizard", book: Rulebook) -> Callable[[], Menu]:
    browse.leading_to(book, next(iter(book.methods)))  # works out every rule's list once, off the screen's thread
    return _Browser(app, book).home


class _Search(Menu):
    AUTO_FOCUS = "Filter"

    def __init__(self, find: Callable[[str], Sequence[Entry]]) -> None:
        super().__init__("Rules", "Search the rules and methods", find(""), search="Words to look for")
        self._find = find

    def matching(self, text: str) -> Sequence[Entry]:
        return self._find(text)


class _Browser:
    def __init__(self, app: "Wizard", book: Rulebook) -> None:
        self._app, self._book = app, book

    def home(self) -> Menu:
        book = self._book
        cards = []
        for family in sorted({card.family for card in book.methods.values()}):
            cards += [
                Entry(family, None),
                *(self._card(card) for card in book.methods.values() if card.family == family),
            ]
        methods = partial(self._list, "Which method?", cards)
        cautions = partial(self._list, "Which caution?", [self._rule(rule) for rule in book.cautions.values()])
        entries = [
            Entry("Walk a flowchart", self._types, "Follow chapter 7 of Scheffer (2000) to what it lists for a case."),
            Entry("Method cards", methods, "What each method does, assumes, suits and harms."),
            Entry("Cautions", cautions, "What later research adds to the flowcharts."),
            Entry("Search", lambda: self._app.push_screen(_Search(self._find)), "Look for words in all of them."),
        ]
        return Menu("Rules", "What would you like to look up?", entries)

    def _find(self, words: str) -> list[Entry]:
        cards = [self._card(card) for card in browse.find_methods(self._book, words)]
        rules = [self._rule(rule) for rule in browse.find_rules(self._book, words)]
        return [Entry("Methods", None)] * bool(cards) + cards + [Entry("Rules", None)] * bool(rules) + rules

    def _list(self, ask: str, entries: list[Entry]) -> None:
        self._app.push_screen(Menu("Rules", ask, entries, search="Part of a name"))

    def _card(self, card: Card) -> Entry:
        page = partial(pages.card_page, self._book, card, 3)

        def links() -> list[Entry]:
            charts, cautions = browse.leading_to(self._book, card.id)
            return [self._rule(rule) for rule in charts] + [self._rule(rule) for rule in cautions]

        read = partial(self._read, f"{card.name} ({card.id})", page, f"Rules that lead to {card.id}", links)
        return Entry(card.name, read, card.does, card.id, page)

    def _rule(self, rule: Flowchart | Caution) -> Entry:
        book = self._book
        page = partial(pages.rule_page, book, rule, 3)

        def links() -> list[Entry]:
            methods = browse.listed_by(book, rule) if isinstance(rule, Flowchart) else book.expand(methods_named(rule))
            return [self._card(book.card(method)) for method in methods]

        title, explain = (rule.id, rule.says) if isinstance(rule, Flowchart) else (rule.title, rule.verdict)
        read = partial(self._read, title, page, "Methods that it names", links)
        return Entry(title, read, explain, book.cite(rule.sources[:1]), page)

    def _read(self, title: str, page: Callable[[], list[Block]], ask: str, links: Callable[[], list[Entry]]) -> None:
        related = links()
        commands = [Command("enter", ask.split()[0], partial(self._list, ask, related))] * bool(related)
        explanation = f"Enter: {ask[0].lower()}{ask[1:]}." * bool(related)
        self._app.push_screen(Page("Rules", title, page()[1:], commands=commands, explanation=explanation))

    def _types(self) -> None:
        fact = self._book.facts["data_type"]

        def begin(name: str) -> None:
            self._walk(browse.tree(self._book, name), [Paragraph(fact.values[name], f"{fact.label}:")])

        entries = [Entry(label, partial(begin, name), fact.about) for name, label in fact.values.items()]
        self._app.push_screen(Menu("Rules", f"{fact.label}?", entries))

    def _walk(self, node: browse.Branching | str, taken: list[Paragraph]) -> None:
        if isinstance(node, str):
            act = self._rule(self._book.flowcharts[node]).act
            assert act is not None
            act()
            return
        entries = [
            Entry(
                label,
                partial(self._walk, branch, [*taken, Paragraph(label, f"{node.question}:")]),
                self._book.flowcharts[branch].says if isinstance(branch, str) else f"Next: {branch.question.lower()}.",
            )
            for label, branch in node.branches
        ]
        self._app.push_screen(Menu("Rules", f"{node.question}?", entries, evidence=[Bullets(taken)]))
