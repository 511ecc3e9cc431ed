"""The document model as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from advisor.reports.document import Block, Chart, Document, printable


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("advisor.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_clean,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "image": _image}
    return environment


def _clean(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def _image(chart: Chart) -> str:
    from advisor.reports.plots import picture

    return "data:image/svg+xml;base64," + b64encode(picture(chart, "svg")).decode()


def to_html(document: Document) -> str:
    return _environment().get_template("page.html").render(document=document, blocks=document.blocks)


def to_fragment(blocks: Sequence[Block]) -> str:
    """For a notebook, which has a page of its own."""
    return _environment().get_template("body.html").render(blocks=blocks)
