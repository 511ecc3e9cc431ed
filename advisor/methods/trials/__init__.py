"""Methods for matched case-control studies and randomised trials."""

from advisor.methods.task import Method
from advisor.methods.trials import case_control, compliance

METHODS: dict[str, Method] = {
    "case-control-mi": case_control.run,
    "compliance-mi": compliance.run,
}
