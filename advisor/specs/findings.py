"""Something noticed in a table. When the data cannot settle what to do about it, it is a doubt for the user."""

import shlex
from dataclasses import dataclass


@dataclass(frozen=True)
class Reply:
    key: str
    label: str
    explain: str = ""


@dataclass(frozen=True)
class Doubt:
    id: str  # stable for a table, since plans store it
    question: str
    help: str
    replies: tuple[Reply, ...]
    suggested: str
    taken: str  # the user's reply, or else the suggestion
    answered: bool
    settled: bool = False  # the data leave little doubt, so it counts as answered though the user said nothing

    @property
    def flags(self) -> list[str]:
        """How to give each reply on the command line."""
        lines = []
        for reply in self.replies:
            mark = " (suggested)" * (reply.key == self.suggested)
            lines.append(f"  --decide {shlex.quote(f'{self.id}={reply.key}')}  {reply.label}{mark}")
        return lines

    @property
    def reply(self) -> Reply:
        return next(reply for reply in self.replies if reply.key == self.taken)


@dataclass(frozen=True)
class Finding:
    kind: str
    columns: tuple[str, ...]
    message: str  # the evidence, and what was done
    doubt: Doubt | None = None
