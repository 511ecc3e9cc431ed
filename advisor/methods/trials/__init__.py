"""Methods for matched case-control studies and randomised trials."""

from advisor.methods.task import Method
from advisor.methods.trials import case_control, compliance, dropout_model, reference_based

METHODS: dict[str, Method] = {
    "case-control-mi": case_control.run,
    "compliance-mi": compliance.run,
    "dropout-model": dropout_model.run,
    "reference-based": reference_based.run,
}
