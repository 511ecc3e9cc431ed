"""Each missing category comes from a linear discriminant analysis (Scheffer 5.3.4).

As the source asks, one-way analyses of variance first check that some number differs between the categories.
"""

import warnings

import numpy as np

from advisor.methods.last_pass import Sample
from advisor.methods.regression.categories import fill_categories
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event


def run(task: Task) -> Single:
    return fill_categories(task, ("binary", "nominal", "ordinal"), "linear discriminant analysis", _posterior)


def _posterior(sample: Sample, codes: Rows) -> tuple[Floats, tuple[Event, ...]]:
    from scipy.stats import f_oneway
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    table, name, x = sample.task.table, sample.column.name, sample.x[: sample.donors]
    numbers = [owner in table and not table[owner].categorical for owner in sample.owners]
    if not any(numbers) or sample.donors <= codes.max() + 1:
        raise AdvisorError(
            f"Discriminant analysis needs a numeric column, and several rows in each category, to tell the categories "
            f"of {name} apart. The method logistic needs neither."
        )
    p_values = f_oneway(*(x[codes == code][:, numbers] for code in range(codes.max() + 1))).pvalue
    events: tuple[Event, ...] = ()
    if not (p_values < sample.task.settings.significance).any():
        message = f"No numeric column differs clearly between the categories of {name}, so they are hard to tell apart."
        events = (Event(message, serious=True),)
    # A category seen once adds nothing to the pooled covariance, which is as it should be.
    warnings.filterwarnings("ignore", "Only one sample available", module=r"sklearn\.covariance")
    # A trace of shrinkage keeps a predictor that never varies within a category, which is the best kind, in the model.
    analysis = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=1e-6).fit(x[:, 1:], codes)
    return np.asarray(analysis.predict_proba(sample.x[sample.donors :, 1:]).T), events
