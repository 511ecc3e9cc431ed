"""Each missing category comes from a binary or multinomial logistic regression (Scheffer 5.6.3 and 5.6.4)."""

from advisor.methods.regression.categories import fill_categories, logit_chances
from advisor.methods.task import Single, Task
from advisor.numerics.categorical import Multinomial


def run(task: Task) -> Single:
    return fill_categories(task, ("binary", "nominal", "ordinal"), "logistic regression", logit_chances(Multinomial))
