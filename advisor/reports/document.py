"""The document model. Every string in it is plain text, and each renderer makes sure that it stays so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """Text without the control characters that would steer a terminal or break a Word file."""
    return _CONTROL.sub(" ", text)


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # opening words, in bold
    quiet: bool = False


@dataclass(frozen=True)
class Callout:
    """`lead` says in a word what the colour says."""

    lead: str
    text: str
    tone: Literal["main", "good", "warn"]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Paragraph]


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1  # the columns after these hold numbers, and are aligned right


@dataclass(frozen=True)
class Code:
    text: str
    language: str = ""


@dataclass(frozen=True)
class Fork:
    question: str
    answer: str
    others: Sequence[str]


@dataclass(frozen=True)
class Flow:
    """One way through a flowchart, and the boxes that it ends in."""

    forks: Sequence[Fork]
    ends: Sequence[Paragraph]


@dataclass(frozen=True)
class Bars:
    caption: str
    labels: Sequence[str]
    percents: Sequence[float]
    notes: Sequence[str]


@dataclass(frozen=True)
class PatternMap:
    caption: str
    columns: Sequence[str]
    missing: Sequence[Sequence[bool]]
    counts: Sequence[int]


@dataclass(frozen=True)
class Shares:
    title: str
    labels: Sequence[str]  # of categories; for numbers, `edges` bounds the bins
    edges: Sequence[float]
    observed: Sequence[float]
    imputed: Sequence[float]


@dataclass(frozen=True)
class Distributions:
    caption: str
    panels: Sequence[Shares]


@dataclass(frozen=True)
class Traces:
    caption: str
    panels: dict[str, Sequence[Sequence[float]]]  # by title: chains, then iterations


@dataclass(frozen=True)
class Interval:
    label: str
    estimate: float
    low: float
    high: float
    main: bool = False


@dataclass(frozen=True)
class Intervals:
    caption: str
    panels: dict[str, Sequence[Interval]]  # each has its own scale
    no_effect: float | None = None  # where to draw a reference line


@dataclass(frozen=True)
class Curve:
    """One panel of a line chart. Every sequence is as long as `x`, which rises; NaN leaves a place empty."""

    title: str
    x: Sequence[float] | Sequence[datetime]
    lines: dict[str, Sequence[float]]  # by name, for the key; the first is the main one
    band: tuple[Sequence[float], Sequence[float]] | None = None  # low and high
    marked: Sequence[float] = ()  # the heights of points that stand out
    reference: float | None = None  # the height of a level line


@dataclass(frozen=True)
class Curves:
    """The names are for the key, which leaves out whatever has none."""

    caption: str
    panels: Sequence[Curve]
    x_label: str = ""
    band_name: str = ""
    marked_name: str = ""
    across: int = 1  # panels side by side, on a page


@dataclass(frozen=True)
class Tile:
    text: str
    marked: bool
    main: bool = False


@dataclass(frozen=True)
class Tiles:
    """A grid over two quantities, with its rows from the top down. The last two names are for the key."""

    caption: str
    x_label: str
    y_label: str
    x_ticks: Sequence[str]
    y_ticks: Sequence[str]
    rows: Sequence[Sequence[Tile]]
    marked_name: str
    main_name: str


Chart = Bars | PatternMap | Distributions | Traces | Intervals | Curves | Tiles
Block = Heading | Paragraph | Callout | Bullets | Grid | Code | Flow | Chart


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    blocks: Sequence[Block]


def verdict(fine: bool, text: str) -> Callout:
    return Callout("Fine" if fine else "Check", text, "good" if fine else "warn")
