"""A mixed model fitted to the rows that clusters have. It is sound when only the outcome has holes."""

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.task import Direct, Task
from advisor.models.clustered import Mixed
from advisor.specs.errors import AdvisorError, counted
from advisor.specs.running import Event


def run(task: Task) -> Direct:
    analysis, table, say = task.analysis, task.table, built_in().say
    if not isinstance(analysis, Mixed):
        raise AdvisorError(say("mixed-model-needs-mixed"))
    formula = analysis.regression.formula
    with_outcome = np.all([table[name].known for name in formula.outcomes], axis=0)
    lost = np.count_nonzero(with_outcome & np.any([table[name].holes for name in formula.covariates], axis=0))
    events = [Event(say("mixed-model-loses-rows", count=counted(int(lost), "row")), serious=True)] * bool(lost)
    return Direct(analysis.fit(table, {}), events=tuple(events))
