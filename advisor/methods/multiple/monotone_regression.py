"""Sequential regression for a monotone pattern of holes (Scheffer 3.4.4; van Buuren 2018, algorithm 4.1).

The likelihood factors into the regression of each column on the more complete ones, so one pass draws from the joint
posterior and there is nothing to converge.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np

from advisor.methods.chained.column_models import Matching, Normal
from advisor.methods.chained.iterating import chains, gathered
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.methods.task import Multiple, Task
from advisor.specs.errors import AdvisorError, counted


def run(task: Task) -> Multiple:
    if task.iterations:
        raise AdvisorError("monotone-regression makes one pass, so it takes no number of iterations.")
    sampler = Sampler(task, by_kind(task, Normal if task.options["numbers"] == "normal" else Matching), proper=True)
    for earlier, later in combinations((equation.column for equation in sampler.equations), 2):
        if count := int(later.known[earlier.missing_rows].sum()):
            raise AdvisorError(
                f"The holes are not monotone: {earlier.name} is the more complete column, yet it is missing in "
                f"{counted(count, 'row')} where {later.name} is recorded. The method mice takes any pattern."
            )
    # The equations are in order of completeness, and each may use only those before it.
    for position, equation in enumerate(sampler.equations):
        unfilled = np.concatenate([other.block.indices for other in sampler.equations[position:]])
        kept = equation.predictors[~np.isin(equation.predictors, unfilled)]
        sampler.equations[position] = replace(equation, predictors=kept)
    draws = [replace(draw, traces={}) for draw in chains(sampler, 1)]
    return gathered(draws, None, *sampler.account(draws))
