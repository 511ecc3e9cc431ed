"""The options that the command line and Python share, and how they change an interview."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from advisor.advice.base_method import BASE
from advisor.specs.errors import AdvisorError, listing, unknown
from advisor.specs.plan import NO_ANALYSIS, Answers, Choices, Interview, OptionValue
from advisor.specs.setup import DESIGN_ROLES, Setup
from advisor.study.study import Study


class TableOptions(TypedDict, total=False):
    encoding: str | None
    sheet: str | None
    columns: Sequence[str] | None
    missing_codes: Sequence[object] | Mapping[str, Sequence[object]] | None  # for every column, or by column
    not_applicable_codes: Mapping[str, Sequence[object]] | None
    kinds: Mapping[str, str] | None
    levels: Mapping[str, Sequence[object]] | None
    carry: Sequence[str] | None
    derive: Mapping[str, str] | None
    applies_if: Mapping[str, str] | None
    deduce: Mapping[str, str] | None
    bounds: Mapping[str, str] | None
    scales: Mapping[str, str] | None
    visits: Mapping[str, str | Sequence[str]] | None
    decide: Mapping[str, str] | None
    id: str | None
    time: str | None
    cluster: str | None
    weight: str | None
    strata: str | None
    psu: str | None
    arm: str | None
    control: object | None
    received: str | None
    rules: str | Path | None


class Options(TableOptions, total=False):
    data_type: str | None
    mechanism: str | None
    causes: Mapping[str, str] | None
    shifts: Mapping[str, float] | None
    effect: str | None
    tipping: Sequence[str] | None
    end_use: str | None
    model: str | None
    family: str | None
    analysis: str | None
    of: Sequence[str] | None
    by: str | None
    tests: Sequence[Sequence[str] | str] | None
    test_method: str | None
    contrasts: Sequence[str] | None
    depends_on_outcome: str | bool | None
    vital: str | bool | None
    known_values: str | bool | None
    one_file: str | bool | None
    extent: float | None
    rows_lost: float | None
    size: str | None
    trial: str | bool | None
    flowchart_only: bool | None
    method: str | None
    options: Mapping[str, OptionValue] | None
    column_models: Mapping[str, str] | None
    m: int | None
    iterations: int | None
    seed: int | None


EVERY_COLUMN = ""  # the key under which `missing_codes` can hold codes for the whole table


def amended(interview: Interview, options: Mapping[str, Any]) -> Interview:
    """The interview with these options on top. None means not given."""
    for name in options.keys() - Options.__annotations__.keys():
        raise unknown("option", name, Options.__annotations__)
    given = {name: value for name, value in options.items() if value is not None}
    if interview.source and (measured := given.keys() & {"extent", "rows_lost", "size", "trial"}):
        raise AdvisorError(f"With a table, {listing(sorted(measured))} is measured and cannot be given.")
    if interview.source:
        reading = {name: given[name] for name in ("encoding", "sheet") if name in given}
        interview = interview.but(source=interview.source.but(**reading))
    if given.get("method", interview.choices.method) != interview.choices.method:
        interview = interview.choosing(options={})
    if given.get("options", {}).get(BASE) not in (None, interview.choices.options.get(BASE)):
        interview = interview.choosing(options={})
    if "mechanism" in given:
        interview = interview.answering(causes={})
    if "vital" in given:
        interview = interview.answering(vital_columns={})
    if "model" in given or "of" in given:
        interview = interview.answering(**NO_ANALYSIS, effect=None)
    given |= {name: _several(given[name]) for name in ("of", "tipping", "contrasts") if name in given}
    if "tests" in given:
        given["tests"] = [
            _several(own) for own in ([given["tests"]] if isinstance(given["tests"], str) else given["tests"])
        ]
    if "test_method" in given:
        given["test_method"] = str(given["test_method"]).upper()
    return interview.but(
        setup=_amended_setup(interview.setup, given),
        answers=interview.answers.but(**_merged(interview.answers, given)),
        choices=interview.choices.but(**_merged(interview.choices, given)),
        rules=str(given["rules"]) if "rules" in given else interview.rules,
    ).deciding(dict(given.get("decide", {})))


def implied(study: Study, options: Mapping[str, Any]) -> Study:
    """Stating a shift for a column, or naming a model of why values are missing, says that they are not at random."""
    answers, models = study.interview.answers, set(study.book.expand(["mechanism-models"])) - {"delta-adjustment"}
    if options.get("method") in models and answers.mechanism is None and not answers.causes:
        study = study.revised(study.interview.answering(mechanism="mnar"))
    if not options.get("shifts"):
        return study
    from advisor.methods.not_at_random.shifts import Shift

    stated = ((key, study.interview.answers.shifts[key]) for key in options["shifts"])
    shifts = [Shift.parse(study.data.table, key, amount) for key, amount in stated if amount is not None]
    shifted = {shift.column.name: "mnar" for shift in shifts}
    for name in shifted.keys() - set(study.measured.incomplete):
        raise AdvisorError(f"A shift was given for {name}, which has no holes to fill.")
    return study.revised(study.interview.answering(causes=study.interview.answers.causes | shifted))


def _merged(record: Answers | Choices, given: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: old | dict(given[name]) if isinstance(old, dict) else given[name] for name, old in record if name in given
    }


def _amended_setup(setup: Setup, given: Mapping[str, Any]) -> Setup:
    if "columns" in given:
        setup = setup.but(only=_several(given["columns"]))
    codes = given.get("missing_codes", {})
    for name, values in (codes if isinstance(codes, Mapping) else {EVERY_COLUMN: codes}).items():
        if name == EVERY_COLUMN:
            setup = setup.but(missing_codes=(*setup.missing_codes, *_several(values)))
        else:
            setup = setup.with_column(name, missing_codes=(*setup.of(name).missing_codes, *_several(values)))
    for name, values in given.get("not_applicable_codes", {}).items():
        setup = setup.with_column(name, not_applicable_codes=_several(values))
    for name, kind in given.get("kinds", {}).items():
        setup = setup.with_column(name, kind=kind)
    for name, levels in given.get("levels", {}).items():
        setup = setup.with_column(name, levels=_several(levels))
    for statement in ("derive", "applies_if", "deduce", "bounds"):
        for name, text in given.get(statement, {}).items():
            setup = setup.with_column(name, **{statement: text})
    if "scales" in given:
        setup = setup.but(scales=setup.scales | dict(given["scales"]))
    for name, columns in given.get("visits", {}).items():
        setup = setup.but(visits=setup.visits | {name: ",".join(_several(columns))})
    for name in _several(given.get("carry", ())):
        setup = setup.with_column(name, role="carry")
    for role in DESIGN_ROLES:
        if role in given:
            setup = setup.with_role(given[role], role)
    return setup.but(**{name: str(given[name]) for name in ("arm", "control", "received") if name in given})


def _several(values: Any) -> tuple[str, ...]:
    return (str(values),) if isinstance(values, str | int | float) else tuple(map(str, values))
