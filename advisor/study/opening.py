"""From what a user names on the command line or in the wizard to a study."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from advisor.specs.errors import AdvisorError
from advisor.specs.plan import Interview, Plan, load
from advisor.study.request import amended, implied
from advisor.study.study import Study

SAVED = (".yaml", ".yml")


def open_study(file: Path | Interview | None, options: Mapping[str, Any], data: Path | None = None) -> Study:
    """`file` is a table or something saved earlier, in which case `data` can name another table to apply it to."""
    if isinstance(file, Path) and file.suffix.lower() not in SAVED:
        if data:
            raise AdvisorError(f"--data goes with a saved plan, and {file} is a table.")
        file, data = None, file
    interview = load(file) if isinstance(file, Path) else file or Interview()
    return implied(Study.open(amended(interview.on_file(data) if data else interview, options)), options)


def as_interview(study: Study) -> Study:
    """Reopen a plan for more answers. A method that was only the advice goes back to following the advice."""
    if not isinstance(study.interview, Plan):
        return study
    interview = Interview(**dict(study.interview))
    advised = study.revised(interview.choosing(method=None, options={}))
    return advised if advised.plan == study.plan else study.revised(interview)
