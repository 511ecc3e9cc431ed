"""Each hole gets its column's mean (Scheffer 5.3.1)."""

from advisor.methods.columnwise import fill_each, fillable, holds_numbers
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return fill_each(*fillable(task, holds_numbers, "numbers"), "mean", lambda _, observed: observed.mean())
