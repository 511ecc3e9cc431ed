"""Each hole gets its expected value under the normal model that EM fits to the whole table (Scheffer 5.8.1)."""

from advisor.methods.joint_normal import JointNormal
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return JointNormal(task).single("conditional expectation from EM")
