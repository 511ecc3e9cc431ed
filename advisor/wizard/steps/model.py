"""Building the analysis model by picking columns, or by typing a formula."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.widgets import Input

from advisor.reports.document import Bullets, Paragraph
from advisor.specs.errors import listing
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
        self._formula = app.study.measured.formula
        self._columns = [c for c in app.study.data.table if c.kind in MODELLED and c.role != "carry" and c.known.any()]
        self._picked = dict.fromkeys(self._formula.covariates if self._formula else ())

    def _note(self, column: "Column") -> str:
        extent = self._app.study.data.profile.columns[column.name].extent
        return f"{column.kind:11}" + (f"{extent:.2g}% missing" if extent else "")

    def outcome_menu(self) -> Frame:
        none = "You get completed data, and the means and proportions of the incomplete columns."
        entries = [Entry("No particular outcome", partial(self._give, ""), none, "suggested" * (not self._formula))]
        if self._formula:
            keep = partial(self._give, self._formula.text, self._app.study.interview.answers.family)
            entries.insert(0, Entry("Keep my model", keep, self._formula.text, self._formula.text))
        about = "Choose it as the outcome. Next you pick the columns that explain it."
        entries += [Entry(c.name, partial(self._pick_covariates, c), about, self._note(c)) for c in self._columns]
        commands = [Command("t", "Type formula", lambda: self._type(self._prompt.current))]
        return Menu("Questions", self._prompt.text, entries, search="Part of a name", commands=commands, **self._frame)

    def _pick_covariates(self, outcome: "Column") -> None:
        from advisor.models.expressions import quote

        self._picked.pop(outcome.name, None)

        def formula() -> str:
            return f"{quote(outcome.name)} ~ {' + '.join(map(quote, self._picked))}"

        def entries() -> list[Entry]:
            about = f"Picked: {listing(self._picked, 8) or 'nothing yet'}. Space or a click picks or drops a column."
            return [
                Entry(
                    f"[{'x' if c.name in self._picked else ' '}] {c.name}",
                    partial(toggle, c.name),
                    about,
                    self._note(c),
                )
                for c in self._columns
                if c is not outcome
            ]

        def toggle(name: str) -> None:
            self._picked = (
                {other: None for other in self._picked if other != name}
                if name in self._picked
                else self._picked | {name: None}
            )
            menu.entries = entries()
            menu.fill(menu.matching(menu.query_one(Input).value), menu.position or 0)

        def finish() -> None:
            if self._picked:
                self._family(formula(), outcome)
            else:
                menu.problem("Pick at least one column, with Space or a click.")

        commands = [
            Command("enter", "Done", finish),
            Command("space", "Pick", lambda: menu.choose()),
            Command("t", "Type formula", lambda: self._type(formula())),
        ]
        ask = f"Which columns may explain {outcome.name}?"
        menu = Menu("Questions", ask, entries(), search="Part of a name", commands=commands, help=self._prompt.help)
        self._app.push_screen(menu)

    def _family(self, formula: str, outcome: "Column") -> None:
        """Ask only where the outcome's kind leaves a real choice."""
        if outcome.coded or outcome.kind not in ("ordinal", "count"):
            self._give(formula)
            return
        families = ["ordinal" if outcome.kind == "ordinal" else "poisson", "linear"]
        entries = [
            Entry(f"{name.capitalize()} regression", partial(self._give, formula, name), _FAMILIES[name])
            for name in families
        ]
        self._app.push_screen(Menu("Questions", f"How should {outcome.name} be analysed?", entries))

    def _type(self, text: str) -> None:
        columns = Paragraph(listing((column.name for column in self._columns), 60), "Columns:", quiet=True)
        screen = Ask(
            "Questions",
            "Type the model as a formula.",
            text,
            self._give,
            [Bullets(_FORMULA_NOTES), columns],
            help=self._prompt.help,
        )
        self._app.push_screen(screen)
