"""Data augmentation for categories, alone (Schafer's CAT) or with numbers (MIX): Scheffer 3.7.2-3.7.4 and 5.8.3.

P step: the cells' probabilities, from their Dirichlet posterior or under a log-linear model, and the numbers' means and
covariance. I step: each row's missing categories given the rest of it, and then its missing numbers.

One sampler serves both methods. A table of categories can hold numbers that explain its holes, so CAT keeps them too.
"""

from advisor.methods.multiple.joint import location
from advisor.methods.task import Multiple, Task


def run(task: Task) -> Multiple:
    return location.impute(task, task.options["form"])
