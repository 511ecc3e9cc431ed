"""Each hole gets its expected value, or a draw, under the normal model that EM fits to the table (Scheffer 5.8.1)."""

from advisor.methods.joint_normal import JointNormal
from advisor.methods.task import Single, Task
from advisor.specs.errors import listing
from advisor.specs.running import Event


def run(task: Task) -> Single:
    model = JointNormal(task)
    if task.options["noise"] == "no":
        return model.single("conditional expectation from EM")
    bounded = [column.name for column in model.targets if column.kind != "continuous"]
    message = (
        f"Normal draws for {listing(bounded)} are held within the possible range, which shifts their mean and spread. "
        "The method stochastic-regression draws only values that can occur."
    )
    return model.single("conditional draw from EM", task.rng()).noting([Event(message, serious=True)] * bool(bounded))
