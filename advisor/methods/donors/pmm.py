"""Predictive mean matching, done once (Little 1988; Scheffer 5.6.2)."""

from advisor.methods.last_pass import Draft
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return Draft(task, final=True).result
