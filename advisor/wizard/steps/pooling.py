"""The steps that differ when the table already holds several imputed copies."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from advisor.reports.document import Block, Paragraph
from advisor.specs.running import Monitor
from advisor.wizard.screens.frame import Command, Frame
from advisor.wizard.screens.page import Page
from advisor.wizard.steps.running import MOST_TERMS

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

Step = Callable[..., Callable[[], Frame]]


def in_place_of(ordinary: Step, own: Callable[["Wizard"], Callable[[], Frame]]) -> Step:
    def step(app: "Wizard", **arguments: Any) -> Callable[[], Frame]:
        return own(app) if app.study.stacked else ordinary(app, **arguments)

    return step


def introduce(app: "Wizard") -> Callable[[], Frame]:
    stack, say = app.study.data.stack, app.study.book.say
    assert stack is not None
    blocks: list[Block] = [
        Paragraph(say("pool-found", m=stack.m, rows=f"{len(stack.table):,}", layout=stack.layout)),
        Paragraph(say("pool-assumes"), "It assumes:"),
    ]
    onward = Command("enter", "Next", partial(app.go, "question"))
    back = partial(app.go, "columns")
    return partial(Page, "Missing", "This table has already been imputed.", blocks, back=back, commands=[onward])


def results(app: "Wizard") -> Callable[[], Frame]:
    from advisor.reports import pooled
    from advisor.study.pooling import pool_file

    if app.results is None:
        app.monitor = Monitor()
        app.results = pool_file(app.study, app.monitor)
    return partial(
        Page,
        "Results",
        "These are your pooled results.",
        pooled.full(app.results, MOST_TERMS),
        explanation="Scroll down for plots, standard errors and a methods paragraph. Nothing is saved yet.",
        back=partial(app.go, "review"),
        commands=[Command("enter", "Save results", partial(app.go, "export"))],
    )
