"""The columns as they were read, to be corrected one at a time or many together."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Input

from advisor.reports import figures
from advisor.reports.document import printable
from advisor.specs.errors import counted, listing
from advisor.wizard.screens.frame import Command, Frame
from advisor.wizard.screens.menu import Filter
from advisor.wizard.steps.column_edits import ColumnEditor

if TYPE_CHECKING:
    from advisor.tables.column import Column
    from advisor.wizard.app import Wizard

NAME_WIDTH = 30
_HELP = (
    "A column's kind decides how its holes are filled, so check above all that categories stored as numbers are not "
    "taken for measurements. Press E to change the highlighted column: its kind, its role, the order of its levels, "
    "its missing codes and more. To change several at once, mark them with Space, or narrow the list with / and mark "
    "all that show with A. Marked columns can also be made a scale, or the visits of one measure."
)


def prepare(app: "Wizard") -> Callable[[], Frame]:
    _ = app.study.data.profile.columns
    return partial(Columns, app)


class Columns(Frame):
    AUTO_FOCUS = "DataTable"

    def __init__(self, app: "Wizard") -> None:
        commands = [
            Command("enter", "Next", partial(app.go, "missing")),
            Command("e", "Edit", self._edit),
            Command("space", "Mark", self._mark),
            Command("a", "All", self._mark_all),
            Command("slash", "Find", lambda: self.query_one(Filter).focus()),
        ]
        super().__init__(
            "Columns", "Were the columns read correctly?", help=_HELP, back=partial(app.go, "start"), commands=commands
        )
        self._marked: set[str] = set()
        self._names: list[str] = []

    def body(self) -> ComposeResult:
        yield Filter("Part of a name, or a kind")
        yield DataTable(cursor_type="row")

    @property
    def _grid(self) -> DataTable[Text]:
        return self.query_one(DataTable)

    def on_screen_resume(self) -> None:
        self._fill(self._grid.cursor_row)

    def on_input_changed(self) -> None:
        self._fill(0)

    def _fill(self, row: int) -> None:
        study, words = self.wizard.study, self.query_one(Input).value.casefold().split()
        columns = [
            c
            for c in study.data.table.unstacked
            if all(word in f"{c.name} {c.kind} {c.role}".casefold() for word in words)
        ]
        self._names = [column.name for column in columns]
        grid = self._grid.clear(columns=True)
        grid.add_columns(" ", "Column", "Kind", "Role", Text("Missing", justify="right"), "Values")
        for column in columns:
            name = Text(printable(column.name).replace("\n", " "))
            name.truncate(NAME_WIDTH, overflow="ellipsis")
            extent = column.extent
            share = Text(figures.percent(extent) if extent else "", justify="right")
            values = Text(printable(_values(column)), "dim")
            values.truncate(60, overflow="ellipsis")
            grid.add_row(self._tick(column.name), name, Text(column.kind), Text(column.role), share, values)
        grid.move_cursor(row=row)
        self._describe()

    def _tick(self, name: str) -> Text:
        return Text("✓" if name in self._marked else " ")

    @property
    def _current(self) -> str | None:
        return self._names[self._grid.cursor_row] if self._names else None

    def on_data_table_row_highlighted(self) -> None:
        self._describe()

    def _describe(self) -> None:
        self.explanation = "Nothing matches."
        if self._current is not None:
            column = self.wizard.study.data.table.unstacked[self._current]
            codes = listing(f"{code} ({count:,})" for code, count in column.reasons.items())
            parts = [column.label, _values(column), codes and f"Missing codes: {codes}"]
            self.explanation = f"{column.name}: {'. '.join(filter(None, parts)) or column.kind}"[:150]
        self.explain(f"{counted(len(self._marked), 'column')} marked. " * bool(self._marked) + self.explanation)

    def on_data_table_row_selected(self) -> None:
        """A click on the highlighted row. Enter is handled with the other keys."""
        self.perform(self._edit)

    def _mark(self) -> None:
        if self._current is not None:
            self._marked ^= {self._current}
            self._grid.update_cell_at(Coordinate(self._grid.cursor_row, 0), self._tick(self._current))
            self._grid.action_cursor_down()
            self._describe()

    def _mark_all(self) -> None:
        self._marked = set() if self._marked >= set(self._names) else set(self._names)
        self._fill(self._grid.cursor_row)

    def _edit(self) -> None:
        names = [name for name in self.wizard.study.data.table.unstacked.names if name in self._marked]
        if names := names or list(filter(None, [self._current])):
            ColumnEditor(self.wizard, names, self._marked.clear).open()


def _values(column: "Column") -> str:
    if column.categorical:
        return (" < " if column.kind == "ordinal" else ", ").join(column.levels[:12]) + " …" * (len(column.levels) > 12)
    if column.kind in ("continuous", "count") and column.known.any():
        observed = column.values[column.known]
        return f"{observed.min():.6g} to {observed.max():.6g}"
    return ""
