"""The method's options, and the other settings of a run."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.advice.base_method import BASE
from advisor.reports.document import Paragraph
from advisor.specs.plan import DEFAULT_SEED, Interview
from advisor.study.study import Study
from advisor.wizard.screens.ask import Ask
from advisor.wizard.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

Change = Callable[[Interview, str], Interview]
AUTOMATIC = "automatic"


def open_settings(app: "Wizard", at: int = 0) -> None:
    study = app.study
    card, choices = study.card, study.interview.choices
    entries = [
        Entry("Done", partial(app.go, "advice"), "The defaults are sound. Change one only if you have a reason.")
    ]

    def add(label: str, about: str, value: object, change: Change, replies: tuple[str, ...] = ()) -> None:
        text = "" if value is None else ", ".join(value) if isinstance(value, tuple) else str(value)
        edit = partial(_edit, app, len(entries), label, about, text, change, replies)
        entries.append(Entry(label, edit, about, text or AUTOMATIC))

    for name, option in card.options.items():
        add(
            name,
            option.about,
            choices.options.get(name, option.default),
            partial(_option, name),
            option.choices,
        )
    if card.uncertainty == "rubin":
        add(
            "Imputations",
            "How many completed copies. Automatic takes as many as a pilot run calls for.",
            choices.m,
            _choice("m"),
        )
        add(
            "Iterations",
            "The length of each chain. Automatic runs until they settle.",
            choices.iterations,
            _choice("iterations"),
        )
    add(
        "Seed",
        "The same seed gives the same random draws.",
        choices.seed,
        lambda i, text: i.choosing(seed=text or DEFAULT_SEED),
    )
    if "numbers" in card.options:
        from advisor.methods.chained.column_models import DRAWERS

        entries.append(Entry("The model for each column", None))
        for name in study.measured.incomplete:
            add(
                name,
                f"How {name} is imputed.",
                choices.column_models.get(name),
                partial(_column_model, name),
                (AUTOMATIC, *DRAWERS),
            )
    app.show(Menu("Advice", f"Options for {card.name}", entries, at=at, back=partial(app.go, "advice")))


def _choice(field: str) -> Change:
    return lambda interview, text: interview.choosing(**{field: text or None})


def _option(name: str, interview: Interview, text: str) -> Interview:
    options = {other: value for other, value in interview.choices.options.items() if other != name}
    options = {} if name == BASE else options  # they belonged to the base method before
    return interview.choosing(options=options | ({name: text} if text else {}))


def _column_model(name: str, interview: Interview, text: str) -> Interview:
    models = {other: model for other, model in interview.choices.column_models.items() if other != name}
    return interview.choosing(column_models=models | ({} if text == AUTOMATIC else {name: text}))


def _edit(app: "Wizard", at: int, label: str, about: str, value: str, change: Change, replies: tuple[str, ...]) -> None:
    def submit(text: str) -> None:
        def revise(study: Study) -> Study:
            revised = study.revised(change(study.interview, text))
            _ = revised.plan
            return revised

        app.revise(revise, partial(open_settings, app, at))

    if replies:
        entries = [Entry(reply, partial(submit, reply), about) for reply in replies]
        app.push_screen(Menu("Advice", label, entries, at=replies.index(value) if value in replies else 0))
    else:
        app.push_screen(
            Ask("Advice", label, value, submit, [Paragraph(about)], explanation="Leave it empty for the default.")
        )
