"""The steps by name. Each does its slow part at once, off the screen's thread, and returns what builds its screen."""

from collections.abc import Callable

from advisor.wizard.screens.frame import Frame
from advisor.wizard.steps import advice, columns, comparing, exporting, missing, questions, running, start

STEPS: dict[str, Callable[..., Callable[[], Frame]]] = {
    "start": lambda app: lambda: start.menu(app),
    "columns": columns.prepare,
    "missing": missing.prepare,
    "question": questions.prepare_question,
    "review": questions.prepare_review,
    "advice": advice.prepare,
    "compare": comparing.prepare,
    "results": running.prepare_results,
    "export": exporting.prepare,
}
