"""Saying that a column is a trial's arm, or the treatment received."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.specs.setup import Setup
from advisor.wizard.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from advisor.tables.column import Column
    from advisor.wizard.app import Wizard


def trial_entry(app: "Wizard", column: "Column", apply: Callable[[Callable[[Setup], Setup]], None]) -> Entry:
    table, name = app.study.data.table, column.name
    trial = table.trial
    part = "none" if trial is None else {trial.arm: "arm", trial.received: "treatment received"}.get(name, "none")

    def change(denied: str | None = None, **changes: str | None) -> None:
        apply(lambda setup: setup.but(decisions=setup.decisions | ({denied: "no"} if denied else {}), **changes))

    about = "People were assigned to these groups at random. Blanks in the column are never filled."
    entries = [
        Entry(f"The arm, with {label} as the control", partial(change, arm=name, control=label), about)
        for label in column.levels
    ]
    if part != "arm":
        about = "Which treatment each person really took, whatever they were assigned. Name the arm first."
        entries.append(Entry("The treatment received", partial(change, received=name), about))
    if part == "arm":
        entries.append(Entry("None", partial(change, "trial", arm=None, control=None, received=None), "Not a trial."))
    elif part != "none":
        entries.append(Entry("None", partial(change, "received", received=None), "It is an ordinary column."))

    def choose() -> None:
        app.push_screen(Menu("Columns", f"What part does {name} play in a randomised trial?", entries))

    return Entry("Part in a trial", choose, "The arm that people were assigned to, or the treatment they took.", part)
