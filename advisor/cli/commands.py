"""Each command opens a study, asks it one thing and shows the answer. Heavy imports wait until they are needed."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from advisor.cli.options import ANALYSIS, DESIGN, METHOD, PLANNED, READING, RULES, STUDY, TRIAL, sharing
from advisor.specs.errors import AdvisorError

if TYPE_CHECKING:
    from advisor.evidence.trial.ranking import Ranking
    from advisor.reports.document import Block
    from advisor.specs.running import Monitor
    from advisor.study.results import Results
    from advisor.study.study import Study

NEEDS_ATTENTION = 2
CORES = os.cpu_count() or 1


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _plain_errors():
            return super().invoke(ctx)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (AdvisorError, MemoryError) as error:
        from advisor.cli.output import tell

        tell(f"Error: {str(error) if isinstance(error, AdvisorError) else 'Out of memory. Use fewer columns.'}")
        raise typer.Exit(NEEDS_ATTENTION) from None


# Typer's own tracebacks print local variables, which here are participants' data.
app = typer.Typer(cls=_Commands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A table, or a saved plan or interview (.yaml).")]
MaybeFile = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A table, or a saved plan or interview.")]
Data = Annotated[Path | None, typer.Option(metavar="FILE", help="Apply a saved plan to this table.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Yes = Annotated[bool, typer.Option("--yes", help="Take every suggested answer, and list them in the report.")]
Force = Annotated[bool, typer.Option("--force", help="Replace existing results.")]
Jobs = Annotated[int, typer.Option(min=1, help="Cores to use. Results never depend on it.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Send the work and data to this Dask cluster.")]
Search = Annotated[str, typer.Option(metavar="WORDS", help="Only those that mention all these words.")]
DataType = Annotated[str | None, typer.Option(metavar="TYPE", help="Only those for this type of data.")]
Rules = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of your own rules, loaded on top.")]


def with_default_command(arguments: list[str]) -> list[str]:
    """`advisor` and `advisor FILE` start the wizard."""
    commands = ("profile", "recommend", "run", "compare", "pool", "rules", "methods", "wizard", "--help", "--version")
    first = arguments[0] if arguments else "-"
    mistyped = first.isalpha() and not Path(first).exists()
    return arguments if first in commands or mistyped else ["wizard", *arguments]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("missing-data-advisor"))
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Advice, imputation and a report for a table with missing values. `advisor FILE` starts the wizard."""


def _open(file: Path | None, options: dict[str, Any], data: Path | None = None, yes: bool = False) -> "Study":
    from advisor.study.opening import open_file

    study = open_file(file, options, data)
    return study.accepting_suggestions() if yes else study


def _print_json(content: object) -> None:
    from advisor.reports.json_text import to_json

    print(to_json(content))


@app.command()
@sharing(RULES, READING, DESIGN, STUDY, METHOD)
def wizard(
    file: MaybeFile = None,
    data: Data = None,
    jobs: Jobs = CORES,
    scheduler: Scheduler = None,
    *,
    options: dict[str, Any],
) -> None:
    """Step through a few plain questions (the default). Without FILE, pick one or try an example."""
    if file and not file.exists():
        raise AdvisorError(f"There is no file {file}. Check the name, or run `advisor` alone to pick one.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if file:
            _open(file, options, data)
        raise AdvisorError("The wizard needs a terminal. In a script, use `advisor run FILE --out DIR`.")
    from advisor.wizard.app import Wizard

    application = Wizard(file, options, data, jobs, scheduler)
    if farewell := application.run():
        from advisor.cli.output import tell

        tell(farewell)
    raise typer.Exit(application.return_code or 0)


@app.command()
@sharing(RULES, READING, DESIGN)
def profile(file: File, json: Json = False, yes: Yes = False, *, options: dict[str, Any]) -> None:
    """Show what is missing, and what predicts it."""
    from advisor.cli.output import show
    from advisor.reports.sections.missingness import doubts, overview

    study = _open(file, options, yes=yes)
    found = study.data.profile_as_recorded(study.book)
    if json:
        _print_json(found.to_dict())
    else:
        show([*overview(found), *doubts(found)])


@app.command()
@sharing(RULES, READING, DESIGN, STUDY, PLANNED)
def recommend(
    file: MaybeFile = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT", help="Write it as .html, .md, .docx or .json.")] = None,
    data: Data = None,
    json: Json = False,
    yes: Yes = False,
    force: Force = False,
    *,
    options: dict[str, Any],
) -> None:
    """Give the advice and its reasons, for a table or for a study that you describe."""
    from advisor.cli.output import show, tell
    from advisor.reports.export import write_report
    from advisor.reports.sections.advice import overview

    study = _open(file, options, data, yes)
    if report:
        tell(f"Wrote {write_report(study, None, report, force)}")
    if json:
        _print_json(study.advice_as_dict())
    else:
        show(overview(study))


@app.command()
@sharing(RULES, READING, DESIGN, STUDY, METHOD, TRIAL)
def run(
    file: File,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the report, plan, estimates and data.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a .html, .md, .docx or .json.")] = None,
    data_format: Annotated[str, typer.Option("--format", help="For the data: csv, xlsx, sav, dta or parquet.")] = "csv",
    compare: Annotated[
        bool, typer.Option("--compare", help="Also try the methods on this table, and rank them.")
    ] = False,
    jobs: Jobs = CORES,
    scheduler: Scheduler = None,
    data: Data = None,
    json: Json = False,
    yes: Yes = False,
    force: Force = False,
    *,
    options: dict[str, Any],
) -> None:
    """Advise, impute, analyse and report. FILE may be a plan.yaml, which replays exactly."""
    from advisor.evidence.trial import budget
    from advisor.numerics.parallel import Workers
    from advisor.reports.sections.outcome import overview
    from advisor.study import results

    asked = _trial(options)
    study = _open(file, options, data, yes)
    workers = Workers(jobs, scheduler)
    rank = partial(budget.compare, study, workers=workers, **asked) if compare or asked else None
    _deliver(study, partial(results.run, study, workers=workers), overview, out, report, json, force, data_format, rank)


def _deliver(
    study: "Study",
    work: "Callable[[Monitor], Results]",
    overview: "Callable[[Results], list[Block]]",
    out: Path | None,
    report: Path | None,
    json: bool,
    force: bool,
    data_format: str = "csv",
    rank: "Callable[[Monitor], Ranking] | None" = None,
) -> None:
    from advisor.cli.output import monitored, show, tell
    from advisor.reports import export
    from advisor.reports.sections import ranking as trial

    if out:
        export.claim_folder(study, out, force, data_format)
    if report:
        export.claim_report(study, report, force)
    with monitored() as monitor:
        outcome = work(monitor)
        ranking = rank(monitor) if rank else None
        monitor.begin("Writing", 1)
        written = export.write_folder(outcome, out, force, data_format, (), ranking) if out else export.Written([], [])
        if report and report.resolve() not in [path.resolve() for path in written.paths]:
            written.paths.append(export.write_report(study, outcome, report, force, ranking))
    if json:
        _print_json(outcome.to_dict() | ({"comparison": ranking.to_dict()} if ranking else {}))
    else:
        show([*overview(outcome), *(trial.titled(ranking) if ranking else [])])
    for note in written.notes:
        tell(note)
    tell(
        f"Wrote {', '.join(map(str, written.paths))}" if written.paths else "Nothing was saved. Add --out DIR to save."
    )


def _trial(options: dict[str, Any]) -> dict[str, Any]:
    return {flag.name: options.pop(flag.name) for flag in TRIAL[1] if flag.name in options}


@app.command()
@sharing(TRIAL, RULES, READING, DESIGN, STUDY, METHOD)
def compare(
    file: File,
    report: Annotated[Path | None, typer.Option(metavar="OUT", help="Write it as .html, .md, .docx or .json.")] = None,
    jobs: Jobs = CORES,
    scheduler: Scheduler = None,
    data: Data = None,
    json: Json = False,
    yes: Yes = False,
    force: Force = False,
    *,
    options: dict[str, Any],
) -> None:
    """Try the candidate methods on this table's own values, and rank them."""
    from advisor.cli.output import monitored, show, tell
    from advisor.evidence.trial import budget
    from advisor.numerics.parallel import Workers
    from advisor.reports import export
    from advisor.reports.sections.ranking import overview, replay_options

    asked = _trial(options)
    study = _open(file, options, data, yes)
    if report:
        export.claim_report(study, report, force)
    with monitored() as monitor:
        ranking = budget.compare(study, monitor, Workers(jobs, scheduler), **asked)
    if json:
        _print_json(ranking.to_dict())
    else:
        show(overview(ranking))
    if report:
        tell(f"Wrote {export.write_report(study, None, report, force, ranking)}")
    if ranking.places and "rounds" not in asked:
        tell(f"To get exactly these figures again, use {replay_options(ranking)} in place of a time limit.")


@app.command()
@sharing(RULES, READING, DESIGN, ANALYSIS)
def pool(
    file: File,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the report, plan and estimates.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a .html, .md, .docx or .json.")] = None,
    data: Data = None,
    json: Json = False,
    yes: Yes = False,
    force: Force = False,
    *,
    options: dict[str, Any],
) -> None:
    """Analyse and pool the imputed copies that R, SPSS, SAS or Stata stacked in one file."""
    from advisor.reports.pooled import overview
    from advisor.study.pooling import pool_file

    study = _open(file, options, data, yes)
    _deliver(study, partial(pool_file, study), overview, out, report, json, force)


@app.command()
def rules(
    rule: Annotated[str | None, typer.Argument(metavar="[ID]", help="A rule's id, or `check`.")] = None,
    search: Search = "",
    data_type: DataType = None,
    mechanism: Annotated[str | None, typer.Option(metavar="NAME", help="Only those for mcar, mar or mnar.")] = None,
    end_use: Annotated[str | None, typer.Option(metavar="USE", help="Only those for this end use.")] = None,
    extent: Annotated[float | None, typer.Option(metavar="PERCENT", help="Only those for this share missing.")] = None,
    size: Annotated[str | None, typer.Option("--size", metavar="SIZE", help="Only those for small or large.")] = None,
    method: Annotated[str | None, typer.Option(metavar="ID", help="Only those that lead to this method.")] = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Read the rules. `advisor rules check` proves that they answer every case once."""
    from advisor.cli import reference

    if rule == "check":
        raise typer.Exit(0 if reference.check_rules(rules, json) else NEEDS_ATTENTION)
    facts = {"data_type": data_type, "mechanism": mechanism, "end_use": end_use, "extent": extent, "size": size}
    reference.show_rules(rules, rule, search, {k: v for k, v in facts.items() if v is not None}, method, json)


@app.command()
def methods(
    method: Annotated[str | None, typer.Argument(metavar="[ID]", help="A method's id.")] = None,
    search: Search = "",
    data_type: DataType = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Read the method cards."""
    from advisor.cli import reference

    reference.show_methods(rules, method, search, data_type, json)
