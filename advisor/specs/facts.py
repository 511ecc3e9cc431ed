"""What the rules decide on. Each fact is described, with its bands and labels, in rules/facts.yaml."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from advisor.specs.record import Record


def _word(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    # Scheffer writes NMAR where the later literature writes MNAR.
    return {"nmar": "mnar"}.get(value.lower(), value.lower()) if isinstance(value, str) else value


Word = BeforeValidator(_word)
DataType = Annotated[
    Literal[
        "continuous", "ordinal", "nominal", "mixed", "time-series", "repeated-measures", "clustered", "case-control"
    ],
    Word,
]
Mechanism = Annotated[Literal["mcar", "mar", "mnar"], Word]
EndUse = Annotated[Literal["totals", "analysis", "release", "prediction"], Word]
Size = Annotated[Literal["small", "large"], Word]
YesNo = Annotated[Literal["yes", "no"], Word]
Maybe = Annotated[Literal["yes", "no", "unknown"], Word]
TrialKind = Annotated[Literal["yes", "non-compliance", "no", "unknown"], Word]
Percent = Annotated[float, Field(ge=0, le=100)]


class Facts(Record):
    data_type: DataType
    mechanism: Mechanism
    extent: Percent
    end_use: EndUse
    size: Size
    vital: Maybe
    mechanism_doubted: YesNo
    mcar_contradicted: Maybe
    rows_lost: Percent | Literal["unknown"]
    has_model: YesNo
    depends_on_outcome: Maybe
    outcome_contradicted: YesNo
    monotone: Maybe
    holes_in: Literal["outcome", "covariates", "both", "unknown"]
    auxiliaries: Maybe
    nonlinear: Maybe
    labels: Maybe
    only_measurements: Maybe = "unknown"
    known_values: Maybe
    one_file: Maybe
    trial: TrialKind
    survey: YesNo
    nonrespondents: Literal["none", "only", "also"] = "none"
    survival: YesNo
    repeated_outcome: Literal["measurement", "arms-differ", "categories", "other"] = "measurement"
