"""Fitting another model to data that were imputed for a first one."""

from dataclasses import replace

import numpy as np

from advisor.methods.task import Multiple, Single
from advisor.models.compliance import Compliance
from advisor.models.estimates import Estimates
from advisor.numerics.parallel import one_thread
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.plan import Interview
from advisor.specs.running import Event
from advisor.study.analyses import analysis_of
from advisor.study.imputing import Imputed, impute
from advisor.study.results import estimate, plan_events
from advisor.study.study import Study


def refit(imputed: Imputed, model: str, family: str | None) -> tuple[Estimates, list[Event]]:
    """The same fills are used if they are sound for this model. Otherwise the table is imputed again for it."""
    study = _study_of(imputed.study, model, family)
    analysis = analysis_of(study)
    relaid = study.interview.setup != imputed.study.interview.setup  # the model takes wide columns another way
    if gone := [name for name in analysis.columns if name not in imputed.table and not relaid]:
        raise AdvisorError(f"The model uses {listing(gone)}, which was deleted.")
    if not study.measured.targets and not isinstance(analysis, Compliance):
        return analysis.fit(imputed.study.table, {}), []
    notes = []
    if study.method == imputed.study.method and not relaid and _congenial(imputed, study):
        again = replace(imputed, study=study)
    else:
        again = impute(study, imputed.task.monitor, imputed.task.workers)
        if study.method != imputed.study.method:
            notes.append(f"The method {imputed.study.method} is not sound for this model, so {study.method} was run.")
        elif relaid or _fills_differ(imputed, again, analysis.columns):
            notes.append("The imputations were made without some terms of this model, so new ones were made for it.")
    with one_thread():
        estimates, events = estimate(again, analysis)
    return estimates, [*(Event(note, serious=True) for note in notes), *plan_events(again), *events]


def _study_of(first: Study, model: str, family: str | None) -> Study:
    """The method stays unless the rules chose it and would not for this model. One that the user chose always stays."""
    answers = first.interview.answers
    if model == answers.model:
        return first.revised(first.plan.answering(family=family or answers.family))
    study = first.revised(first.plan.answering(model=model, family=family, depends_on_outcome=None))
    if first.method == first.advice.method and study.measured.targets and study.advice.objection(study.method):
        return study.revised(
            Interview(**dict(study.interview)).choosing(method=None, options={})
        ).without_idle_choices()
    return study


def _fills_differ(first: Imputed, second: Imputed, names: tuple[str, ...]) -> bool:
    before, after = first.fills(), second.fills()
    return any(not np.array_equal(before.get(name, []), after.get(name, []), equal_nan=True) for name in names)


def _congenial(imputed: Imputed, study: Study) -> bool:
    formula = study.measured.formula
    assert formula is not None
    if formula.text == imputed.study.interview.answers.model:
        return True
    if not isinstance(imputed.imputation, Single | Multiple) or isinstance(imputed.task.analysis, Compliance):
        return False
    if isinstance(imputed.imputation, Single) and study.advice.facts.end_use == "prediction":
        return False  # the fills must be made without this model's outcome
    predictors = {model.column: {model.column, *model.predictors} for model in imputed.imputation.models}
    recoded = any(
        term[0].levels and not study.data.table[term[0].expression.columns[0]].coded for term in formula.terms
    )
    covered = all(predictors.get(name, set()) >= set(formula.columns) for name in study.measured.targets)
    return covered and not formula.nonlinear and not formula.slopes and not recoded
