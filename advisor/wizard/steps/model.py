"""Choosing the analysis, and building its model by picking columns or by typing a formula."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.widgets import Input

from advisor.advice.schema import AnalysisCard
from advisor.reports.document import Block, Bullets, Paragraph
from advisor.specs.errors import counted, listing
from advisor.study.interview import Prompt
from advisor.wizard.screens.ask import Ask
from advisor.wizard.screens.frame import Command, Frame
from advisor.wizard.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from advisor.tables.column import Column
    from advisor.wizard.app import Wizard

_FAMILIES = {
    "linear": "Differences in the outcome's mean. It treats the values as evenly spaced numbers.",
    "ordinal": "Odds ratios for being in a higher category.",
    "poisson": "Rate ratios for a count.",
}
_FORMULA_NOTES = [
    Paragraph("the outcome, then what explains it", "score ~ age + sex"),
    Paragraph("both columns and their interaction", "age * sex"),
    Paragraph("a transformation; also sqrt, exp and abs", "log(income)"),
    Paragraph("a square, or other arithmetic", "I(age**2)"),
    Paragraph("numbers treated as categories", "C(region)"),
    Paragraph("a name with spaces or symbols", "`body mass`"),
]


class ModelBuilder:
    def __init__(self, app: "Wizard", prompt: Prompt, give: Callable[..., None], frame: dict[str, Any]) -> None:
        from advisor.tables.column import MODELLED

        self._app, self._prompt, self._give, self._frame = app, prompt, give, frame
        self._table, self._asked = app.study.data.table, app.study.measured.asked
        idle = ("carry", "id", "weight", "strata", "psu")
        self._columns = [c for c in self._table if c.kind in MODELLED and c.role not in idle and c.known.any()]
        self._picked = dict.fromkeys(self._asked.model.covariates if self._asked.model else self._asked.of)

    def _note(self, column: "Column") -> str:
        extent = self._app.study.data.profile.columns[column.name].extent
        return f"{column.kind:11}" + (f"{extent:.2g}% missing" if extent else "")

    def _ask(self, question: str, entries: Sequence[Entry], **more: Any) -> Menu:
        menu = Menu("Questions", question, entries, help=self._prompt.help, **more)
        self._app.push_screen(menu)
        return menu

    def outcome_menu(self) -> Frame:
        answers, stated = self._app.study.interview.answers, bool(self._asked.columns)
        none = "You get completed data, and the means and proportions of the incomplete columns."
        others = [card for card in self._cards() if card.id != "regression"]
        about = "; ".join(card.name for card in others) + "."
        entries = [
            Entry("No particular outcome", partial(self._give, ""), none, "suggested" * (not stated)),
            Entry(self._app.study.book.say("analysis-other"), self._analyses, about, listing(c.id for c in others)),
        ]
        describing = answers.end_use == "totals"  # so there is no outcome to ask for
        if describing:
            say = self._app.study.book.say
            entries = [Entry(say("analysis-default"), partial(self._give, ""), none, "suggested" * (not stated))]
            entries += [Entry(card.name, partial(self._start, card), card.explain) for card in others]
        if stated:
            same = {"analysis": answers.analysis, "of": answers.of, "by": answers.by}
            keep = partial(self._give, answers.model or "", answers.family, **same)
            label = "Keep my model" if answers.model else "Keep my analysis"
            entries.insert(0, Entry(label, keep, self._prompt.current, self._prompt.current))
        if describing:
            return Menu("Questions", say("analysis-prompt"), entries, **self._frame)
        commands = [Command("t", "Type formula", lambda: self._type(answers.model or "", self._give))]
        entries += self._outcomes(self._give)
        return Menu("Questions", self._prompt.text, entries, search="Part of a name", commands=commands, **self._frame)

    def _cards(self) -> list[AnalysisCard]:
        from advisor.study.asked import offered

        return offered(self._app.study.book, self._table, self._app.study.measured.structure)

    def _analyses(self) -> None:
        entries = [Entry(card.name, partial(self._start, card), card.explain) for card in self._cards()]
        self._ask(self._app.study.book.say("analysis-prompt"), entries)

    def _start(self, card: AnalysisCard) -> None:
        """Ask for the model or the columns, as the card wants, and then for the groups."""
        from advisor.study.asked import usable

        if card.model:
            give = partial(self._groups, card, ())
            commands = [Command("t", "Type formula", lambda: self._type("", give))]
            self._ask("Which column is the outcome?", self._outcomes(give), search="Part of a name", commands=commands)
        elif card.of:
            columns = [column for column in usable(self._table, card.of) if column in self._columns]
            self._pick(card.of.prompt, columns, lambda names: self._groups(card, names), max(card.of.least, 1))
        else:
            self._groups(card, ())

    def _groups(self, card: AnalysisCard, of: tuple[str, ...], model: str = "", family: str | None = None) -> None:
        from advisor.study.asked import usable

        give = partial(self._give, model, family, analysis=None if card.id == "regression" else card.id, of=of)
        columns = [c for c in usable(self._table, card.by, groups=True) if c.name not in of] if card.by else []
        if not card.by or not columns:
            give()
            return
        entries = [Entry("No groups", give, "All the rows are analysed together.")] * (not card.by.least)
        entries += [Entry(c.name, partial(give, by=c.name), listing(c.levels, 8), self._note(c)) for c in columns]
        self._ask(card.by.prompt, entries, search="Part of a name")

    def _outcomes(self, give: Callable[..., None]) -> list[Entry]:
        about = "Choose it as the outcome. Next you pick the columns that explain it."
        return [Entry(c.name, partial(self._covariates, c, give), about, self._note(c)) for c in self._columns]

    def _covariates(self, outcome: "Column", give: Callable[..., None]) -> None:
        from advisor.models.expressions import quote

        def formula() -> str:
            return f"{quote(outcome.name)} ~ {' + '.join(map(quote, self._picked))}"

        self._pick(
            f"Which columns may explain {outcome.name}?",
            [column for column in self._columns if column is not outcome],
            lambda _: self._family(formula(), outcome, give),
            commands=[Command("t", "Type formula", lambda: self._type(formula(), give))],
        )

    def _pick(
        self,
        question: str,
        columns: Sequence["Column"],
        then: Callable[[tuple[str, ...]], None],
        least: int = 1,
        commands: Sequence[Command] = (),
    ) -> None:
        self._picked = {name: None for name in self._picked if self._table[name] in columns}

        def entries() -> list[Entry]:
            about = f"Picked: {listing(self._picked, 8) or 'nothing yet'}. Space or a click picks or drops a column."
            marks = {c.name: "x" if c.name in self._picked else " " for c in columns}
            return [
                Entry(f"[{marks[c.name]}] {c.name}", partial(toggle, c.name), about, self._note(c)) for c in columns
            ]

        def toggle(*names: str) -> None:
            if all(name in self._picked for name in names):
                self._picked = {other: None for other in self._picked if other not in names}
            else:
                self._picked |= dict.fromkeys(names)
            menu.entries = entries()
            menu.fill(menu.matching(menu.query_one(Input).value), menu.position or 0)

        def toggle_listed() -> None:
            toggle(*(column.name for column, entry in zip(columns, menu.entries, strict=True) if entry in menu.listed))

        def finish() -> None:
            if len(self._picked) >= least:
                then(tuple(self._picked))
            else:
                count = "one column" if least == 1 else counted(least, "column")
                menu.problem(f"Pick at least {count}, with Space or a click.")

        keys = [Command("enter", "Done", finish), Command("space", "Pick", lambda: menu.choose())]
        keys += commands or [Command("a", "All", toggle_listed)]
        menu = self._ask(question, entries(), search="Part of a name", commands=keys)

    def _family(self, formula: str, outcome: "Column", give: Callable[..., None]) -> None:
        """Ask only where the outcome's kind leaves a real choice."""
        if outcome.coded or outcome.kind not in ("ordinal", "count"):
            give(formula)
            return
        families = ["ordinal" if outcome.kind == "ordinal" else "poisson", "linear"]
        entries = [
            Entry(f"{name.capitalize()} regression", partial(give, formula, name), _FAMILIES[name]) for name in families
        ]
        self._ask(f"How should {outcome.name} be analysed?", entries)

    def _type(self, text: str, give: Callable[..., None]) -> None:
        columns = Paragraph(listing((column.name for column in self._columns), 60), "Columns:", quiet=True)
        notes: list[Block] = [Bullets(_FORMULA_NOTES), columns]
        self._app.push_screen(
            Ask("Questions", "Type the model as a formula.", text, give, notes, help=self._prompt.help)
        )
