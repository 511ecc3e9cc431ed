"""The records in rules/evidence/: the scenarios, and how each method did in them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from advisor.advice.rulebook import EVIDENCE
from advisor.specs.record import Record, read_yaml, require_format

FORMAT = 1
NOMINAL_COVERAGE = 95.0


class Holes(Record):
    column: str
    percent: float
    by: dict[str, float] = {}
    also: tuple[str, ...] = ()  # blank in the same rows


class Scenario(Record):
    id: str
    population: str
    rows: int
    holes: tuple[Holes, ...]
    shift: dict[str, float] = {}
    ask: dict[str, Any]  # what the user says, as options of advisor.impute
    truth: dict[str, float]  # by term
    exceptions: dict[str, str] = {}  # by method: what the advice says of a first choice that misses the goal here


class Goal(Record):
    bias: float
    coverage: float


class Effort(Record):
    runs: int
    imputations: int
    resamples: int


class Design(Record):
    format: int
    goal: Goal
    first_choice: Effort
    others: Effort
    unscored: dict[str, str]
    scenarios: tuple[Scenario, ...]


class Score(Record):
    """Of a scenario's terms, each figure is that of the worst."""

    runs: int
    bias: float  # in standard deviations of the estimate
    coverage: float | None = None  # per cent. A run that failed counts as a miss.
    width: float | None = None  # of the interval, as a multiple of that from the full data
    failed: int = 0


class Outcome(Record):
    facts: dict[str, Any]  # those that are not at their defaults
    first: str
    full: Score
    methods: dict[str, Score]


class Stored(Record):
    format: int
    outcomes: dict[str, Outcome]


def meets(goal: Goal, score: Score, full: Score) -> bool:
    least = min(NOMINAL_COVERAGE, full.coverage or NOMINAL_COVERAGE) - goal.coverage
    return abs(score.bias) < goal.bias and (score.coverage is None or score.coverage >= least - 1e-9)


@cache
def design(folder: Path = EVIDENCE) -> Design:
    return Design.parse(_read(folder / "scenarios.yaml"), "The scenarios")


@cache
def outcomes(folder: Path = EVIDENCE) -> Mapping[str, Outcome]:
    return Stored.parse(_read(folder / "results.yaml"), "The simulations' results").outcomes


def _read(path: Path) -> dict[str, Any]:
    data = read_yaml(path)
    require_format(data, FORMAT, path)
    return data
