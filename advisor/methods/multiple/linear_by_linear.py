"""Data augmentation for rating scales under linear-by-linear association (Scheffer chapter 8).

    log p(y) = constant + sum_j a_j(y_j) + sum_{j<k} b_jk u_j(y_j) u_k(y_k)

with u the levels' scores. docs/linear-by-linear.md derives the sampler, which never builds the table.
"""

from advisor.methods.multiple.joint import location
from advisor.methods.task import Multiple, Task
from advisor.specs.errors import AdvisorError


def run(task: Task) -> Multiple:
    if not any(column.kind == "ordinal" for column in task.informative):
        raise AdvisorError(
            "Linear-by-linear association needs ordered categories, and no column was read as ordinal. "
            "The method mice fills every kind."
        )
    return location.impute(task, "linear-by-linear")
