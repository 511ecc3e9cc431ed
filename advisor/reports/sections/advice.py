"""The recommendation, then why, the path, the assumptions, the alternatives and what to avoid."""

from advisor.advice.engine import Advice, Objection
from advisor.advice.rulebook import Rulebook
from advisor.advice.schema import Caution
from advisor.reports import figures
from advisor.reports.document import Block, Bullets, Callout, Flow, Fork, Grid, Heading, Paragraph
from advisor.reports.sections import evidence
from advisor.specs.errors import listing
from advisor.study.interview import prompts
from advisor.study.study import Study

MOST_COLUMNS = 40


def overview(study: Study) -> list[Block]:
    return [*recommendation(study), *reasons(study), *by_column(study)]


def recommendation(study: Study) -> list[Block]:
    advice, book = study.advice, study.book
    blocks: list[Block] = [Callout("Recommended", advice.title(advice.method), "main"), Paragraph(advice.card.does)]
    if study.sweeps:
        blocks.append(Paragraph(book.say("with-sweep")))
    if study.interview.choices.method not in (None, advice.method):
        blocks += [Callout("Your choice", advice.title(study.method), "main"), Paragraph(book.card(study.method).does)]
    warnings = [study.obstacle, study.objection]
    if study.has_table:
        warnings += [
            f"{finding.message} Until you decide, the advice assumes: {finding.doubt.reply.label}."
            for finding in study.open_doubts
            if finding.doubt
        ]
        if study.measured.deleted:
            blocks.append(Paragraph(book.say("deleted-columns", columns=listing(study.measured.deleted, 20))))
    return blocks + [Callout("Note", text, "warn") for text in warnings if text] + evidence.in_brief(study)


def reasons(study: Study) -> list[Block]:
    advice, book = study.advice, study.book
    card = book.card(study.method)
    blocks: list[Block] = [
        *why(advice),
        Heading("What it assumes", 3),
        Bullets([Paragraph(advice.assumption(card.id)), Paragraph(card.harms, "Its weakness:"), *_assumed(study)]),
    ]
    blocks += evidence.by_method(study)
    if cautions := advice.cautions_for(study.method):
        blocks += [Heading("What later research adds", 3), Bullets([caution_item(book, c) for c in cautions])]
    if advice.alternatives:
        items = [Paragraph(advice.title(method), f"{method}:") for method in advice.alternatives]
        blocks += [Heading("Alternatives, best first", 3), Bullets(items)]
    for title, objections in (("Advised against", advice.advised_against), ("Not possible here", advice.unavailable)):
        if objections:
            blocks += [Heading(title, 3), _grouped(book, objections)]
    return blocks


def why(advice: Advice) -> list[Block]:
    return [Heading("Why", 3), Paragraph(advice.headline), Heading("The path through the flowchart", 3), flow(advice)]


def flow(advice: Advice) -> Flow:
    book = advice.book
    ends = [
        Paragraph(rule.says, f"{book.cite(rule.sources[:1])}{', inferred' * (rule.basis == 'inferred')}:")
        for rule in advice.flowcharts
    ]
    ends.append(Paragraph("; ".join(book.card(method).name for method in advice.listed) + ".", "Listed:"))
    ends.append(Paragraph(advice.title(advice.method), "First choice:"))
    return Flow([Fork(step.question, step.answer, step.others) for step in advice.path], ends)


def caution_item(book: Rulebook, caution: Caution) -> Paragraph:
    own = "your team's rule; " * book.is_own(caution)
    parts = [caution.finding, caution.verdict, caution.exception, caution.next_step]
    return Paragraph(f"{' '.join(filter(None, parts))} [{own}{book.cite(caution.sources)}]", f"{caution.title}.")


def _assumed(study: Study) -> list[Paragraph]:
    answers = study.interview.answers
    names = [name for name in study.measured.targets if name not in answers.causes] if study.has_table else ["the data"]
    if answers.mechanism or not names:
        return []
    return [Paragraph(study.book.say("mechanism-assumed", columns=listing(names)), "Assumed, not stated:")]


def _grouped(book: Rulebook, objections: tuple[Objection, ...]) -> Bullets:
    by_reason: dict[str, list[str]] = {}
    for objection in objections:
        by_reason.setdefault(objection.reason, []).append(book.card(objection.method).name)
    return Bullets([Paragraph(reason, f"{'; '.join(names)}.") for reason, names in by_reason.items()])


def by_column(study: Study) -> list[Block]:
    if not study.has_table or len(study.measured.incomplete) < 2:
        return []
    columns = study.data.profile.columns
    rows = [
        [name, columns[name].kind, study.measured.advice_for(name).method, figures.percent(columns[name].extent)]
        for name in study.measured.incomplete[:MOST_COLUMNS]
    ]
    return [
        Heading("Column by column", 3),
        Grid(["Column", "Kind", "Advice if it stood alone", "Missing"], rows, 3),
        Paragraph(study.book.say("by-column"), quiet=True),
    ]


def answers(study: Study) -> list[Block]:
    rows = [[prompt.title, prompt.shown, "Stated" if prompt.answered else "Assumed"] for prompt in prompts(study)]
    if study.has_table:
        for name in ("data_type", "extent", "rows_lost", "size"):
            fact, stated = study.book.facts[name], getattr(study.interview.answers, name) is not None
            rows.append([fact.label, fact.show(getattr(study.advice.facts, name)), "Stated" if stated else "Measured"])
    return [Grid(["Question", "Answer", "Basis"], rows, 3)]
