"""The steps by name. Each does its slow part at once, off the screen's thread, and returns what builds its screen."""

from collections.abc import Callable

from advisor.wizard.screens.frame import Frame
from advisor.wizard.steps import advice, columns, comparing, exporting, missing, pooling, questions, running, start

STEPS: dict[str, Callable[..., Callable[[], Frame]]] = {
    "start": lambda app: lambda: start.menu(app),
    "columns": columns.prepare,
    "missing": pooling.in_place_of(missing.prepare, pooling.introduce),
    "question": questions.prepare_question,
    "review": questions.prepare_review,
    "advice": pooling.in_place_of(advice.prepare, pooling.results),
    "results": pooling.in_place_of(running.prepare_results, pooling.results),
    "compare": comparing.prepare,
    "export": exporting.prepare,
}
