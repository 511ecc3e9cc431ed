"""A screen to read."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from advisor.reports.document import Block
from advisor.wizard.screens.frame import Blocks, Frame


class Page(Frame):
    AUTO_FOCUS = "#reading"

    def __init__(self, step: str, ask: str, blocks: Sequence[Block], **frame: Any) -> None:
        super().__init__(step, ask, **frame)
        self.blocks = blocks

    def body(self) -> ComposeResult:
        yield VerticalScroll(Blocks(self.blocks), id="reading")
