"""The document model in a terminal, for the commands and the wizard alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, JustifyMethod, RenderableType
from rich.table import Table
from rich.text import Text

from advisor.reports import text_charts
from advisor.reports.document import Block, Bullets, Callout, Code, Flow, Grid, Heading, Paragraph, printable

WIDEST = 110  # lines of prose longer than this are hard to read
GAP = 2  # between the columns of a table


@dataclass(frozen=True)
class Palette:
    main: str = "cyan"
    good: str = "green"
    warn: str = "yellow"


@dataclass(frozen=True)
class Rendered:
    """Blocks as something that Rich can print at any width."""

    blocks: Sequence[Block]
    palette: Palette = Palette()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        previous: Block | None = None
        for block in self.blocks:
            run_of_callouts = isinstance(previous, Callout) and isinstance(block, Callout)
            if previous is not None and not isinstance(previous, Heading) and not run_of_callouts:
                yield Text()
            width = options.max_width if isinstance(block, Grid) else min(options.max_width, WIDEST)
            yield from self._render(block, width)
            previous = block

    def _render(self, block: Block, width: int) -> Iterator[RenderableType]:
        accent = self.palette.main
        match block:
            case Heading():
                yield Text(printable(block.text), f"bold {accent}" if block.level <= 2 else "bold")
            case Paragraph():
                yield _hanging([(Text(), _text(block))], width)
            case Callout():
                lead = Text(f"{block.lead}: ", f"bold {getattr(self.palette, block.tone)}")
                yield _hanging([(lead, Text(printable(block.text), "bold" if block.tone == "main" else ""))], width)
            case Bullets():
                yield _hanging([(Text("• ", accent), _text(item)) for item in block.items], width)
            case Grid():
                yield from _grids(block, width)
            case Code():
                yield Text(printable(block.text))
            case Flow():
                marks = ["┌ ", *["├ "] * (len(block.forks) - 1)]
                steps = [Text.assemble(f"{fork.question}: ", (fork.answer, "bold")) for fork in block.forks]
                rows = [(Text(mark, accent), step) for mark, step in zip(marks, steps, strict=False)]
                yield _hanging(rows + [(Text("▼ ", accent), _text(end)) for end in block.ends], width)
            case _:
                yield from text_charts.draw(block, width, accent)
                yield _hanging([(Text(), Text(printable(block.caption), "dim"))], width)


def _text(paragraph: Paragraph) -> Text:
    lead = (printable(f"{paragraph.lead} "), "bold") if paragraph.lead else ""
    return Text.assemble(lead, printable(paragraph.text), style="dim" if paragraph.quiet else "")


def _hanging(rows: Sequence[tuple[Text, Text]], width: int) -> Table:
    indent = max((mark.cell_len for mark, _ in rows), default=0)
    table = Table.grid()
    if indent:
        table.add_column(width=indent, no_wrap=True)
    table.add_column(max_width=width - indent, overflow="fold")
    for mark, text in rows:
        table.add_row(*([mark, text] if indent else [text]))
    return table


def _grids(grid: Grid, width: int) -> Iterator[RenderableType]:
    """A number is never broken over lines. Where they do not all fit, the table goes on underneath."""
    cells = [[cell_len(cell) for cell in column] for column in zip(*grid.rows, strict=True)] or [[0]] * len(grid.header)
    headed = [max(*own, cell_len(name)) for name, own in zip(grid.header, cells, strict=True)]
    texts, numbers = list(range(len(headed))[: grid.text_columns]), range(grid.text_columns, len(headed))
    if not numbers or sum(headed) + GAP * (len(headed) - 1) <= width:
        yield _grid(grid, [*texts, *numbers], {})
        return
    least = [max([*own, *map(cell_len, name.split())]) for name, own in zip(grid.header, cells, strict=True)]
    room = width - min(sum(least[at] + GAP for at in texts) - GAP, width * 3 // 5)
    for count in range(1, len(numbers) + 1):
        size = ceil(len(numbers) / count)
        parts = [numbers[start : start + size] for start in range(0, len(numbers), size)]
        if all(sum(least[at] + GAP for at in part) <= room for part in parts):
            break
    for part in parts:
        yield from [Text()] * (part is not parts[0])
        yield _grid(grid, [*texts, *part], {at: least[at] for at in part})


def _grid(grid: Grid, shown: list[int], widths: dict[int, int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, border_style="dim")
    for at in shown:
        justify: JustifyMethod = "right" if at >= grid.text_columns else "left"
        # Folding, never cutting: a number that lost a digit would be a wrong number.
        table.add_column(Text(printable(grid.header[at])), justify=justify, overflow="fold", width=widths.get(at))
    for row in grid.rows:
        table.add_row(*(Text(printable(row[at])) for at in shown))
    return table


def to_text(blocks: Sequence[Block], width: int = 100) -> str:
    console = Console(width=width, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(Rendered(blocks))
    return "\n".join(line.rstrip() for line in capture.get().splitlines())
