"""A list from which several things are picked."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textual.widgets import Input

from advisor.specs.errors import listing
from advisor.wizard.screens.frame import Command
from advisor.wizard.screens.menu import Entry, Menu


class Picks(Menu):
    def __init__(
        self,
        ask: str,
        notes: Mapping[str, str],
        picked: list[str],
        then: Callable[[tuple[str, ...]], object],
        least: int = 1,
        commands: Sequence[Command] = (),
        **frame: Any,
    ) -> None:
        """`notes` has an entry for each choice. `picked` is changed in place, so going back loses nothing."""
        picked[:] = [name for name in picked if name in notes]
        self._notes, self._picked, self._then, self._least = notes, picked, then, least
        keys = [Command("enter", "Done", self._finish), Command("space", "Pick", self.choose)]
        keys += commands or [Command("a", "All", self._toggle_listed)]
        super().__init__("Questions", ask, self._entries(), search="Part of a name", commands=keys, **frame)

    def _entries(self) -> list[Entry]:
        about = f"Picked: {listing(self._picked, 8) or 'nothing yet'}. Space or a click picks or drops one."
        return [
            Entry(f"[{'x' if name in self._picked else ' '}] {name}", partial(self._toggle, name), about, note)
            for name, note in self._notes.items()
        ]

    def _toggle(self, *names: str) -> None:
        new = [name for name in names if name not in self._picked]
        self._picked[:] = self._picked + new if new else [name for name in self._picked if name not in names]
        self.entries = self._entries()
        self.fill(self.matching(self.query_one(Input).value), self.position or 0)

    def _toggle_listed(self) -> None:
        self._toggle(*(name for name, entry in zip(self._notes, self.entries, strict=True) if entry in self.listed))

    def _finish(self) -> None:
        if len(self._picked) >= self._least:
            self._then(tuple(self._picked))
        else:
            self.problem(f"Pick at least {'one' if self._least == 1 else self._least}, with Space or a click.")
