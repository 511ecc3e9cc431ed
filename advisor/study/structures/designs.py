"""What a matched study or a trial shows beside its main estimates."""

from dataclasses import asdict, dataclass
from typing import Any

from advisor.inference.pooling import fit_copies, pool
from advisor.methods.task import Multiple, Reduced
from advisor.methods.trials.dropout_model import DropoutFit
from advisor.models.analysis import Analysis, FitError
from advisor.models.compliance import Compliance, SideBySide
from advisor.models.estimates import Estimates
from advisor.models.matched import ConditionalLogistic, SetCounts
from advisor.specs.running import Monitor
from advisor.study.imputing import Imputed


@dataclass(frozen=True)
class Design:
    sets: dict[str, SetCounts] | None = None  # as analysed, and in the complete cases
    sides: SideBySide | None = None
    by_treatment: Estimates | None = None
    dropout: DropoutFit | None = None

    def to_dict(self) -> dict[str, Any]:
        if fit := self.dropout:
            ratio = dict(zip(("odds_ratio", "ci_low", "ci_high"), fit.odds_ratio, strict=True))
            held = [asdict(h) | {"estimate": dict(zip(fit.estimates.terms, h.estimate, strict=True))} for h in fit.held]
            return {"dropout": ratio | {"per": fit.unit, "held": held}}
        if self.sets:
            return {"matched_sets": {name: asdict(counts) for name, counts in self.sets.items()}}
        return {"by_treatment": self.by_treatment.to_records()} if self.by_treatment else {}


def design_of(imputed: Imputed, analysis: Analysis) -> Design:
    study, imputation = imputed.study, imputed.imputation
    if isinstance(imputation, DropoutFit):
        return Design(dropout=imputation)
    if not isinstance(imputation, Multiple | Reduced) or study.design_based:
        return Design()
    table, model = study.data.table, study.measured.asked.model
    if isinstance(analysis, ConditionalLogistic):
        analysed = analysis.counts(table, imputed.fills())
        return Design(sets={"analysed": analysed, "complete_cases": analysis.counts(study.data.observed, {})})
    family = getattr(analysis, "family", None)
    if not study.measured.non_compliance or family not in ("linear", "logistic", "poisson"):
        return Design()
    sides = SideBySide(analysis if isinstance(analysis, Compliance) else Compliance.of(table, model, family))
    try:
        if isinstance(imputation, Reduced):
            return Design(None, sides, sides.fit(imputed.table, {}))
        return Design(None, sides, pool(fit_copies(sides, imputed.table, imputation, Monitor())))
    except FitError:
        return Design()
