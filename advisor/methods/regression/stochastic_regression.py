"""A regression's prediction plus a random residual, or for categories a draw from its probabilities (Scheffer 5.6.3).

When predictors have holes too, the columns are filled in turn until the regressions settle.
"""

from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return Sampler(task, by_kind(task, Normal), proper=False).run_once()[1]
