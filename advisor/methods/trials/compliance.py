"""Multiple imputation of who is a complier (Imbens and Rubin 1997; Scheffer 5.8.6).

People are compliers, never-takers or always-takers. Controls who went untreated are a mixture of compliers and
never-takers, and the never-takers are seen alone in the other arm. Since assignment was random and does nothing to a
never-taker, that sample says what share of the mixture they are and what their outcomes and covariates add up to.
The same holds for always-takers with the arms exchanged.

Under Imbens and Rubin's normal model, the chance of being a never-taker is logistic in the outcome. Here its
parameters are drawn by matching those totals under Bayesian-bootstrap weights, and not from the normal likelihood,
which would mistake the tail of a skewed outcome for a class of its own.
"""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from advisor.methods.consistent.layer import constrained, run_consistently
from advisor.methods.consistent.terms import plain_factor, with_terms
from advisor.methods.multiple.plain import plain_mice
from advisor.methods.task import ColumnModel, Multiple, Task
from advisor.models.compliance import Compliance
from advisor.numerics.arrays import Floats, bootstrap_weights, location_and_scale
from advisor.numerics.linear import without_redundant
from advisor.numerics.mixing import Membership
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.tables.table import Fills, Table

_STREAM = 11
NEGLIGIBLE = 0.02  # a share of an arm


def run(task: Task) -> Multiple:
    analysis = task.analysis
    if not isinstance(analysis, Compliance):
        raise AdvisorError(
            "The effect among compliers needs a two-arm trial with one row per person, in which some did not take "
            "what they were assigned. Name its columns with --arm and --received, and give a model that has the arm "
            "as a plain term."
        )
    events = _assumptions(task, analysis)
    _refuse_unseen_groups(task, analysis)
    filled = _ordinary_holes(task, analysis)
    column = task.table[analysis.complier]
    task.monitor.begin("Drawing who is a complier", len(task.copies))

    def draw(index: int) -> Floats:
        drawn = _compliers(task.table, filled.copy(index), analysis, task.rng(_STREAM, task.copies[index]))
        task.monitor.step()
        return drawn[column.missing_rows]

    how = "logistic regression matched to the non-compliers of the other arm"
    return replace(
        filled,
        fills={**filled.fills, column.name: np.array(task.map(draw, range(filled.m)))},
        models=(*filled.models, ColumnModel(column.name, how, analysis.columns)),
    ).noting(events)


def _assumptions(task: Task, analysis: Compliance) -> list[Event]:
    """Stops if assignment moved too few people for their effect to be estimated."""
    assigned, taken = analysis.trial.assigned(task.table), analysis.trial.taken(task.table)
    arms = [taken[(assigned == arm) & ~np.isnan(taken)] for arm in (0, 1)]
    share, variance = arms[1].mean() - arms[0].mean(), sum(arm.var() / len(arm) for arm in arms)
    uptake = f"{arms[1].mean():.0%} of those assigned to {analysis.labels[1]} took it"
    uptake += f", and {arms[0].mean():.0%} of the others did"
    if share**2 < task.options["least_f"] * variance:
        raise AdvisorError(
            f"{uptake}. That difference is too uncertain (F = {share**2 / variance:.1f}) to give an effect among "
            "compliers. The method mice gives intention to treat."
        )
    events = [Event(f"{uptake}, so about {share:.0%} of the people are compliers.")]
    if covariates := analysis.model.formula.covariates[1:]:
        events.append(Event(f"Taken to have been fixed before randomisation: {', '.join(covariates)}."))
    return events


def _refuse_unseen_groups(task: Task, analysis: Compliance) -> None:
    """If those who refused were not followed up, imputing them from those who complied would assume the answer."""
    table, outcome = task.table, analysis.model.formula.response
    assigned, taken = analysis.trial.assigned(table), analysis.trial.taken(table)
    seen = np.all([table[name].known for name in outcome.expression.columns], axis=0)
    for arm, took in product((0, 1), repeat=2):
        group = (assigned == arm) & (taken == took)
        people, known = int(group.sum()), int((group & seen).sum())
        if known < task.settings.fewest_observed and people - known > NEGLIGIBLE * (assigned == arm).sum():
            raise AdvisorError(
                f"Of the {people:,} people assigned to {analysis.labels[arm]} who {'took' if took else 'did not take'} "
                f"the treatment, {known} had a value of {outcome.name}. The data cannot say how that group fared, and "
                "every comparison depends on it. The method reference-based imputes them as controls."
            )


def _ordinary_holes(task: Task, analysis: Compliance) -> Multiple:
    """Each arm is imputed on its own, from the treatment taken too, so every group of the two keeps its own mean."""
    table, formula = task.table.without([analysis.complier]), analysis.model.formula
    if not task.incomplete:
        return Multiple({}, len(task.copies))
    received = (plain_factor(table[str(analysis.trial.received)]),)
    inner = replace(task, table=table, formula=with_terms(formula, formula.response, [*formula.terms[1:], received]))
    impute = partial(_by_arm, analysis.trial.arm)
    result = run_consistently(impute, inner) if constrained(table) else impute(inner)
    assert isinstance(result, Multiple)
    return result


def _by_arm(arm: str, task: Task) -> Multiple:
    """Those who were not randomised are left as they are."""
    randomised = task.table[arm].known
    inner = replace(task, table=task.table.take(np.flatnonzero(randomised)))
    result = plain_mice(inner, by=(arm,)) if inner.incomplete else Multiple({}, len(task.copies))
    fills = {name: np.full((result.m, len(task.table[name].missing_rows)), np.nan) for name in result.fills}
    for name, fill in fills.items():
        fill[:, randomised[task.table[name].missing_rows]] = result.fills[name]
    return replace(result, fills=fills)


def _compliers(table: Table, fills: Fills, analysis: Compliance, rng: np.random.Generator) -> Floats:
    """1 or 0 for each row that can be analysed."""
    assigned, taken = analysis.trial.assigned(table), analysis.trial.taken(table, fills)
    values, used = analysis.model.complete_rows(table, fills)
    x = _traits(table, analysis, values)
    assigned, taken = assigned[used], taken[used]
    drawn, weights = np.where(np.isnan(taken), np.nan, assigned == taken), bootstrap_weights(len(x), rng)
    for arm in (0, 1):
        mixed, alone = ((assigned == group) & (taken == arm) for group in (arm, 1 - arm))
        if not alone.any():
            continue
        own, other = (weights[(assigned == group) & ~np.isnan(taken)].sum() for group in (arm, 1 - arm))
        fit = Membership(weights[alone] @ x[alone] * own / other)
        fit.fit(x[mixed], weights[mixed], tolerance=1e-6)
        drawn[mixed] = rng.random(mixed.sum()) >= fit.chances(x[mixed])
    compliers = np.full(len(table), np.nan)
    compliers[used] = drawn
    return compliers


def _traits(table: Table, analysis: Compliance, values: dict[str, Floats]) -> Floats:
    """What the analysis depends on: the outcome and the covariates, standardised, after a column of ones."""
    formula = analysis.model.formula
    y = formula.response.expression.evaluate(values)
    covariates = formula.design(values)[1][:, 2:]
    outcome = table[formula.outcomes[0]]
    by_level = outcome.categorical and formula.response.expression.plain
    x = np.hstack([y[:, None] == outcome.tally[0][1:] if by_level else y[:, None], covariates])
    if not np.isfinite(x).all():
        raise AdvisorError("The model cannot be computed in every row, as with the log of zero or a negative number.")
    center, scale = location_and_scale(x)
    x = np.hstack([np.ones((len(x), 1)), (x - center) / scale])
    return without_redundant(x)
