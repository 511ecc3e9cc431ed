"""Full-information maximum likelihood for a linear regression (Scheffer 3.5.2).

EM fits one normal model to the covariates, the outcome and the auxiliary columns. The regression is a function of that
model's parameters, and its errors follow from their observed information by the delta method.
"""

import numpy as np

from advisor.methods.chained.compatible import refuse_incompatible
from advisor.methods.chained.selection import Selector
from advisor.methods.chained.usable import Usable
from advisor.methods.encoding import Encoded
from advisor.methods.joint_normal import informative, with_holes_open
from advisor.methods.task import ColumnModel, Direct, Task
from advisor.models.analysis import FitError, require_finite
from advisor.models.estimable import analysed_rows
from advisor.models.estimates import Estimates
from advisor.models.formula import Formula
from advisor.models.regression import Regression
from advisor.numerics.arrays import Floats, location_and_scale
from advisor.numerics.em import NormalFit, fit_normal
from advisor.numerics.information import delta_errors, observed_information, regression_from
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event

MOST_VARIABLES = 50  # the information matrix grows with the fourth power of their number


def run(task: Task) -> Direct:
    formula = _supported_formula(task)
    terms, model = _model_columns(task, formula)
    auxiliaries, names, events = _auxiliaries(task, formula, MOST_VARIABLES - model.shape[1])
    rows = analysed_rows(task.table, formula)
    center, scale = location_and_scale(model[rows])
    values = np.column_stack([np.ones(rows.sum()), (model[rows] - center) / scale, auxiliaries[rows]])
    kept = informative(values)
    if redundant := [term for j, term in enumerate([*terms[1:], formula.response.name], 1) if j not in kept]:
        raise FitError(f"The model's other terms determine {listing(redundant)}. Remove one of the terms involved.")
    values, predictors = values[:, kept], len(terms) - 1
    fewest = int((~np.isnan(model[rows])).sum(axis=0).min())
    if fewest <= len(terms) + 1:
        raise FitError(f"The model has {counted(len(terms), 'coefficient')}, and a column with {fewest} values.")
    fit = _fit(task, values)
    origin = np.pad(-center / scale, (0, values.shape[1] - len(center)))
    estimate, derivatives = regression_from(fit, predictors, origin)
    errors = delta_errors(observed_information(values, fit, task.monitor.check), derivatives, len(values))
    if not np.isfinite(errors).all():
        raise FitError("The data do not determine this model: some of its columns are never recorded together.")
    units, ones = scale[-1] / np.concatenate([[1.0], scale[:-1]]), np.ones(len(terms))
    # Likelihood theory gives z tests, which are too bold in small samples. The sparsest column sets the t instead.
    df = (fewest - len(terms)) * ones
    estimates = Estimates(tuple(terms), estimate * units, errors * units, df, df, len(values) * ones, ones < 0)
    used = (*formula.columns, *names)
    models = tuple(
        ColumnModel(name, "multivariate normal likelihood; not filled", tuple(n for n in used if n != name))
        for name in formula.columns
        if len(task.table[name].missing_rows)
    )
    return Direct(estimates, models=models, events=events)


def _supported_formula(task: Task) -> Formula:
    if task.iterations or task.column_models:
        raise AdvisorError("fiml imputes nothing, so it takes neither iterations nor column models.")
    formula, analysis = task.formula, task.analysis
    if not (formula and isinstance(analysis, Regression) and analysis.family == "linear" and formula.intercept):
        raise AdvisorError("fiml needs a linear regression model with an intercept. The method mice serves others.")
    refuse_incompatible(task)
    incomplete = {name for name in formula.columns if len(task.table[name].missing_rows)}
    if labelled := [t[0].name for t in formula.terms if t[0].levels and t[0].expression.columns[0] in incomplete]:
        raise AdvisorError(f"fiml treats what is missing as normal, which {listing(labelled)} is not. Use mice.")
    if len(formula.outcomes) > 1 and incomplete & set(formula.outcomes):
        raise AdvisorError(
            f"fiml cannot use the recorded parts of {formula.response.name} where one is missing. Use mice."
        )
    return formula


def _model_columns(task: Task, formula: Formula) -> tuple[list[str], Floats]:
    """The terms' names, and the covariates and then the outcome, with NaN in the holes."""
    values = {name: task.table[name].values for name in formula.columns}
    terms, design = formula.design(values)
    if len(terms) > MOST_VARIABLES:
        raise AdvisorError(f"The model has {len(terms)} coefficients, and fiml takes {MOST_VARIABLES}. Use mice.")
    model = np.column_stack([design[:, 1:], formula.response.expression.evaluate(values)])
    recorded = np.all([task.table[name].known for name in formula.outcomes], axis=0)
    curved = [name for term in formula.nonlinear_terms for name, _ in formula.expand(term, values)]
    for j, name in enumerate([*terms[1:], formula.response.name]):
        due = analysed_rows(task.table, formula) & (recorded if j == len(terms) - 1 else name in curved)
        require_finite([(name, model[due, j])])
    return terms, model


def _auxiliaries(task: Task, formula: Formula, room: int) -> tuple[Floats, list[str], tuple[Event, ...]]:
    """The other columns that mice would predict from, as far as there is room. They may be what explains the holes."""
    if task.options["auxiliaries"] == "none":
        return np.empty((len(task.table), 0)), [], ()
    columns = Usable(task).columns
    encoded = Encoded(columns, formula)
    selector = Selector(task, encoded)
    lists = [selector.predictors(c)[0] for c in columns if c.name in formula.columns and len(c.missing_rows)]
    ranked = sorted({name: None for names in lists for name in names}, key=lambda name: _best_place(name, lists))
    names, left_out = [], []
    indices: list[int] = []
    for name in (name for name in ranked if name not in formula.columns and name not in encoded.terms):
        if len(indices) + len(own := encoded.blocks[name].indices) <= room:
            names.append(name)
            indices += own.tolist()
        else:
            left_out.append(name)
    message = f"{listing(left_out)}: left out, since fiml takes at most {MOST_VARIABLES} variables."
    return with_holes_open(encoded.matrix, encoded, columns)[:, indices], names, (Event(message),) * bool(left_out)


def _best_place(name: str, lists: list[list[str]]) -> int:
    return min(names.index(name) for names in lists if name in names)


def _fit(task: Task, values: Floats) -> NormalFit:
    advice = "Leave out columns that others determine or that are mostly empty, or use the method mice."
    try:
        fit = fit_normal(values, check=task.monitor.check)
    except np.linalg.LinAlgError:
        raise FitError(f"The likelihood has no maximum, because the covariance matrix is singular. {advice}") from None
    if not fit.converged:
        raise FitError(f"EM had not found the maximum likelihood after {fit.iterations:,} steps. {advice}")
    return fit
