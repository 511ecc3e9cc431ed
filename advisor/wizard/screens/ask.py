"""A screen that asks for one line of text."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input

from advisor.reports.document import Block
from advisor.wizard.screens.frame import Blocks, Command, Frame


class Ask(Frame):
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        step: str,
        ask: str,
        value: str,
        submit: Callable[[str], object],
        notes: Sequence[Block] = (),
        **frame: Any,
    ) -> None:
        super().__init__(step, ask, commands=[Command("enter", "OK", self._done)], **frame)
        self._value, self._submit, self._notes = value, submit, notes

    def body(self) -> ComposeResult:
        yield Input(self._value)
        yield VerticalScroll(Blocks(self._notes))

    def _done(self) -> None:
        self._submit(self.query_one(Input).value.strip())

    def on_input_submitted(self) -> None:
        self.perform(self._done)
