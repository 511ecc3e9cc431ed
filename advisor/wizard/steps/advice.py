"""The recommendation, what would change it, and choosing another method."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from advisor.reports.sections import advice as section
from advisor.reports.sections.reference import card_page
from advisor.specs.errors import AdvisorError, listing
from advisor.study.interview import Prompt, answer, prompts
from advisor.study.study import Study
from advisor.wizard.screens.frame import Command, Frame
from advisor.wizard.screens.menu import Entry, Menu
from advisor.wizard.screens.page import Page
from advisor.wizard.steps import exporting, running, settings

if TYPE_CHECKING:
    from advisor.wizard.app import Wizard

_HELP = (
    "The recommendation comes first. Under it are the reasons, the path through Scheffer's flowchart, what the method "
    "assumes, the alternatives and the methods to avoid. W shows how the advice would move if you changed one answer. "
    "C tries several methods on your own table and ranks them. "
    "M lets you choose any other method, and O sets its options. R saves this advice as a report without running it."
)


def prepare(app: "Wizard", notice: str = "") -> Callable[[], Frame]:
    app.study = app.study.without_idle_choices()
    report = partial(exporting.advice_report, app)
    commands = [Command("enter", "Report", report), Command("w", "What if", partial(_what_if, app))]
    explanation = "Scroll down for the reasons and alternatives. Enter saves the advice as a report."
    if app.study.has_table:
        commands[0] = Command("enter", "Run", partial(running.start, app))
        commands += [
            Command("c", "Compare", partial(app.go, "compare")),
            Command("m", "Method", partial(_methods, app)),
            Command("o", "Options", partial(settings.open_settings, app)),
            Command("r", "Report", report),
        ]
        explanation = "Scroll down for the reasons and alternatives. Enter runs it. C tries it against its rivals."
    return partial(
        Page,
        "Advice",
        "This is what we advise.",
        section.overview(app.study),
        explanation=explanation,
        help=_HELP,
        back=partial(app.go, "review"),
        commands=commands,
        notice=notice,
    )


def _what_if(app: "Wizard") -> None:
    def entries() -> list[Entry]:
        found = []
        for prompt in prompts(app.study):
            others = [reply for reply in prompt.replies if reply.key != prompt.current]
            # A doubt's reply changes the table, and a shift never changes the method.
            if others and not prompt.key.startswith(("doubt:", "shift")):
                found.append(Entry(f"{prompt.title} (now: {prompt.shown})", None))
                found += [_possibility(app, prompt, reply.key, reply.label) for reply in others]
        return found

    ask = "What if one answer were different? Enter adopts it."
    app.work("Trying other answers", entries, lambda found: app.push_screen(Menu("Advice", ask, found)))


def _possibility(app: "Wizard", prompt: Prompt, key: str, label: str) -> Entry:
    adopt = partial(app.revise, lambda study: answer(study, prompt, key), partial(app.go, "question", onward=True))
    try:
        other = answer(app.study, prompt, key)
        now, then = app.study.advice, other.advice
    except AdvisorError as error:
        return Entry(label, adopt, str(error), "→ no advice")
    changes = [then.method] * (then.method != now.method)
    if other.sweeps != app.study.sweeps:
        changes.append("with a sweep" if other.sweeps else "no sweep")
    if other.has_table and other.measured.deleted != app.study.measured.deleted:
        changes.append(f"drop {listing(other.measured.deleted, 3)}" if other.measured.deleted else "keep all columns")
    sweep = ", and a sweep of how far the missing values could be off" * other.sweeps
    note = f"→ {', '.join(changes)}" if changes else "no change"
    return Entry(
        label,
        adopt,
        f"The advice would be: {then.title(then.method)}{sweep}.",
        note,
        lambda: section.recommendation(other) + section.why(then),
    )


def _methods(app: "Wizard") -> None:
    advice, book = app.study.advice, app.study.book

    def choose(method: str) -> None:
        def change(study: Study) -> Study:
            chosen = None if method == advice.method else method
            return study.revised(study.interview.choosing(method=chosen, options={}))

        app.revise(change, partial(app.go, "advice"))

    def entry(method: str) -> Entry:
        card, objection = book.card(method), advice.objection(method)
        lack = advice.lack(method)
        standing = "advised against" if objection else "needs something more" if lack else "sound"
        standing = "recommended" if method == advice.method else standing
        note = standing if advice.is_built(method) else "cannot run here"
        return Entry(
            card.name, partial(choose, method), objection or lack or card.does, note, partial(card_page, book, card, 3)
        )

    def entries() -> list[Entry]:
        first = [advice.method, *advice.alternatives]
        rest = sorted(
            (method for method in book.methods if method not in first),
            key=lambda m: (not advice.is_built(m), bool(advice.objection(m)), bool(advice.lack(m))),
        )
        return [entry(method) for method in first + rest]

    app.work(
        "Working",
        entries,
        lambda found: app.push_screen(Menu("Advice", "Which method should run?", found, search="Part of a name")),
    )
