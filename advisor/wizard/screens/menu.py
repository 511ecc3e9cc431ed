"""A screen to choose from, with the highlighted choice explained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from advisor.reports.document import Block
from advisor.wizard.screens.frame import Act, Blocks, Command, Frame, plain

LONGEST_LABEL = 44  # where a note follows it


@dataclass(frozen=True)
class Entry:
    label: str
    act: Act | None  # None makes it a heading
    explain: str = ""
    note: str = ""  # shown in a second column
    detail: Callable[[], Sequence[Block]] | None = None  # shown beside the list on wide terminals


class Filter(Input):
    """Narrows the list under it. Enter or Down moves on to that list."""

    BINDINGS = [Binding("down,enter", "app.focus_next", show=False)]

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder)


class Menu(Frame):
    AUTO_FOCUS = "OptionList"

    def __init__(
        self,
        step: str,
        ask: str,
        entries: Sequence[Entry],
        *,
        at: int = 0,
        evidence: Sequence[Block] = (),
        search: str = "",
        **frame: Any,
    ) -> None:
        """`search` is the prompt of a filter, if the list should have one."""
        if any(entry.detail for entry in entries):
            frame.setdefault("side", ())
        super().__init__(step, ask, **frame)
        self.entries, self.listed = entries, list(entries)
        self._at, self._evidence, self._search = at, evidence, search

    def commands(self) -> list[Command]:
        finder = [Command("slash", "Find", lambda: self.query_one(Filter).focus())] * bool(self._search)
        own = super().commands()
        return [Command("enter", "Choose", self.choose)] * all(c.key != "enter" for c in own) + own + finder

    def body(self) -> ComposeResult:
        if self._evidence:
            classes = "narrow-only" if self._side else None
            yield VerticalScroll(Blocks(self._evidence), id="evidence", classes=classes, can_focus=False)
        if self._search:
            yield Filter(self._search)
        yield OptionList()

    def on_mount(self) -> None:
        self.fill(self.entries, self._at)

    def fill(self, entries: Sequence[Entry], at: int = 0) -> None:
        self.listed, options = list(entries), self.query_one(OptionList)
        width = min(max((cell_len(entry.label) for entry in entries if entry.note), default=0), LONGEST_LABEL)
        options.set_options(Option(_line(entry, width), disabled=entry.act is None) for entry in entries)
        options.highlighted = next((i for i, entry in enumerate(entries) if i >= at and entry.act), None)
        if options.highlighted is None:
            self.explain("Nothing matches.")

    @property
    def position(self) -> int | None:
        return self.query_one(OptionList).highlighted

    def matching(self, text: str) -> Sequence[Entry]:
        words = text.casefold().split()
        if not words:
            return self.entries
        return [e for e in self.entries if e.act and all(word in f"{e.label} {e.note}".casefold() for word in words)]

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value or self.listed != list(self.entries):
            self.fill(self.matching(event.value))

    def on_option_list_option_highlighted(self) -> None:
        if self.position is not None:
            self.highlighted(self.listed[self.position])

    def highlighted(self, entry: Entry) -> None:
        self.explanation = entry.explain or self.explanation
        self.explain(self.explanation)
        if entry.detail and self.has_class("wide"):
            self.aside(entry.detail())

    def on_option_list_option_selected(self) -> None:
        """A click. Enter is handled with the other keys."""
        self.perform(self.choose)

    def choose(self) -> None:
        if self.position is not None and (act := self.listed[self.position].act):
            act()


def fitted(text: str, width: int) -> str:
    """Cut or padded to a width, counting wide characters twice."""
    return set_cell_size(text, width - 1) + "…" if cell_len(text) > width else set_cell_size(text, width)


def _line(entry: Entry, width: int) -> Content:
    label = entry.label.replace("\n", " ")
    if not entry.note:
        return plain(label)
    return Content.assemble(plain(fitted(label, width)), "  ", plain(entry.note, "dim"))
