"""The holes, drawn."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.reports.sections import missingness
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
    return partial(
        Page,
        "Missing",
        "This is what is missing.",
        [*missingness.pictures(profile), *missingness.reasons(profile), *missingness.findings(profile)],
        explanation="Scroll down for who would be lost by deleting rows, and what goes with being missing.",
        help=_HELP,
        back=partial(app.go, "columns"),
        commands=[Command("enter", "Next", partial(app.go, "question"))],
    )
