"""From what a user names, in any front end, to a study."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from advisor.specs.errors import AdvisorError
from advisor.specs.files import SAVED
from advisor.specs.findings import Doubt, Finding
from advisor.specs.plan import Answers, Choices, Interview, Plan, load
from advisor.specs.setup import Source
from advisor.study.request import amended, implied
from advisor.study.study import Study

if TYPE_CHECKING:
    import pandas as pd

    from advisor.tables.table import Table

_SETTINGS = ("options", "column_models", "m", "iterations")


def open_file(file: Path | None, options: Mapping[str, Any], data: Path | None = None) -> Study:
    """`file` is a table or something saved earlier, in which case `data` can name another table to apply it to."""
    if file and file.suffix.lower() in SAVED:
        return open_study(load(file), options, data)
    if data:
        raise AdvisorError("--data goes with a saved plan. To use a table alone, give it as FILE.")
    return open_study(Interview(), options, file)


def open_study(
    interview: Interview, options: Mapping[str, Any], data: "Table | pd.DataFrame | Path | str | None" = None
) -> Study:
    """The interview with these options on top, about `data` if given and otherwise about its own source."""
    given = {name: value for name, value in options.items() if value is not None}
    answers = {name: given.pop(name) for name in [*Answers.model_fields, "method", "flowchart_only"] if name in given}
    settings = {name: given.pop(name) for name in _SETTINGS if name in given}
    study = _read(interview, given, data)
    if not answers and given.keys() <= {"seed", "decide"} and _was_made_for(interview, study):
        study = _as_first_run(study)
    if answers:
        # A plan's method and settings were made for its own answers, so new answers take the advice afresh.
        study = as_interview(study)
        study = implied(study.revised(amended(study.interview, answers)), answers)
        if any(getattr(study.interview.choices, name) != getattr(Choices(), name) for name in _SETTINGS):
            study = study.without_idle_choices()
    return study.revised(amended(study.interview, settings))


def _read(interview: Interview, options: Mapping[str, Any], data: "Table | pd.DataFrame | Path | str | None") -> Study:
    if data is None or isinstance(data, str | Path):
        return Study.open(amended(interview if data is None else interview.on_file(data), options))
    import pandas as pd

    from advisor.tables.reading import from_frame
    from advisor.tables.table import Table

    if isinstance(data, Table):
        layered = interview.but(source=data.source, setup=interview.setup.over(data.setup))
        return Study.open(amended(layered, options), data)
    if not isinstance(data, pd.DataFrame):
        raise AdvisorError(f"Expected a DataFrame, a path or a table from advisor.read, not {type(data).__name__}.")
    interview = amended(interview.but(source=Source()), options)
    return Study.open(interview, from_frame(data, interview.setup))


def _was_made_for(plan: Interview, study: Study) -> bool:
    made_for = plan.source.sha256 if isinstance(plan, Plan) and plan.source else None
    return made_for is not None and made_for == study.data.as_read.source.sha256


def _as_first_run(study: Study) -> Study:
    """A plan knows every doubt that its table raised at the time, so any other has been added to the product since.

    Answering no to such a doubt repeats the first run. That is done unless the first run could then have been wrong.
    """
    for finding in study.open_doubts:
        doubt = finding.doubt
        if doubt and doubt.id not in study.interview.undecided and _harmless_to_decline(study, finding, doubt):
            return _as_first_run(study.revised(study.interview.deciding({doubt.id: "no"})))
    return study


def _harmless_to_decline(study: Study, finding: Finding, doubt: Doubt) -> bool:
    if doubt.suggested == "no":
        return True
    if doubt.id == "trial":  # people who were never randomised would be given an arm, and then compared
        return bool(study.measured.analysed) and finding.columns[0] not in study.measured.analysed
    if doubt.id == "several-series":  # without an id, the rows would pass for independent
        return study.data.as_read.with_role("id") is not None
    return doubt.id in ("wide", "received", "windows", "once-per-cluster")


def as_interview(study: Study) -> Study:
    """Reopen a plan for more answers. A method that was only the advice goes back to following the advice."""
    if not isinstance(study.interview, Plan):
        return study
    interview = Interview(**dict(study.interview))
    return study.revised(interview.choosing(method=None) if study.method == study.advice.method else interview)
