"""Charts drawn in characters, for terminals and Markdown. They read without colour."""

from collections.abc import Iterator, Sequence
from math import isfinite

from rich.cells import cell_len
from rich.text import Text

from advisor.reports import figures
from advisor.reports.document import Bars, Chart, Distributions, Intervals, PatternMap, Traces, printable

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_SOLID = "▆"  # not the full block, which would run together with the lines above and below
LONGEST_LABEL = 22


def draw(chart: Chart, width: int, accent: str = "") -> Iterator[Text]:
    match chart:
        case Bars():
            yield from _bars(chart, width, accent)
        case PatternMap():
            yield from _patterns(chart, width, accent)
        case Distributions():
            yield from _distributions(chart, width, accent)
        case Traces():
            yield from _traces(chart, width, accent)
        case Intervals():
            yield from _intervals(chart, width, accent)


def _fitted(labels: Sequence[str]) -> list[Text]:
    """Labels cut or padded to one width, counting wide characters twice."""
    texts = [Text(printable(label).replace("\n", " ")) for label in labels]
    width = min(max((text.cell_len for text in texts), default=0), LONGEST_LABEL)
    for text in texts:
        text.truncate(width, overflow="ellipsis", pad=True)
    return texts


def _bars(chart: Bars, width: int, accent: str) -> Iterator[Text]:
    note_width = max(map(cell_len, chart.notes), default=0)
    for label, value, note in zip(_fitted(chart.labels), chart.percents, chart.notes, strict=True):
        room = max(min(width - label.cell_len - note_width - 11, 50), 5)
        length = max(round(room * value / 100), value > 0)
        bar = (_SOLID * length, accent), ("·" * (room - length), "dim")
        yield Text.assemble(label, " ", *bar, f" {figures.percent(value):>6}  {note:>{note_width}}")


def _patterns(chart: PatternMap, width: int, accent: str) -> Iterator[Text]:
    """One line per column and one upright per pattern, so that names of any length stay readable."""
    labels = _fitted([*chart.columns, "rows"])
    step = max(len(f"{count}") for count in chart.counts) + 1
    shown = max((width - labels[0].cell_len) // step, 1)
    for position, label in enumerate(labels[:-1]):
        cells = [
            (" " + _SOLID * (step - 1), accent) if pattern[position] else (f"{'·':>{step}}", "dim")
            for pattern in chart.missing[:shown]
        ]
        yield Text.assemble(label, *cells)
    yield Text.assemble(labels[-1], *(f"{count:>{step}}" for count in chart.counts[:shown]), style="bold")


def _heights(values: Sequence[float], low: float, high: float, repeat: int = 1) -> str:
    scale = (len(_HEIGHTS) - 2) / ((high - low) or 1)
    return "".join(_HEIGHTS[1 + round((value - low) * scale) if value or low else 0] * repeat for value in values)


def _distributions(chart: Distributions, width: int, accent: str) -> Iterator[Text]:
    for title, panel in zip(_fitted([panel.title for panel in chart.panels]), chart.panels, strict=True):
        top = max(*panel.observed, *panel.imputed)
        repeat = max(min(24 // len(panel.observed), 4), 1)
        ends = panel.labels or [figures.number(edge) for edge in panel.edges]
        first = Text.assemble(title, " observed ", _heights(panel.observed, 0, top, repeat))
        first.append(printable(f"  {ends[0]} … {ends[-1]}"), "dim")
        first.truncate(width, overflow="ellipsis")
        yield first
        yield Text.assemble(" " * title.cell_len, " imputed  ", (_heights(panel.imputed, 0, top, repeat), accent))


def _traces(chart: Traces, width: int, accent: str) -> Iterator[Text]:
    """The mean over the chains, on the scale of their spread: a level line has settled."""
    for title, chains in zip(_fitted(list(chart.panels)), chart.panels.values(), strict=True):
        means = [sum(step) / len(step) for step in zip(*chains, strict=True)]
        means = means[:: -(-len(means) // max(width - title.cell_len - 1, 1))]
        low, high = min(map(min, chains)), max(map(max, chains))
        yield Text.assemble(title, " ", (_heights([mean - low + 1 for mean in means], 1, high - low + 1), accent))


def _intervals(chart: Intervals, width: int, accent: str) -> Iterator[Text]:
    for title, rows in chart.panels.items():
        points = [v for row in rows for v in (row.low, row.estimate, row.high) if isfinite(v)]
        points += [] if chart.no_effect is None else [chart.no_effect]
        yield Text(printable(title), "bold")
        for label, row in zip(_fitted([row.label for row in rows]), rows, strict=True):
            room = max(min(width - label.cell_len - 16, 48), 8)

            def place(value: float, room: int = room, points: list[float] = points) -> int:
                return round((value - min(points)) / ((max(points) - min(points)) or 1) * (room - 1))

            line = [" "] * room
            if isfinite(row.low) and isfinite(row.high):
                line[place(row.low) : place(row.high) + 1] = "─" * (place(row.high) + 1 - place(row.low))
            if chart.no_effect is not None:
                line[place(chart.no_effect)] = "┼" if line[place(chart.no_effect)] == "─" else "│"
            if isfinite(row.estimate):
                line[place(row.estimate)] = "●" if row.main else "○"
            value = figures.number(row.estimate, (row.high - row.low) / 4)
            yield Text.assemble("  ", label, " ", ("".join(line), accent if row.main else ""), f" {value:>11}")
