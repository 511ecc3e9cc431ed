"""Saving the advice as a report, or everything after a run."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.reports import export
from advisor.reports.document import Block, Bullets, Callout, Code, Paragraph
from advisor.wizard.screens.ask import Ask
from advisor.wizard.screens.frame import Act, Command, Frame
from advisor.wizard.screens.menu import Entry, Menu
from advisor.wizard.screens.page import Page
from advisor.wizard.steps.saving import free_name, typed_path, write

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

_REPORTS = {"html": "Web page", "docx": "Word", "md": "Markdown", "json": "JSON"}
_DATA = {"csv": "CSV", "xlsx": "Excel", "sav": "SPSS", "dta": "Stata", "parquet": "Parquet"}
_FILES = {
    "report": "the report, with a methods paragraph",
    "estimates": "the estimates",
    "plan": "your answers and settings",
    "imputed": "the original table, and every completed copy under it",
    "flags": "which cells were imputed, deduced or not applicable",
    "note-for-users": "to go with the data: what was filled, and how to analyse it",
    "completed": "the completed table, with flags",
}


@dataclass(frozen=True)
class Destination:
    folder: str
    data_format: str = "csv"
    reports: tuple[str, ...] = ("html", "docx")


def prepare(app: "Wizard") -> Callable[[], Frame]:
    return partial(_menu, app, Destination(free_name(app, "results")))


def _menu(app: "Wizard", to: Destination, at: int = 0) -> Frame:
    results = app.results
    assert results is not None

    def change(at: int, **changes: object) -> None:
        app.show(_menu(app, replace(to, **changes), at))  # type: ignore[arg-type]

    def save() -> None:
        def attempt(force: bool) -> export.Written:
            return export.write_folder(results, typed_path(to.folder), force, to.data_format, to.reports, app.ranking)

        write(app, attempt, partial(_saved, app))

    def ask_folder() -> None:
        app.push_screen(
            Ask("Save", "Which folder? It is made if need be.", to.folder, lambda text: change(0, folder=text))
        )

    def ask_format() -> None:
        entries = [Entry(name, partial(change, 2, data_format=suffix)) for suffix, name in _DATA.items()]
        app.push_screen(Menu("Save", "Which format for the data?", entries, at=list(_DATA).index(to.data_format)))

    entries = [
        Entry("Save the report, the data and the plan", save, f"Into {Path(to.folder).absolute()}"),
        Entry("Folder", ask_folder, "Enter changes it.", to.folder),
        Entry("Format of the data", ask_format, "Enter changes it.", _DATA[to.data_format]),
    ]
    if app.study.stacked:
        entries = [replace(entries[0], label="Save the report, the estimates and the plan"), entries[1]]
    for suffix in list(_REPORTS)[1:]:
        others = tuple(other for other in _REPORTS if (other in to.reports) != (other == suffix))
        toggle = partial(change, len(entries), reports=others)
        about = "The report is always written as a web page. Enter switches this format on or off."
        entries.append(
            Entry(f"Report in {_REPORTS[suffix]} too", toggle, about, "yes" if suffix in to.reports else "no")
        )
    return Menu("Save", "Save everything?", entries, at=at, back=partial(app.go, "results"))


def _saved(app: "Wizard", written: export.Written) -> None:
    folder, command = written.paths[0].parent, "pool" if app.study.stacked else "run"
    ordered = sorted(written.paths, key=lambda path: (list(_FILES).index(path.stem), path.suffix != ".html"))
    blocks: list[Block] = [
        Bullets([Paragraph(_FILES[path.stem], path.name) for path in ordered]),
        *(Callout("Note", note, "warn") for note in written.notes),
        Paragraph("To get exactly these results again:"),
        Code(f"advisor {command} {shlex.quote(str(folder / 'plan.yaml'))} --out NEW-FOLDER"),
    ]
    _finished(app, f"Saved in {folder}", blocks, folder / "report.html", partial(app.go, "export"))


def _finished(app: "Wizard", ask: str, blocks: list[Block], report: Path, back: Act) -> None:
    app.kept = app.study.interview
    leave = Command("enter", "Finish", partial(app.exit, f"Your report is {report.absolute()}"))
    app.show(Page("Save", ask, blocks, explanation=f"Open {report} to read it.", back=back, commands=[leave]))


def advice_report(app: "Wizard") -> None:
    study = app.study

    def saved(path: Path) -> None:
        blocks: list[Block] = [Paragraph("It holds the advice, its reasons and your answers. Nothing was imputed.")]
        _finished(app, f"Saved as {path}", blocks, path, partial(app.go, "advice"))

    def submit(text: str) -> None:
        write(app, lambda force: export.write_report(study, None, typed_path(text), force, app.ranking), saved)

    def name_it(suffix: str) -> None:
        app.push_screen(
            Ask("Save", "What should the report be called?", free_name(app, "advice", f".{suffix}"), submit)
        )

    entries = [Entry(name, partial(name_it, suffix), note=f".{suffix}") for suffix, name in _REPORTS.items()]
    app.push_screen(Menu("Save", "Which format for the report of this advice?", entries))
