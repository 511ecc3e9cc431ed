"""What every screen has: where you are, one question, one body, two lines of explanation and a line of keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Static

from advisor.reports.document import Block, Heading, Paragraph, printable
from advisor.reports.terminal import Palette, Rendered

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

RAIL = ("Data", "Columns", "Missing", "Questions", "Review", "Advice", "Compare", "Results", "Save")
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "space": "Space", "slash": "/", "ctrl+q": "^Q", "ctrl+s": "^S"}
_EVERYWHERE = (
    "Arrow keys or the mouse choose, and Enter goes on. Esc goes back, and loses nothing. F2 opens the rules and "
    "method cards. F3 switches between light and dark. Ctrl+S saves your answers to go on with later. Ctrl+Q quits. "
    "Everything on the bottom line can be clicked."
)
Act = Callable[[], object]


def plain(text: str, style: str = "") -> Content:
    """Text that is never read as markup, so `wt [kg]` keeps its unit."""
    return Content.styled(printable(text), style) if style else Content(printable(text))


@dataclass(frozen=True)
class Command:
    key: str
    label: str
    act: Act


class Key(Static):
    def __init__(self, command: Command) -> None:
        name = _KEY_NAMES.get(command.key, command.key.upper())
        super().__init__(Content.assemble((name, "bold $text-primary"), " ", command.label))
        self._command = command

    def on_click(self) -> None:
        cast(Frame, self.screen).perform(self._command.act)


class Blocks(Static):
    """Part of a document, in the theme's colours."""

    def __init__(self, blocks: Sequence[Block] = (), id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.blocks = blocks

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.present(self.blocks))
        self.present(self.blocks)

    def present(self, blocks: Sequence[Block]) -> None:
        self.blocks, colours = blocks, self.app.get_css_variables()
        self.update(
            Rendered(blocks, Palette(*(colours[f"text-{name}"][:7] for name in ("primary", "success", "warning"))))
        )


class Frame(Screen[None]):
    def __init__(
        self,
        step: str,
        ask: str,
        *,
        explanation: str = "",
        help: str = "",
        back: Act | None = None,
        commands: Sequence[Command] = (),
        side: Sequence[Block] | None = None,
        place: str = "",
        notice: str = "",
    ) -> None:
        """Without `back`, the screen was opened over another, and Esc closes it. `side` shows on wide terminals."""
        super().__init__()
        self.step, self.ask, self.explanation, self._help, self._place = step, ask, explanation, help, place
        self._back, self._commands, self._side, self._notice = back, list(commands), side, notice

    @property
    def wizard(self) -> "Wizard":
        return cast("Wizard", self.app)

    def body(self) -> ComposeResult:
        yield from ()

    def commands(self) -> list[Command]:
        return self._commands

    def compose(self) -> ComposeResult:
        from advisor.wizard.steps.start import subject

        where = [self.app.title, subject(self.wizard), f"{self.step} {self._place}".strip()]
        yield Static(plain(" › ".join(filter(None, where))), id="where")
        with Horizontal(id="middle"):
            marks = (
                plain(f"› {name}", "bold $text-primary") if name == self.step else plain(f"  {name}") for name in RAIL
            )
            yield Static(Content("\n").join(marks), id="rail")
            with Vertical(id="main"):
                yield Static(plain(self.ask), id="ask")
                with Vertical(id="body"):
                    yield from self.body()
            with VerticalScroll(id="side", classes="used" * (self._side is not None), can_focus=False):
                yield Blocks(self._side or (), id="aside")
        yield Static(plain(self.explanation), id="explain")
        general = [Command("escape", "Back", self.go_back), Command("f1", "Help", self.show_help)]
        general += [Command("f2", "Rules", self.wizard.action_rules)] * (self.step != "Rules")
        general += [Command("ctrl+s", "Save", self.wizard.action_save)] * self.wizard.started
        general.append(Command("ctrl+q", "Quit", self.wizard.action_leave))
        yield Horizontal(*map(Key, [*self.commands(), *general]), id="keys")

    def on_mount(self) -> None:
        if self._notice:
            self.call_after_refresh(self.problem, self._notice)

    def on_resize(self) -> None:
        """Show the keys that fit whole. The general ones, which come last, are also listed under Help."""
        room = self.size.width
        for key in self.query(Key):
            room -= cast(Content, key.content).cell_length + 2
            key.display = room >= -1

    def on_key(self, event: events.Key) -> None:
        acts: dict[str, Act] = {"escape": self.go_back, "f1": self.show_help}
        if not isinstance(self.focused, Input):
            acts |= {command.key: command.act for command in self.commands()}
        if act := acts.get(event.key.removeprefix("shift+").lower()):  # the line of keys shows capitals
            event.stop()
            event.prevent_default()
            # Through the application's queue, so that an arrow key pressed just before has moved the highlight.
            self.app.call_later(self.perform, act)

    def perform(self, act: Act) -> None:
        if self.is_current and (not self.wizard.busy or act in (self.go_back, self.wizard.action_leave)):
            act()

    def go_back(self) -> None:
        if self.wizard.busy:
            self.wizard.abandon()
            self.explain("Stopped.")
        else:
            (self._back or self.app.pop_screen)()

    def show_help(self) -> None:
        from advisor.wizard.screens.page import Page

        if self.step != "Help":
            blocks: list[Block] = [
                Paragraph(self._help or self.explanation),
                Heading("Keys", 3),
                Paragraph(_EVERYWHERE),
            ]
            self.app.push_screen(Page("Help", self.ask, blocks))

    def explain(self, text: str) -> None:
        for line in self.query("#explain").results(Static):
            line.remove_class("problem").update(plain(text))

    def problem(self, message: str) -> None:
        self.query_one("#explain", Static).add_class("problem").update(plain(f"Problem: {message}"))

    def aside(self, blocks: Sequence[Block]) -> None:
        self.query_one("#aside", Blocks).present(blocks)
