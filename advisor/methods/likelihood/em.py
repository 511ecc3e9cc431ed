"""Each hole gets its expected value, or a draw, under the normal model that EM fits to the table (Scheffer 5.8.1)."""

from dataclasses import replace

from advisor.methods.bias_checks import curvature
from advisor.methods.columnwise import held_prediction
from advisor.methods.joint_normal import JointNormal
from advisor.methods.task import Single, Task
from advisor.specs.errors import listing
from advisor.specs.running import Event


def run(task: Task) -> Single:
    model = JointNormal(task)
    model.events += curvature(task, model.targets)
    if task.options["noise"] == "no":
        result = model.single("conditional expectation from EM")
        held = {name: held_prediction(task.table[name], fill) for name, fill in result.fills.items()}
        fills = {name: fill for name, (fill, _) in held.items()}
        return replace(result, fills=fills).noting(event for _, events in held.values() for event in events)
    bounded = [column.name for column in model.targets if column.kind != "continuous"]
    message = (
        f"Normal draws for {listing(bounded)} are held within the possible range, which shifts their mean and spread. "
        "The method stochastic-regression draws only values that can occur."
    )
    return model.single("conditional draw from EM", task.rng()).noting([Event(message, serious=True)] * bool(bounded))
