"""Collects findings, words their doubts from the rules, and looks up the user's decisions."""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from advisor.advice.rulebook import Rulebook
from advisor.specs.errors import AdvisorError, counted, listing, unknown
from advisor.specs.findings import Doubt, Finding, Reply
from advisor.tables.column import Mask
from advisor.tables.raw import unused_name
from advisor.tables.table import Table

# The ids of these doubts end in a column's name.
_PER_COLUMN = ("skip", "formula", "band", "partial-sum", "partial-mean", "nd", "slips")
_AS_RECORDED = ("data", "leave", "no", "missing")  # the first that a doubt offers changes nothing


class Inquiry:
    def __init__(self, table: Table, book: Rulebook, suggesting: bool = True) -> None:
        """Unless `suggesting`, an open doubt leaves the cells as they were recorded."""
        self._suggesting = suggesting
        self.book, self.settings, self.setup = book, book.settings, table.setup
        self._names = list(table.raw.columns) if table.raw else table.names
        self.findings: list[Finding] = []
        for doubt_id, key in self.setup.decisions.items():
            self._check(doubt_id, key)

    def note(self, kind: str, columns: Iterable[str], message: str) -> None:
        self.findings.append(Finding(kind, tuple(columns), message))

    def ask(
        self,
        topic: str,
        kind: str,
        columns: Iterable[str],
        evidence: str,
        *,
        about: str | None = None,
        suggested: str | None = None,
        settled: bool = False,
    ) -> str:
        """Record a doubt, and return the reply to act on. Unless another is named, the first reply is suggested."""
        doubt_id = topic if about is None else f"{topic}:{self._slugs[about]}"
        replies, decided = self._replies(topic), self.setup.decisions.get(doubt_id)
        suggested = suggested or replies[0].key
        doubt = Doubt(
            id=doubt_id,
            question=self.book.say(f"doubt {topic}"),
            help=self.book.say(f"doubt {topic} help"),
            replies=replies,
            suggested=suggested,
            taken=decided or suggested,
            answered=settled or decided is not None,
            settled=settled and decided is None,
        )
        self.findings.append(Finding(kind, tuple(columns), evidence, doubt))
        if doubt.answered or self._suggesting:
            return doubt.taken
        return next(key for key in _AS_RECORDED if key in (reply.key for reply in replies))

    def _replies(self, topic: str) -> tuple[Reply, ...]:
        start = f"doubt {topic}="
        return tuple(
            Reply(key.removeprefix(start), *(part.strip() for part in text.split("|", 1)))
            for key, text in self.book.wording.items()
            if key.startswith(start)
        )

    @cached_property
    def _slugs(self) -> dict[str, str]:
        """Each column's name in characters that need no quoting in a shell."""
        slugs: dict[str, str] = {}
        taken: set[str] = set()
        for name in self._names:
            slugs[name] = unused_name(re.sub(r"[^A-Za-z0-9_.]+", "-", name).strip("-") or "column", taken)
            taken.add(slugs[name])
        return slugs

    def _check(self, doubt_id: str, key: str) -> None:
        """One answer can remove another doubt, so a decision is refused only if this table could never raise it."""
        topics = [key.split()[1] for key in self.book.wording if re.fullmatch(r"doubt [\w-]+", key)]
        possible = [topic for topic in topics if topic not in _PER_COLUMN]
        possible += [f"{topic}:{slug}" for topic in _PER_COLUMN for slug in self._slugs.values()]
        if doubt_id not in possible:
            raise unknown("doubt", doubt_id, possible)
        if key not in (keys := [reply.key for reply in self._replies(doubt_id.partition(":")[0])]):
            raise AdvisorError(f"'{key}' does not answer the doubt {doubt_id}. The replies are {listing(keys)}.")


def which_rows(rows: Mask) -> str:
    return f"{counted(int(rows.sum()), 'row')} ({listing(np.flatnonzero(rows) + 1, 4)})"


def named(pattern: str, name: str) -> bool:
    return re.search(pattern, name, re.IGNORECASE) is not None
