"""A list to be put in order."""

from collections.abc import Callable, Sequence
from functools import partial

from advisor.wizard.screens.frame import Command
from advisor.wizard.screens.menu import Entry, Menu


class Ordering(Menu):
    def __init__(self, ask: str, names: Sequence[str], then: Callable[[tuple[str, ...]], object]) -> None:
        commands = [
            Command("enter", "Keep order", lambda: then(tuple(entry.label for entry in self.listed))),
            Command("u", "Up", partial(self._move, -1)),
            Command("d", "Down", partial(self._move, 1)),
        ]
        about = "U and D move this one. Enter keeps the order shown."
        super().__init__("Columns", ask, [Entry(name, lambda: None, about) for name in names], commands=commands)

    def _move(self, by: int) -> None:
        at, entries = self.position or 0, list(self.listed)
        if 0 <= at + by < len(entries):
            entries.insert(at + by, entries.pop(at))
            self.fill(entries, at + by)
