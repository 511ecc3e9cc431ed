"""Saying that several columns hold one measure at successive visits."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.reports.document import Paragraph
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.setup import Setup
from advisor.wizard.screens.ask import Ask
from advisor.wizard.screens.menu import Entry
from advisor.wizard.screens.ordering import Ordering

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard


def visits_entries(app: "Wizard", names: list[str], apply: Callable[[Callable[[Setup], Setup]], None]) -> list[Entry]:
    stated = app.study.interview.setup.visits
    held = [measure for measure, text in stated.items() if {part.strip() for part in text.split(",")} & set(names)]
    others = {measure: text for measure, text in stated.items() if measure not in held}

    def state(order: tuple[str, ...], measure: str, setup: Setup) -> Setup:
        if not measure or measure in others or measure in app.study.data.table.unstacked:
            raise AdvisorError("The measure needs a name that no column or other measure has.")
        return setup.but(visits=others | {measure: ",".join(order)})

    def name_it(order: tuple[str, ...]) -> None:
        notes = [Paragraph(f"One name for {listing(order)}. You can then choose it as the outcome.")]
        ask = "What is the measure called?"
        app.push_screen(Ask("Columns", ask, "", lambda measure: apply(partial(state, order, measure)), notes))

    def order_them() -> None:
        app.push_screen(Ordering("Put the visits in order, earliest first.", names, name_it))

    about = "They hold one measure, taken again at each visit. The completed data keep these columns."
    drop = partial(apply, lambda setup: setup.but(visits=others))
    return [
        *[Entry("Visits of one measure", order_them, about, listing(held))] * (len(names) > 1),
        *[Entry(f"Not visits of {listing(held)}", drop, "They become separate columns again.")] * bool(held),
    ]
