"""Choosing a file, with a look at its first rows."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from advisor.specs.errors import AdvisorError
from advisor.specs.files import SAVED
from advisor.tables.formats import SUFFIXES, WORKBOOKS
from advisor.wizard.screens.frame import plain
from advisor.wizard.screens.menu import Entry, Filter, Menu, fitted
from advisor.wizard.steps.start import open_source

PREVIEW_ROWS = 5
WIDEST_CELL = 14
_HELP = "Choose a folder to enter it and a file to open it. Press / to narrow the list, or to type or paste a path."


class Picker(Menu):
    def __init__(self, folder: Path) -> None:
        self._paths: dict[str, Path] = {}
        super().__init__("Data", "Which file?", [], search="Part of a name, or a path", help=_HELP)
        self._folder = folder

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Static(id="preview")

    def on_mount(self) -> None:
        self.call_after_refresh(self._enter, self._folder)

    def _enter(self, folder: Path) -> None:
        self._folder, self.entries = folder, self._listing(folder)
        self.query_one(Filter).clear()
        self.query_one("#ask", Static).update(plain(f"Which file in {folder}?"))
        self.fill(self.entries, at=min(1, len(self.entries) - 1))
        self.query_one("OptionList").focus()

    def _listing(self, folder: Path, start: str = "") -> list[Entry]:
        try:
            paths = sorted(p for p in folder.iterdir() if p.name.startswith(start) and not p.name.startswith("."))
            files = [self._file(path) for path in paths if path.suffix.lower() in SUFFIXES + SAVED and path.is_file()]
            folders = [Entry(f"{p.name}/", partial(self._enter, p), "A folder.") for p in paths if p.is_dir()]
        except OSError as error:
            files, folders = [Entry(f"Cannot read this folder: {error.strerror}", None)], []
        up = Entry("../", partial(self._enter, folder.resolve().parent), "The folder above.")
        return [up] * (not start) + files + folders

    def _file(self, path: Path) -> Entry:
        self._paths[path.name] = path
        kind = "Saved answers or a plan." if path.suffix.lower() in SAVED else "Its first rows are shown above."
        return Entry(path.name, partial(self._open, path), kind, f"{max(path.stat().st_size / 1000, 1):>9,.0f} kB")

    def matching(self, text: str) -> Sequence[Entry]:
        typed = Path(text.strip().strip("'\""))
        if len(typed.parts) < 2 and not text.endswith("/"):
            return super().matching(text)
        path = self._folder / (Path.home().joinpath(*typed.parts[1:]) if typed.parts[:1] == ("~",) else typed)
        return self._listing(path) if text.endswith("/") else self._listing(path.parent, path.name)

    def highlighted(self, entry: Entry) -> None:
        super().highlighted(entry)
        pane, path = self.query_one("#preview", Static), self._paths.get(entry.label)
        pane.update("")
        if path is None or path.suffix.lower() in SAVED:
            return

        def look() -> None:
            self.app.call_from_thread(present, _first_rows(path))

        def present(content: Content) -> None:
            if self.is_current and self.position is not None and self.listed[self.position] is entry:
                pane.update(content)

        self.run_worker(look, thread=True, exclusive=True, exit_on_error=False)

    def _open(self, path: Path) -> None:
        app = self.wizard

        def sheet_names() -> list[str]:
            from advisor.tables.reading import sheets

            return sheets(path) if path.suffix.lower() in WORKBOOKS else []

        def choose_sheet(names: list[str]) -> None:
            if len(names) < 2:
                open_source(app, path)
            else:
                entries = [Entry(name, partial(open_source, app, path, sheet=name)) for name in names]
                app.push_screen(Menu("Data", f"Which sheet of {path.name}?", entries))

        app.work("Reading the table", sheet_names, choose_sheet)


def _first_rows(path: Path) -> Content:
    from advisor.tables.reading import preview

    try:
        rows = [row[:30] for row in preview(path, PREVIEW_ROWS)]
    except AdvisorError as error:
        return plain(str(error))
    widths = [min(max(map(cell_len, cells)), WIDEST_CELL) for cells in zip(*rows, strict=False)]
    lines = ["  ".join(map(fitted, row, widths)).replace("\n", " ") for row in rows]
    return Content("\n").join(plain(line, "bold" * (not number)) for number, line in enumerate(lines))
