"""Where a table comes from, and what the user has said about its columns."""

from typing import Literal, Self

from pydantic import ConfigDict

from advisor.specs.record import Record

Kind = Literal["continuous", "count", "binary", "ordinal", "nominal", "date", "identifier", "text"]
# "use" columns are modelled and filled; "carry" columns pass through untouched; the rest describe the design.
Role = Literal["use", "carry", "id", "time", "cluster", "weight", "strata", "psu"]
SURVEY_ROLES: tuple[Role, ...] = ("weight", "strata", "psu")
DESIGN_ROLES: tuple[Role, ...] = ("id", "time", "cluster", *SURVEY_ROLES)


class Source(Record):
    """A file, a built-in example, or (with neither) a DataFrame."""

    path: str | None = None
    example: str | None = None
    sha256: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    @property
    def is_frame(self) -> bool:
        return not (self.path or self.example)


class ColumnSetup(Record):
    """Corrections to one column. What is left unset is inferred from the data."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    kind: Kind | None = None
    role: Role | None = None
    levels: tuple[str, ...] | None = None
    missing_codes: tuple[str, ...] = ()
    not_applicable_codes: tuple[str, ...] = ()
    derive: str | None = None  # its formula: "wgt / (hgt/100)**2"
    applies_if: str | None = None  # where it was asked: "smoker == 'yes'"
    deduce: str | None = None  # what is known without asking: "'no' if age < 16"
    bounds: str | None = None  # the least and greatest possible values: "0:100", "0:"


class Setup(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    only: tuple[str, ...] | None = None
    missing_codes: tuple[str, ...] = ()
    columns: dict[str, ColumnSetup] = {}
    scales: dict[str, str] = {}  # the name of a score, and its items, reversed ones with a minus: "-A1, A2, A3"
    visits: dict[str, str] = {}  # the name of a measure, and its column for each visit: "bdi_2m, bdi_4m"
    arm: str | None = None  # the column that says to which group of a trial each person was assigned
    control: str | None = None  # its value for the control group
    received: str | None = None  # the column that says which treatment they took
    decisions: dict[str, str] = {}  # the id of a doubt, and the option taken

    def of(self, name: str) -> ColumnSetup:
        return self.columns.get(name, ColumnSetup())

    def with_column(self, name: str, **changes: object) -> Self:
        return self.but(columns=self.columns | {name: self.of(name).but(**changes)})

    def with_role(self, name: str, role: Role) -> Self:
        """A design role belongs to one column, so giving it to this one takes it from any other."""
        setup = self
        for other, column in self.columns.items():
            if column.role == role and role in DESIGN_ROLES:
                setup = setup.with_column(other, role=None)
        return setup.with_column(name, role=role)

    def over(self, other: Self) -> Self:
        """Both together. Where they disagree, this one wins."""
        merged = {
            name: old | own if isinstance(old := getattr(other, name), dict) else own or old for name, own in self
        }
        return self.but(**merged | {"missing_codes": tuple(dict.fromkeys(self.missing_codes + other.missing_codes))})
