"""Predictive mean matching, done once (Little 1988; Scheffer 5.6.2)."""

from advisor.methods.chained.column_models import Matching
from advisor.methods.chained.sampler import Sampler
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return Sampler(task, lambda column, block: Matching, proper=False).run_once()[1]
