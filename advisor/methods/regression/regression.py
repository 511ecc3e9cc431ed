"""Each hole gets the prediction of a linear regression on whatever else its row has (Buck 1960; Scheffer 5.6.1).

With complete predictors these are the least-squares predictions. When predictors have holes too, the regressions come
from the maximum-likelihood covariance matrix, because those from complete rows alone are biased under MAR.
"""

from advisor.methods.joint_normal import JointNormal
from advisor.methods.task import Single, Task


def run(task: Task) -> Single:
    return JointNormal(task).single("linear regression")
