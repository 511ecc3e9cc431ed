"""Charts drawn by matplotlib, for HTML and Word."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from typing import Literal

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from advisor.reports import figures
from advisor.reports.document import (
    Bars,
    Chart,
    Curve,
    Curves,
    Distributions,
    Flow,
    Intervals,
    PatternMap,
    Tiles,
    Traces,
    printable,
)

WIDTH = 6.8  # inches
ACCENT, GREY, PALE, INK = "#1f6f8b", "#8a949c", "#e6eaed", "#1d2429"
MARK = "#c2571a"
MOST_VECTOR_POINTS = 3000  # more are drawn as an image, to keep the file small
_STYLE = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "date.converter": "concise",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "text.color": INK,
    "text.parse_math": False,  # a $ in a column's name is not mathematics
    "svg.fonttype": "none",  # the browser sets the text, so it has every script
    "svg.hashsalt": "advisor",
}


def picture(chart: Chart | Flow, image_format: Literal["svg", "png"]) -> bytes:
    with mpl.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        figure = Figure(layout="constrained")
        match chart:
            case Bars():
                _bars(figure, chart)
            case PatternMap():
                _patterns(figure, chart)
            case Distributions():
                _distributions(figure, chart)
            case Traces():
                _traces(figure, chart)
            case Intervals():
                _intervals(figure, chart)
            case Curves():
                _curves(figure, chart)
            case Tiles():
                _tiles(figure, chart)
            case Flow():
                _flow(figure, chart)
        output = io.BytesIO()
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"] if image_format == "svg" else ["Software"])
        figure.savefig(output, format=image_format, dpi=170, metadata=metadata)
    return output.getvalue()


def _short(label: str, most: int = 28) -> str:
    label = printable(label).replace("\n", " ")
    return label if len(label) <= most else label[: most - 1] + "…"


def _panels(figure: Figure, titles: list[str], across: int, height: float) -> Iterator[Axes]:
    down = -(-len(titles) // across)
    figure.set_size_inches(WIDTH, height * down + 0.2)
    for position, title in enumerate(titles, 1):
        axes = figure.add_subplot(down, across, position)
        axes.set_title(_short(title, 78 // across))
        yield axes


def _bars(figure: Figure, chart: Bars) -> None:
    figure.set_size_inches(WIDTH, 0.45 + 0.22 * len(chart.labels))
    axes, places = figure.add_subplot(), np.arange(len(chart.labels))
    axes.barh(places, 100, 0.68, color=PALE)
    axes.barh(places, chart.percents, 0.68, color=ACCENT)
    axes.set_yticks(places, [_short(label) for label in chart.labels])
    notes = [f"{figures.percent(value)}  ({note})" for value, note in zip(chart.percents, chart.notes, strict=True)]
    right = axes.secondary_yaxis("right")
    right.set_yticks(places, notes)
    right.spines["right"].set_visible(False)
    axes.set(xlim=(0, 100), ylim=(len(places) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter())
    axes.spines["left"].set_visible(False)
    for side in (axes, right):
        side.tick_params(axis="y", length=0)


def _patterns(figure: Figure, chart: PatternMap) -> None:
    figure.set_size_inches(WIDTH, 0.7 + 0.22 * len(chart.columns))
    axes = figure.add_subplot()
    cells = np.array(chart.missing).T
    axes.pcolormesh(cells, cmap=ListedColormap([PALE, ACCENT]), vmin=0, vmax=1, edgecolors="white", linewidth=1.5)
    axes.set_yticks(np.arange(len(cells)) + 0.5, [_short(name) for name in chart.columns])
    axes.set_xticks(np.arange(len(chart.counts)) + 0.5, [f"{count:,}" for count in chart.counts], fontsize=7.5)
    axes.set(ylim=(len(cells), 0), xlim=(0, max(len(chart.counts), 8)))
    axes.set_xlabel("Rows with this pattern", loc="left")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def _distributions(figure: Figure, chart: Distributions) -> None:
    for axes, panel in zip(_panels(figure, [p.title for p in chart.panels], 3, 1.6), chart.panels, strict=True):
        if panel.labels:
            places = np.arange(len(panel.labels))
            axes.bar(places - 0.2, panel.observed, 0.4, color=GREY)
            axes.bar(places + 0.2, panel.imputed, 0.4, color=ACCENT)
            labels = [_short(label, 17) if len(places) <= 12 else "" for label in panel.labels]
            slanted = sum(map(len, labels)) > 22
            axes.set_xticks(places, labels, rotation=35 * slanted, ha="right" if slanted else "center", fontsize=7.5)
        else:
            axes.stairs(panel.observed, panel.edges, fill=True, color=GREY, alpha=0.55)
            axes.stairs(panel.imputed, panel.edges, color=ACCENT, linewidth=1.8)
            axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    key = [Patch(color=GREY, label="Observed"), Patch(color=ACCENT, label="Imputed")]
    figure.legend(handles=key, loc="outside upper left", ncols=2, frameon=False)


def _traces(figure: Figure, chart: Traces) -> None:
    for axes, chains in zip(_panels(figure, list(chart.panels), 3, 1.35), chart.panels.values(), strict=True):
        values = np.array(chains).T
        axes.plot(np.arange(1, len(values) + 1), values, color=ACCENT, alpha=0.4, linewidth=0.7)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5]))
        axes.yaxis.set_major_locator(MaxNLocator(3))


def _intervals(figure: Figure, chart: Intervals) -> None:
    height = 0.65 + 0.17 * max(map(len, chart.panels.values()))
    for axes, rows in zip(_panels(figure, list(chart.panels), 2, height), chart.panels.values(), strict=True):
        for place, row in enumerate(rows):
            colour = ACCENT if row.main else GREY
            axes.plot([row.low, row.high], [place, place], color=colour, linewidth=1.8)
            axes.plot(row.estimate, place, "o", color=colour, markerfacecolor=colour if row.main else "white")
        if chart.no_effect is not None:
            axes.axvline(chart.no_effect, color=INK, linewidth=0.7, linestyle=":")
        axes.set_yticks(range(len(rows)), [_short(row.label) for row in rows])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.spines["left"].set_visible(False)
        axes.tick_params(axis="y", length=0)


def _curves(figure: Figure, chart: Curves) -> None:
    titles, across = [panel.title for panel in chart.panels], min(chart.across, len(chart.panels))
    key: dict[str, Artist] = {}
    for axes, panel in zip(_panels(figure, titles, across, 2.1), chart.panels, strict=True):
        _curve(axes, panel, chart)
        key |= {name: handle for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)}
    if key:
        figure.legend(key.values(), list(key), loc="outside upper left", ncols=4, frameon=False)


def _curve(axes: Axes, panel: Curve, chart: Curves) -> None:
    def named(name: str) -> str:
        return f" {_short(name)}" if name else ""  # matplotlib hides a name that begins with an underscore

    x = np.asarray(panel.x)
    axes.set_rasterization_zorder(2.4 if len(x) > MOST_VECTOR_POINTS else None)
    for position, (name, heights) in enumerate(panel.lines.items()):
        width = 1.6 if len(x) < 60 else 0.8
        style = ["-", "--", "-.", ":"][position % 4]
        axes.plot(x, heights, style, color=GREY if position else ACCENT, linewidth=width, label=named(name))
    colour = MARK if len(panel.marked) and np.isnan(panel.band or 0.0).any() else ACCENT  # a band about the marks
    if panel.band:
        low, high = np.array(panel.band, dtype=float)
        axes.fill_between(x, low, high, color=colour, alpha=0.22, linewidth=0, label=named(chart.band_name))
        known = np.pad(np.isfinite(low), 1)
        alone = known[1:-1] & ~known[:-2] & ~known[2:]  # one point has no area to shade
        axes.vlines(x[alone], low[alone], high[alone], color=colour, alpha=0.3, linewidth=2.5, zorder=1)
    if len(panel.marked):
        size = 4.5 if np.isfinite(panel.marked).sum() < 15 else 2.2
        axes.plot(x, panel.marked, "o", color=MARK, markersize=size, markeredgewidth=0, label=named(chart.marked_name))
    if panel.reference is not None:
        axes.axhline(panel.reference, color=INK, linewidth=0.7, linestyle=":")
    axes.set_xlabel(_short(chart.x_label, 90 // chart.across))
    axes.yaxis.set_major_locator(MaxNLocator(5))
    margin = (x[-1] - x[0]) / 80
    axes.set_xlim(x[0] - margin, x[-1] + margin)


def _tiles(figure: Figure, chart: Tiles) -> None:
    figure.set_size_inches(WIDTH, max(1.1 + 0.3 * len(chart.rows), 2.9))
    axes = figure.add_subplot(xlim=(-0.55, len(chart.x_ticks) - 0.45), ylim=(len(chart.rows) - 0.45, -0.55))
    for y, row in enumerate(chart.rows):
        for x, tile in enumerate(row):
            fill, edge = ACCENT if tile.marked else PALE, MARK if tile.main else "none"
            axes.add_patch(Rectangle((x - 0.48, y - 0.46), 0.96, 0.92, facecolor=fill, edgecolor=edge, linewidth=2))
            axes.text(x, y, tile.text, ha="center", va="center", color="white" if tile.marked else INK)
    axes.set_xticks(range(len(chart.x_ticks)), chart.x_ticks)
    axes.set_yticks(range(len(chart.y_ticks)), chart.y_ticks)
    axes.set(xlabel=_short(chart.x_label, 90), ylabel=textwrap.fill(_short(chart.y_label, 70), 36))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    key = [Patch(color=ACCENT, label=chart.marked_name), Patch(fill=False, color=MARK, label=chart.main_name)]
    figure.legend(handles=key, loc="outside upper left", ncols=2, frameon=False)


def _flow(figure: Figure, flow: Flow) -> None:
    """Boxes down the left for the way taken, and the answers not taken beside each."""
    boxes = [(f"{fork.question}: {fork.answer}", "Not: " + "; ".join(fork.others)) for fork in flow.forks]
    boxes += [(f"{end.lead} {end.text}", "") for end in flow.ends]
    wrapped = [(textwrap.wrap(text, 48 if aside else 100), textwrap.fill(aside, 58)) for text, aside in boxes]
    heights = [0.15 * len(lines) + 0.4 for lines, _ in wrapped]
    figure.set_size_inches(WIDTH, sum(heights) - 0.1)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(sum(heights) - 0.1, 0))
    axes.set_axis_off()
    top = 0.12
    for position, ((lines, aside), height) in enumerate(zip(wrapped, heights, strict=True)):
        last = position == len(boxes) - 1
        frame = {"boxstyle": "round,pad=0.55", "facecolor": ACCENT if last else "white", "edgecolor": ACCENT}
        axes.text(0.15, top, "\n".join(lines), va="top", bbox=frame, color="white" if last else INK)
        axes.text(3.6, top, aside, va="top", color=GREY, fontsize=7.5)
        top += height
        if not last:
            arrow = {"arrowstyle": "-|>", "color": ACCENT, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", (0.6, top - 0.08), (0.6, top - 0.34), arrowprops=arrow)
