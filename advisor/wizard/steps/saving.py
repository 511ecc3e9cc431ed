"""Keeping the answers, and what every kind of saving shares: a free name, and asking before replacing."""

import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from advisor.reports.document import Paragraph
from advisor.specs.errors import AdvisorError
from advisor.specs.files import SAVED, AlreadyThere
from advisor.wizard.screens.ask import Ask
from advisor.wizard.screens.frame import Act
from advisor.wizard.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

T = TypeVar("T")


def free_name(app: "Wizard", what: str, suffix: str = "") -> str:
    source = app.study.interview.source
    stem = "study" if source is None else Path(source.path).stem if source.path else source.example
    names = (f"{stem}-{what}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(name for name in names if not Path(name).exists())


def typed_path(text: str) -> Path:
    if not text:
        raise AdvisorError("A name is needed.")
    return Path(text).expanduser()


def write(app: "Wizard", attempt: Callable[[bool], T], then: Callable[[T], object], force: bool = False) -> None:
    """`attempt` takes whether to replace what is there, which it may do only once the user has agreed."""

    def compute() -> T | AlreadyThere:
        try:
            return attempt(force)
        except AlreadyThere as clash:
            return clash

    def finish(outcome: T | AlreadyThere) -> None:
        if not isinstance(outcome, AlreadyThere):
            then(outcome)
            return

        def replace() -> None:
            app.pop_screen()
            write(app, attempt, then, force=True)

        entries = [
            Entry("No, choose another name", app.pop_screen),
            Entry("Yes, replace", replace, "The old files are lost."),
        ]
        app.push_screen(Menu("Save", "Replace what is there?", entries, evidence=[Paragraph(outcome.fact)]))

    app.work("Writing", compute, finish)


def ask_to_save(app: "Wizard", leaving: bool = False) -> None:
    interview = app.study.interview

    def saved(path: Path) -> None:
        app.kept = interview
        app.pop_screen()
        app.frame.explain(f"Saved. To go on later, run: advisor {path}")
        if leaving:
            app.exit(f"Your answers are saved. To go on, run: advisor {path}")

    def submit(text: str) -> None:
        name = text + ".yaml" * (bool(text) and not text.lower().endswith(SAVED))
        write(app, lambda force: interview.save(typed_path(name), force), saved)

    notes = [Paragraph("The file holds your answers and the name of the table, but none of its rows.")]
    app.push_screen(
        Ask("Answers", "Where should your answers be saved?", free_name(app, "answers", ".yaml"), submit, notes)
    )


def confirm_leaving(app: "Wizard", stay: Act) -> None:
    entries = [
        Entry("Save my answers, then quit", lambda: ask_to_save(app, leaving=True), "You can go on from them later."),
        Entry("Quit without saving", app.exit, "Your table is not changed either way."),
        Entry("Stay", stay),
    ]
    app.push_screen(Menu("Quit", "Your answers are not saved. Quit?", entries, back=stay))


def rescue(app: "Wizard") -> str:
    """Keep the answers through a crash."""
    try:
        path = app.study.interview.save(Path(tempfile.mkdtemp(prefix="advisor-")) / "answers.yaml")
    except (AdvisorError, OSError):
        return "Your answers could not be saved."
    return f"Your answers are saved. To go on, run: advisor {path}"
