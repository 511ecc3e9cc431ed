"""What a survey design changes in a study: the weights, the analysis, and what must be said of both."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from advisor.advice.options import resolve_options
from advisor.methods.survey.adjustment import Adjusted, Recipe
from advisor.methods.survey.predictors import as_numbers
from advisor.methods.survey.weighting import reweighted
from advisor.missingness.findings.survey import sampling_unit
from advisor.models.analysis import Analysis, Means
from advisor.models.groups import Groups
from advisor.models.regression import default_family
from advisor.models.survey import FAMILIES, SurveyMeans, SurveyRatio, SurveyRegression, design_of
from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.calibration import design_effect
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.study.means import means_asked
from advisor.study.study import WEIGHTING, Study
from advisor.tables.column import Status
from advisor.tables.raw import unused_name
from advisor.tables.table import Fills, Table

ADJUSTED_WEIGHT = "adjusted_weight"


def obstacle(study: Study) -> str | None:
    book, survey, structure = study.book, study.data.table.survey, study.measured.structure
    if survey is None:
        return book.say("weighting-needs-design") if structure else None
    if survey.fault:
        return survey.fault
    if structure in ("time-series", "case-control"):
        return book.say("survey-structure", structure=book.facts["data_type"].show(structure).lower())
    if study.base not in book.expand(["survey-methods"]):
        return book.say("survey-method", method=book.card(study.base).name, id=study.base)
    return None


def respondents(study: Study) -> Mask:
    """The rows that keep a weight. Nonrespondents do only under a method that was chosen in order to fill them in."""
    table = study.data.table
    responded = design_of(table).responded
    if study.method == WEIGHTING:
        names = study.measured.analysed or study.measured.targets
        return np.asarray(responded & ~np.any([table[name].holes for name in names], axis=0))
    fillable = np.any([column.status == Status.MISSING for column in table.modelled], axis=0)
    shifted = study.method != study.base or any(study.interview.answers.shifts.values())
    return np.asarray(responded | fillable) if shifted or not (fillable & responded).any() else responded


def adjusts(study: Study) -> bool:
    """Whether the run changes the weights."""
    if not study.takes_weighting:
        return False
    asked = any(study.interview.choices.options.get(name) for name in study.book.card(WEIGHTING).options)
    return asked or study.method == WEIGHTING or not respondents(study).all()


def weighted_table(study: Study) -> Table:
    table = study.data.table
    if not adjusts(study):
        return table
    options = resolve_options(study.card, study.interview.choices.options)
    table = replace(table, survey=design_of(table))
    return reweighted(table, respondents(study), Recipe.of(table, options, study.book.settings))


def analysis(study: Study) -> Analysis:
    """Whatever has no design-based form is refused, and never run without the weights."""
    table, asked, say = study.data.table, study.measured.asked, study.book.say
    groups = Groups.of(table, asked.by)
    if asked.card.id == "regression" and asked.model:
        family = study.interview.answers.family or default_family(asked.model, table)
        if family not in FAMILIES:
            raise AdvisorError(say("survey-family", family=family, outcome=asked.model.response.name))
        return SurveyRegression.of(table, asked.model, family)
    if asked.card.id == "ratio":
        if labelled := [name for name in asked.of if table[name].coded]:
            raise AdvisorError(f"A ratio needs numbers, and {labelled[0]} holds labels.")
        return SurveyRatio(asked.of[0], asked.of[1], groups)
    if asked.card.id not in ("means", "totals"):
        raise AdvisorError(say("survey-analysis", id=asked.card.id))
    wanted = asked.card.id == "totals"
    if wanted and not _counts_population(study):
        raise AdvisorError(say("survey-no-totals"))
    unnamed = study.interview.answers.analysis is None and study.interview.answers.end_use == "totals"
    matter = {*study.measured.targets, *study.measured.deduced}
    names = [c.name for c in table.modelled if c.name in matter or (not matter and c.known.any())]
    means = means_asked(study) if asked.of else Means.of(table, names)
    return SurveyMeans(means, groups, wanted or (unnamed and _counts_population(study)))


def _counts_population(study: Study) -> bool:
    """Whether the weights add up to a population, which those scaled to the size of the sample do not."""
    table = study.data.table
    adjusted = adjustment(study.table) if study.interview.choices.second_table else None
    if adjusted and adjusted.recipe.population and not adjusted.recipe.population.shares:
        return True
    weights = design_of(table).design_weights
    weights = weights[weights > 0]
    census = bool((weights == 1).all())
    return bool(table.with_role("weight")) and (
        census or float(weights.mean()) > 1 + study.book.settings.normalised_weights
    )


def adjustment(table: Table) -> Adjusted | None:
    found = table.survey and table.survey.adjustment
    return found if isinstance(found, Adjusted) else None


def events(study: Study, table: Table, fitted: Analysis, fills: Fills) -> Iterator[Event]:
    if table.survey is None:
        return
    say = study.book.say
    yield from study.data.table.survey.notes if study.data.table.survey else ()
    if adjusted := adjustment(table):
        yield from adjusted.events
        if (figures := summary(table)["adjusted_weights"])["variance_ratio"] > study.book.settings.weighting_cost:
            yield Event(say("weights-uneven", times=f"{figures['variance_ratio']:.1f}"), serious=True)
    if isinstance(fitted, SurveyMeans) and fitted.totals:
        counted = table.survey.weights > 0
        short = [
            name
            for name in fitted.columns
            if (np.isnan(table[name].filled(fills.get(name))) & counted & ~table.skipped(name, fills)).any()
        ]
        if short or len(table) < len(table.survey.units):
            yield Event(say("totals-short", columns=listing(short or fitted.columns)), serious=True)


def summary(table: Table) -> dict[str, Any]:
    """The design and its weights, in figures."""
    survey = design_of(table)
    columns = {"weight": table.with_role("weight"), "strata": table.with_role("strata"), "psu": sampling_unit(table)}
    strata = int(survey.strata.max() + 1)
    found: dict[str, Any] = {role: column and column.name for role, column in columns.items()}
    found |= {"sampling_units": len(survey.strata), "variance_strata": strata, "df": len(survey.strata) - strata}
    found |= {"design_weights": _figures(survey.design_weights), "adjusted_weights": None}
    if adjusted := adjustment(table):
        recipe, figures, kept = adjusted.recipe, _figures(adjusted.weights), adjusted.weights > 0
        found["adjusted_weights"] = figures | {
            "adjustment": recipe.kind
            if adjusted.for_response or recipe.kind not in ("propensity", "classes")
            else None,
            "by": list(adjusted.by),
            "classes": adjusted.classes or None,
            "population": recipe.population and recipe.population.name,
            "population_sha256": recipe.population and recipe.population.sha256,
            "margins": [list(margin.names) for margin in recipe.population.margins] if recipe.population else [],
            "response_rate": float(survey.design_weights[kept].sum() / survey.design_weights.sum()),
            "trimmed": adjusted.trimmed,
            "variance_ratio": figures["design_effect"] / design_effect(survey.design_weights[kept]),
        }
    return found


def _figures(weights: Floats) -> dict[str, Any]:
    weights = weights[weights > 0]
    effect = design_effect(weights)
    low, middle, high = map(float, np.quantile(weights, [0, 0.5, 1]))
    sizes = {"rows": len(weights), "sum": float(weights.sum()), "smallest": low, "median": middle, "largest": high}
    return sizes | {"design_effect": effect, "effective_size": len(weights) / effect}


def with_adjusted_weights(table: Table) -> Table:
    """The table as it is handed over: any new weights go in a column of their own, and the old ones stay."""
    if adjustment(table) is None:
        return table
    first, name, weights = table.columns[0], unused_name(ADJUSTED_WEIGHT, set(table.names)), design_of(table).weights
    cells = pd.Series(weights, first.cells.index, name=name)
    column = replace(as_numbers(first, weights, name), role="carry", cells=cells)
    return replace(table, columns=(*table.columns, column))
