"""The questions worth asking, in order, each with the evidence for it and the way to record its answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import Template
from typing import TYPE_CHECKING

from advisor.advice.schema import Question
from advisor.advice.stated import cause_of
from advisor.specs.errors import listing
from advisor.specs.findings import Doubt, Finding, Reply
from advisor.specs.plan import NO_ANALYSIS, SECOND_TABLE, Interview
from advisor.study.study import Study

if TYPE_CHECKING:
    from advisor.methods.not_at_random.shifts import Shift

Recorder = Callable[[Interview, str], Interview]
EVIDENCE_LINES = 3


@dataclass(frozen=True)
class Prompt:
    key: str
    title: str  # a few words, for a list of answers
    text: str
    help: str
    evidence: tuple[str, ...]
    replies: tuple[Reply, ...]  # none when the answer is a model
    suggested: str
    current: str  # the answer given, or else what is assumed
    answered: bool
    record: Recorder
    optional: bool = False  # the data settle it, so it is only offered for review
    typed: str = ""  # the question to put if an answer may be typed instead of chosen

    @property
    def shown(self) -> str:
        """The current answer in words."""
        labels = {reply.key: reply.label for reply in self.replies}
        return labels.get(self.current, self.current or "No model: means and proportions")


def prompts(study: Study) -> Iterator[Prompt]:
    """Doubts about the table, then each question that is already answered or whose answer could change the advice."""
    for finding in study.findings:
        if finding.doubt:
            yield _doubt_prompt(study, finding, finding.doubt)
    for question in study.book.questions.values():
        if study.stacked and question.id != "model":
            continue
        if question.asked != ("without-table" if study.has_table else "with-table"):
            applies = study.book.when(question).holds(dict(study.advice.facts))
            for prompt in _BUILDERS.get(question.id, _plain)(study, question):
                if prompt.answered or (applies and (question.id in _ALWAYS_MATTER or _matters(study, prompt))):
                    yield prompt


def _matters(study: Study, prompt: Prompt) -> bool:
    def outcome(reply: Reply) -> object:
        other = study.revised(prompt.record(study.interview, reply.key))
        advice = other.advice
        deleted = tuple(other.measured.deleted) if other.has_table else ()
        return advice.method, advice.listed, other.sweeps, deleted

    return len({outcome(reply) for reply in prompt.replies}) > 1


def _doubt_prompt(study: Study, finding: Finding, doubt: Doubt) -> Prompt:
    return Prompt(
        key=f"doubt:{doubt.id}",
        title=f"{finding.kind.replace('-', ' ').capitalize()}: {listing(finding.columns, 3)}".removesuffix(": "),
        text=doubt.question,
        help=doubt.help,
        evidence=(finding.message,),
        replies=doubt.replies,
        suggested=doubt.suggested,
        current=doubt.taken,
        answered=doubt.answered and not doubt.settled and doubt.id not in study.interview.suggested,
        optional=doubt.settled,
        record=lambda interview, key: interview.deciding({doubt.id: key}),
    )


def _key(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _prompt(study: Study, question: Question, given: object, record: Recorder, columns: Sequence[str] = ()) -> Prompt:
    fact = study.book.facts.get(question.id)
    default = _key(fact.default) if fact else ""
    formula = study.measured.formula if study.has_table else None
    words = {
        "columns": listing(columns, 4) or "your data",
        "outcome": formula.response.name if formula else "the outcome",
    }
    if question.id == "vital" and not columns:
        words["columns"] = "the mostly empty column"
    return Prompt(
        key=":".join([question.id, *columns[:1]]),
        title=(fact.label if fact else question.id.capitalize()) + (f": {listing(columns, 3)}" if columns else ""),
        text=Template(question.prompt).safe_substitute(words),
        help=question.help,
        evidence=(),
        replies=tuple(Reply(_key(choice.value), choice.label, choice.explain) for choice in question.choices),
        suggested=default,
        current=default if given is None else _key(given),
        answered=given is not None,
        record=record,
    )


def _plain(study: Study, question: Question) -> Iterator[Prompt]:
    def record(interview: Interview, key: str) -> Interview:
        return interview.answering(**{question.id: key})

    prompt = _prompt(study, question, getattr(study.interview.answers, question.id), record)
    yield replace(prompt, evidence=tuple(_general_evidence(study, question)) if study.has_table else ())


def _general_evidence(study: Study, question: Question) -> Iterator[str]:
    profile, formula = study.data.profile, study.measured.formula
    if question.id == "depends_on_outcome" and formula:
        found = [p for name in study.measured.targets for p in profile.predictors[name]]
        yield from [p.sentence for p in found if p.predictor in formula.outcomes][: EVIDENCE_LINES - 1]
        yield f"{study.advice.facts.rows_lost:.0f}% of rows lack a value that the model needs."
    else:
        yield profile.summary


def _model(study: Study, question: Question) -> Iterator[Prompt]:
    def record(interview: Interview, model: str) -> Interview:
        if model == interview.answers.model:
            return interview
        # What was said about one model's outcome says nothing about another's.
        earlier = interview.answers.depends_on_outcome if interview.answers.model is None else None
        return interview.answering(model=model, family=None, depends_on_outcome=earlier)

    answers, asked = study.interview.answers, study.measured.asked
    given = answers.model
    if answers.analysis or answers.of or answers.by:
        given = f"{asked.card.id}: {given or listing(asked.of, 4)}" + f" by {asked.by}" * bool(asked.by)
    yield _prompt(study, question, given, record)


def _extents(study: Study, names: Sequence[str]) -> str:
    columns = study.data.profile.columns
    return f"Missing: {listing((f'{columns[name].extent:.2g}% of {name}' for name in names), 4)}."


def _vital(study: Study, question: Question) -> Iterator[Prompt]:
    if not study.has_table:
        yield from _plain(study, question)
    elif names := study.measured.sparse:
        answers = study.interview.answers

        def record(interview: Interview, key: str) -> Interview:
            return interview.answering(vital_columns=interview.answers.vital_columns | dict.fromkeys(names, key))

        prompt = _prompt(study, question, answers.vital_columns.get(names[0], answers.vital), record, names)
        yield replace(prompt, evidence=(_extents(study, names),))


def _blocks(study: Study) -> list[list[str]]:
    """The columns that matter, grouped by missing together. The least affected groups share the last question."""
    names, settings = study.measured.targets, study.book.settings
    overlap = study.data.profile.patterns.overlap(names)
    blocks: dict[int, list[str]] = {}
    for position, name in enumerate(names):
        leader = next((first for first in blocks if overlap[first, position] >= settings.block_overlap), position)
        blocks.setdefault(leader, []).append(name)
    groups = list(blocks.values())
    rest = [name for group in groups[settings.most_blocks - 1 :] for name in group]
    return groups[: settings.most_blocks - 1] + [rest] * bool(rest)


def _mechanism(study: Study, question: Question) -> Iterator[Prompt]:
    answers = study.interview.answers

    def suggestion(contradicted: bool) -> str:
        case = dict(study.advice.facts) | {"mcar_contradicted": "yes" if contradicted else "unknown"}
        return next(value for value, when in study.book.suggestions(question).items() if when.holds(case))

    if not study.has_table:
        yield from (replace(prompt, suggested=suggestion(False)) for prompt in _plain(study, question))
        return
    for names in _blocks(study):

        def record(interview: Interview, key: str, names: Sequence[str] = names) -> Interview:
            return interview.answering(causes=interview.answers.causes | dict.fromkeys(names, key))

        causes = {cause_of(study.book, answers, name) for name in names}
        answered = answers.mechanism is not None or all(name in answers.causes for name in names)
        given = next(cause for cause in ("mnar", "unknown", "mar", "mcar") if cause in causes) if answered else None
        found = sorted((p for name in names for p in study.data.profile.predictors[name]), key=lambda p: -p.effect)
        distinct = {p.predictor: p.sentence for p in reversed(found)}
        leaving = [own.about_leavers for own in study.data.profile.leavers_differ(names)]
        sentences = [*leaving, *dict.fromkeys(distinct[p.predictor] for p in found)][: EVIDENCE_LINES - 1]
        evidence = (_extents(study, names), *(sentences or ["No other column shows a clear link with these holes."]))
        prompt = _prompt(study, question, given, record, names)
        yield replace(prompt, evidence=evidence, suggested=suggestion(bool(sentences)))


def _shift(study: Study, question: Question) -> Iterator[Prompt]:
    from advisor.study.sensitivity.shift_questions import parts_of

    doubted = [name for name in study.measured.targets if study.measured.cause(name) == "mnar"]
    for name in doubted[: study.book.settings.sweep_columns]:
        yield from (_shift_prompt(study, question, step) for step in parts_of(study, name))


def _shift_prompt(study: Study, question: Question, step: "Shift") -> Prompt:
    from advisor.study.sensitivity import shift_questions

    replies, key, stated = [], shift_questions.stated_key(study, step), study.interview.answers.shifts
    for choice in question.choices:
        if isinstance(choice.value, str):
            replies.append(Reply(choice.value, choice.label, choice.explain))
            continue
        shift = step.times(choice.value)
        explain = Template(choice.explain).safe_substitute(shift=shift.meaning)
        replies.append(Reply(_key(shift.amount), choice.label + f" ({shift.size})" * bool(shift.distance), explain))

    def record(interview: Interview, reply: str) -> Interview:
        amount = None if reply == "unknown" else shift_questions.amount_of(study, step, reply)
        return interview.answering(shifts=interview.answers.shifts | {key: amount})

    given = ("unknown" if stated[key] is None else stated[key]) if key in stated else None
    prompt = _prompt(study, question, given, record, [step.column.name + step.where])
    return replace(
        prompt,
        key=f"shift:{step.key}",
        replies=tuple(replies),
        suggested="unknown",
        current=prompt.current or "unknown",
        evidence=shift_questions.evidence(study, step),
        typed=shift_questions.typed_question(study, step),
    )


def second_table_question(study: Study) -> tuple[str, bool] | None:
    """How to ask for a file that the run could use and has not been given, and whether it can do without."""
    from advisor.study.structures.surveys import adjusts

    choices, say = study.interview.choices, study.book.say
    if SECOND_TABLE not in study.card.options or choices.second_table:
        return None
    if not study.takes_weighting:
        return say("second-table"), False
    if choices.options.get("adjustment") in ("post-stratification", "raking"):
        return say("population-table"), False
    return (say("population-table-optional"), True) if adjusts(study) and SECOND_TABLE not in choices.options else None


def answer(study: Study, prompt: Prompt, reply: str, family: str | None = None, **analysis: object) -> Study:
    """The study with this answer. An answer that cannot work, such as a faulty model, is refused here."""
    revised = study.revised(prompt.record(study.interview, reply))
    if prompt.key == "model":
        from advisor.study.analyses import analysis_of
        from advisor.study.hypotheses import check_early

        revised = revised.revised(
            revised.interview.answering(**NO_ANALYSIS | {"model": reply, "family": family, "effect": None} | analysis)
        )
        check_early(revised, analysis_of(revised))
        _ = revised.advice
    return revised


_BUILDERS = {"model": _model, "vital": _vital, "mechanism": _mechanism, "shift": _shift}
# The first three shape what is run whatever the method; the report must state the last as an assumption.
_ALWAYS_MATTER = ("end_use", "model", "shift", "mechanism")
