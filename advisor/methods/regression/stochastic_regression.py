"""A regression's prediction plus a random residual, or for categories a draw from its probabilities (Scheffer 5.6.3).

When predictors have holes too, the columns are filled in turn until the regressions settle.
"""

from dataclasses import replace

from advisor.methods.bias_checks import curvature
from advisor.methods.chained.sampler import by_kind
from advisor.methods.last_pass import Draft
from advisor.methods.regression.residuals import RESIDUALS
from advisor.methods.regression.transforms import transformed
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    task, transforms = transformed(task)
    draft = Draft(task, by_kind(task, RESIDUALS[task.options["residuals"]]), final=True)
    result = (draft if task.options["impossible"] == "keep" else draft.possible()).result
    fills = {name: transforms[name].draw(fill) if name in transforms else fill for name, fill in result.fills.items()}
    events = [*(transform.event for transform in transforms.values()), *curvature(task, task.incomplete)]
    return replace(result, fills=fills).noting(events)
