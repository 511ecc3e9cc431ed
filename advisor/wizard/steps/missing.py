"""The holes, drawn."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.reports.document import Callout
from advisor.reports.sections import missingness
from advisor.specs.errors import listing
from advisor.wizard.screens.frame import Command, Frame
from advisor.wizard.screens.page import Page

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

_HELP = (
    "The bars show how much of each column is missing. The map shows which columns are missing together. Below them "
    "you can see how many rows you would lose by deleting the incomplete ones, and whether those rows are different "
    "from the rest. If they are, deleting them would bias your results."
)


def prepare(app: "Wizard") -> Callable[[], Frame]:
    profile = app.study.data.profile
    doubted = listing(dict.fromkeys(name for finding in app.study.open_doubts for name in finding.columns), 4)
    note = [Callout("Note", f"These figures rest on a guess about {doubted}, which you are asked about next.", "warn")]
    return partial(
        Page,
        "Missing",
        "This is what is missing.",
        [
            *note * bool(doubted),
            *missingness.pictures(profile),
            *missingness.reasons(profile),
            *missingness.findings(profile),
        ],
        explanation="Scroll down to see who would be lost by deleting rows.",
        help=_HELP,
        back=partial(app.go, "columns"),
        commands=[Command("enter", "Next", partial(app.go, "question"))],
    )
