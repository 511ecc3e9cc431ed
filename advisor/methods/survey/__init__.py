"""What a survey design adds to the methods: weights for nonresponse, and the design in the imputation model."""

from advisor.methods.survey import weighting
from advisor.methods.task import Method

METHODS: dict[str, Method] = {"weighting": weighting.run}
