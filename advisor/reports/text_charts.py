"""Charts drawn in characters, for terminals and Markdown. They read without colour."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from math import floor, isfinite, log10

from rich.cells import cell_len
from rich.text import Text

from advisor.reports import figures
from advisor.reports.document import (
    Bars,
    Chart,
    Curve,
    Curves,
    Distributions,
    Intervals,
    PatternMap,
    Tiles,
    Traces,
    printable,
)

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_SOLID = "▆"  # not the full block, which would run together with the lines above and below
LONGEST_LABEL = 22
CURVE_HEIGHT = 9
_STROKES, _BAND, _MARK = "•+x~", "░", "◆"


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
        case Curves():
            yield from _curves(chart, width, accent)
        case Tiles():
            yield from _tiles(chart, width, accent)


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


def _tiles(chart: Tiles, width: int, accent: str) -> Iterator[Text]:
    texts = [[f"[{t.text}]" if t.main else t.text for t in row] for row in chart.rows]
    labels = _fitted([*chart.y_ticks, ""])
    sizes = [max(len(tick), *(len(row[x]) for row in texts)) + 1 for x, tick in enumerate(chart.x_ticks)]
    # A narrow screen gets every other column, keeping the main tile's.
    main = next((x for row in chart.rows for x, tile in enumerate(row) if tile.main), 0)
    stride = 1 if labels[0].cell_len + sum(sizes) + len(sizes) <= width else 2
    kept = range(main % stride, len(sizes), stride)
    yield Text(printable(f"Down: {chart.y_label}. Across: {chart.x_label}."), "bold")
    yield Text.assemble(labels[-1], *(f"{chart.x_ticks[x]:>{sizes[x]}} " for x in kept), style="bold")
    for label, row, own in zip(labels, chart.rows, texts, strict=False):
        cells = [(f"{own[x]:>{sizes[x]}}{' *'[row[x].marked]}", accent if row[x].marked else "dim") for x in kept]
        yield Text.assemble((label.plain, "bold"), *cells)
    yield Text(f"* {chart.marked_name}   [ ] {chart.main_name}", "dim")


def _curves(chart: Curves, width: int, accent: str) -> Iterator[Text]:
    key: dict[str, str] = {}
    for panel in chart.panels:
        yield Text(printable(panel.title), "bold")
        yield from _curve(panel, chart.x_label, width, accent)
        key |= {name: _STROKES[position % len(_STROKES)] for position, name in enumerate(panel.lines)}
    key |= {chart.marked_name: _MARK, chart.band_name: _BAND}
    if entries := [f"{sign} {printable(name)}" for name, sign in key.items() if name]:
        yield Text("   ".join(entries), "dim")


def _curve(panel: Curve, x_label: str, width: int, accent: str) -> Iterator[Text]:
    level = [] if panel.reference is None else [panel.reference]
    drawn = (*panel.lines.values(), *(panel.band or ()), panel.marked, level)
    heights = [height for line in drawn for height in line if isfinite(height)] or [0.0]
    low, high = min(heights), max(heights)

    def row(height: float) -> int:
        return round((high - height) / ((high - low) or 1) * (CURVE_HEIGHT - 1))

    ticks = {row(height): figures.number(height, (high - low) / 2) for height in (low, high, *level)}
    margin = max(map(len, ticks.values()))
    room = max(min(width - margin - 2, 90), 10)
    first = panel.x[0]
    along = [(x - first).total_seconds() if isinstance(x, datetime) else x - first for x in panel.x]  # type: ignore[operator]
    places = [round(distance / (along[-1] or 1) * (room - 1)) for distance in along]
    cells = [[("┄" if level and row(level[0]) == r else " ", "dim")] * room for r in range(CURVE_HEIGHT)]
    if panel.band:
        for (place, bottom), (_, top) in zip(*(_joined(places, edge) for edge in panel.band), strict=True):
            for r in range(row(top), row(bottom) + 1):
                cells[r][place] = (_BAND, "dim")
    for position, line in reversed(list(enumerate(panel.lines.values()))):
        for place, height in _joined(places, line):
            cells[row(height)][place] = (_STROKES[position % len(_STROKES)], "")
    for place, height in zip(places, panel.marked, strict=False):
        if isfinite(height):
            cells[row(height)][place] = (_MARK, accent)
    for r, signs in enumerate(cells):
        yield Text.assemble((f"{ticks.get(r, ''):>{margin}} {'┤' if r in ticks else '│'}", "dim"), *signs)
    digits = 2 - floor(log10(along[-1] or 1))
    left, right = (
        f"{x:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        if isinstance(x, datetime)
        else f"{round(x, max(digits, 0)) + 0.0:.8g}"
        for x in (first, panel.x[-1])
    )
    between = max(room - len(left) - len(right), 1)
    middle = Text(printable(x_label).replace("\n", " "))
    middle.align("center", between)
    yield Text.assemble(" " * (margin + 2), left, middle, right, style="dim")


def _joined(places: Sequence[int], heights: Sequence[float]) -> Iterator[tuple[int, float]]:
    """The points, and the straight way between neighbours that lie more than a character apart."""
    for position, (place, height) in enumerate(zip(places, heights, strict=True)):
        if isfinite(height):
            yield place, height
            if position and isfinite(before := heights[position - 1]):
                start = places[position - 1]
                for step in range(start + 1, place):
                    yield step, before + (height - before) * (step - start) / (place - start)
