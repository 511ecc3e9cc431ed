"""What users save: an interview (everything they have said) and a plan (an interview with its method settled)."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import Field, field_validator

from advisor.specs.errors import AdvisorError
from advisor.specs.facts import DataType, EndUse, Maybe, Percent, Size, TrialKind, Word, YesNo
from advisor.specs.files import write_whole
from advisor.specs.record import Record, read_yaml, require_format
from advisor.specs.setup import Setup, Source

FORMAT = 1
DEFAULT_SEED = 2000

Cause = Annotated[Literal["mcar", "mar", "mnar", "unknown"], Word]
Family = Literal["linear", "logistic", "ordinal", "multinomial", "poisson", "cox"]
OptionValue = bool | int | float | str | tuple[str, ...]
SECOND_TABLE = "table"  # the one method option that names a file


class Answers(Record):
    """The user's account of the study. None means not answered: the rules' default is used and reported as assumed."""

    end_use: EndUse | None = None
    model: str | None = None  # "" says that there is no model
    family: Family | None = None
    analysis: str | None = None  # what to estimate, where the model, family and structure do not already say
    of: tuple[str, ...] = ()  # the columns of an analysis that has no model
    by: str | None = None  # the column whose groups get an estimate each
    tests: tuple[tuple[str, ...], ...] = ()  # sets of terms to test together
    test_method: Literal["D1", "D2", "D3"] | None = None
    contrasts: tuple[str, ...] = ()  # weighted sums of terms: "a - b"
    mechanism: Cause | None = None
    causes: dict[str, Cause] = {}  # by column; wins over `mechanism`
    shifts: dict[str, float | None] = {}  # own units, or an odds ratio for categories; None is "I don't know"
    effect: str | None = None  # the term whose tipping point is sought
    tipping: Annotated[tuple[str, ...], Field(max_length=2)] = ()  # what to shift for it, written as shifts are
    vital: Maybe | None = None
    vital_columns: dict[str, Maybe] = {}  # by column; wins over `vital`
    depends_on_outcome: Maybe | None = None
    known_values: Maybe | None = None
    one_file: Maybe | None = None
    # Measured when there is a table, though its data type can be corrected.
    data_type: DataType | None = None
    has_model: YesNo | None = None
    extent: Percent | None = None
    rows_lost: Percent | Literal["unknown"] | None = None
    size: Size | None = None
    trial: TrialKind | None = None


# The answers that say what to estimate. They belong together, so a new analysis starts from none of them.
NO_ANALYSIS: dict[str, object] = dict.fromkeys(["model", "family", "analysis", "by", "test_method"]) | dict.fromkeys(
    ["of", "tests", "contrasts"], ()
)


class Choices(Record):
    """How to run. What is left unset follows the rules."""

    method: str | None = None
    options: dict[str, OptionValue] = {}
    column_models: dict[str, str] = {}
    m: Annotated[int, Field(ge=2, le=1000)] | None = None
    iterations: Annotated[int, Field(ge=1, le=1000)] | None = None
    seed: Annotated[int, Field(ge=0)] = DEFAULT_SEED
    flowchart_only: bool = False

    @field_validator("options", mode="before")
    @classmethod
    def _paths_as_text(cls, options: object) -> object:
        if not isinstance(options, dict) or SECOND_TABLE not in options:
            return options
        if not isinstance(options[SECOND_TABLE], str | os.PathLike):
            raise ValueError(f"'{SECOND_TABLE}' takes the path of a file, so that the plan can be replayed")
        return options | {SECOND_TABLE: os.fspath(options[SECOND_TABLE])}

    @property
    def second_table(self) -> str:
        return str(self.options.get(SECOND_TABLE, ""))


class Interview(Record):
    source: Source | None = None
    setup: Setup = Setup()
    answers: Answers = Answers()
    choices: Choices = Choices()
    rules: str | None = None  # a folder of the team's own rules
    suggested: tuple[str, ...] = ()  # doubts settled by taking the suggestion unseen, as --yes does
    undecided: tuple[str, ...] = ()  # doubts that were still open when a plan was drawn up

    def answering(self, **changes: object) -> Self:
        return self.but(answers=self.answers.but(**changes))

    def choosing(self, **changes: object) -> Self:
        return self.but(choices=self.choices.but(**changes))

    def deciding(self, decisions: dict[str, str]) -> Self:
        return self.but(
            setup=self.setup.but(decisions=self.setup.decisions | decisions),
            suggested=tuple(doubt for doubt in self.suggested if doubt not in decisions),
        )

    def on_file(self, path: str | Path) -> Self:
        """These answers, applied to this file as it is now."""
        same = self.source and self.source.path and Path(self.source.path).resolve() == Path(path).resolve()
        return self.but(source=(self.source if same and self.source else Source()).but(path=str(path), sha256=None))

    def save(self, path: str | Path, force: bool = False) -> Path:
        path = Path(path)
        return write_whole(path, self.to_yaml(path.parent).encode(), force, self.inputs)

    @property
    def inputs(self) -> list[Path]:
        """The files that must never be written to."""
        paths = self.source and self.source.path, self.choices.second_table
        return [Path(path).expanduser() for path in paths if path]

    def to_yaml(self, folder: Path) -> str:
        """The text of a file to be kept in `folder`. Its paths are relative to that folder, so both can move."""
        body = self.with_paths(lambda path: _relative(path, folder)).model_dump(mode="json", exclude_defaults=True)
        body.setdefault("choices", {})["seed"] = self.choices.seed
        head = {"format": FORMAT, "kind": type(self).__name__.lower()}
        return yaml.safe_dump(head | body, sort_keys=False, allow_unicode=True)

    def with_paths(self, change: Callable[[str], str]) -> Self:
        source = self.source
        if source and source.path:
            source = source.but(path=change(source.path))
        options = self.choices.options
        if self.choices.second_table:
            options = options | {SECOND_TABLE: change(self.choices.second_table)}
        return self.but(source=source, rules=self.rules and change(self.rules)).choosing(options=options)


class Plan(Interview):
    """Replays to identical output: the method is fixed, whatever the rules would advise by then."""

    @property
    def method(self) -> str:
        assert self.choices.method is not None
        return self.choices.method

    def model_post_init(self, context: object) -> None:
        if self.choices.method is None:
            raise ValueError("a plan names its method under 'choices'")


def load(path: str | Path) -> Interview:
    """Open a saved plan or interview."""
    path = Path(path)
    data = read_yaml(path)
    kinds: dict[str, type[Interview]] = {"plan": Plan, "interview": Interview}
    kind = kinds.get(str(data.pop("kind", None)))
    if kind is None:
        raise AdvisorError(f"{path} is neither a plan nor a saved interview: it lacks the line 'kind: plan'.")
    require_format(data, FORMAT, path)
    del data["format"]
    return kind.parse(data, str(path)).with_paths(lambda kept: os.path.normpath(path.resolve().parent / kept))


def _relative(path: str, folder: Path) -> str:
    target, start = Path(path).expanduser().resolve(), folder.resolve()
    return Path(os.path.relpath(target, start) if target.anchor == start.anchor else target).as_posix()
