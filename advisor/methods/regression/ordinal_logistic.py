"""Each missing ordered category comes from a proportional-odds regression (Scheffer 7.3.2)."""

from advisor.methods.regression.categories import fill_categories, logit_chances
from advisor.methods.task import Single, Task
from advisor.numerics.categorical import ProportionalOdds


def run(task: Task) -> Single:
    chances = logit_chances(ProportionalOdds)
    return fill_categories(task, ("ordinal", "binary"), "proportional-odds regression", chances)
