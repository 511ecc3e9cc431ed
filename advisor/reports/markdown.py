"""The document model as Markdown. Charts are drawn in characters and flowcharts in Mermaid, so one file is enough."""

import re
from collections.abc import Iterator, Sequence

from advisor.reports import text_charts
from advisor.reports.document import Block, Bullets, Callout, Code, Document, Flow, Grid, Heading, Paragraph, printable

CHART_WIDTH = 90


def to_markdown(document: Document) -> str:
    blocks = [Heading(document.title, 1), Paragraph(document.subtitle), *document.blocks]
    return "\n\n".join(map(_render, blocks)) + "\n"


def escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|#!$~&]|(?<=\w):(?=//)|(?<=www)\.|(?<=\w)@", r"\\\g<0>", printable(text))
    return re.sub(r"^(\d*)([-+=.)])(?=\s|$|-|=)", r"\1\\\2", " ".join(text.split()))


def mermaid_label(text: str) -> str:
    return '"' + re.sub(r"[^\w ,./%()-]", lambda found: f"#{ord(found[0])};", text) + '"'


def _render(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {escape(block.text)}"
        case Paragraph():
            return _paragraph(block)
        case Callout():
            return f"> **{escape(block.lead)}:** {escape(block.text)}"
        case Bullets():
            return "\n".join(f"- {_paragraph(item)}" for item in block.items)
        case Grid():
            rule = ["---" if position < block.text_columns else "--:" for position in range(len(block.header))]
            rows: list[Sequence[str]] = [[*map(escape, block.header)], rule]
            rows += [[*map(escape, row)] for row in block.rows]
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
        case Code():
            return _fenced(printable(block.text), block.language)
        case Flow():
            return _fenced("\n".join(_flow(block)), "mermaid")
        case _:
            lines = [line.plain.rstrip() for line in text_charts.draw(block, CHART_WIDTH)]
            return _fenced("\n".join(lines), "text") + f"\n\n*{escape(block.caption)}*"


def _paragraph(paragraph: Paragraph) -> str:
    return (f"**{escape(paragraph.lead)}** " * bool(paragraph.lead) + escape(paragraph.text)).rstrip()


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _flow(flow: Flow) -> Iterator[str]:
    yield "flowchart TD"
    for position, fork in enumerate(flow.forks):
        yield f"  n{position}({mermaid_label(fork.question)}) -->|{mermaid_label(fork.answer)}| n{position + 1}"
    for position, end in enumerate(flow.ends, len(flow.forks)):
        onward = f" --> n{position + 1}" * (end is not flow.ends[-1])
        yield f"  n{position}[{mermaid_label(f'{end.lead} {end.text}')}]{onward}"
