"""The analysis of a table of repeated measures, which depends on the method that will use it."""

from collections.abc import Iterator

from advisor.models.analysis import Analysis
from advisor.models.regression import Regression
from advisor.models.visits.analysis import ByVisit, Mixed
from advisor.models.visits.course import Course, outcome_repeats
from advisor.specs.errors import AdvisorError
from advisor.specs.running import Event
from advisor.study.study import Study
from advisor.tables.visits import Visits


def over_visits(study: Study, model: Regression) -> Regression:
    """The regression with its visits modelled, or as it is if the outcome is not measured again and again."""
    table, settings, person = study.data.table, study.book.settings, study.data.table.with_role("id")
    if person is None or model.family == "cox" or not outcome_repeats(table, model.formula):
        return model
    if person.tally[1].max() > settings.most_visits or table.structure == "time-series":
        return model
    # With nothing missing there is no advice, and the analysis is the one that completed copies would get.
    method = study.method if study.measured.targets or study.measured.deduced else "mice"
    visits = Visits.of(table, settings.most_visits)
    keeps_rows = (
        method in ("mixed-model", "weighted-gee", "dropout-model", "deductive")
        or study.book.card(method).uncertainty == "rubin"
    )
    if visits.schedule is None and not keeps_rows:
        return model  # visits that are counted off would be renumbered by deleting or resampling rows
    course = Course.of(table, visits, model.formula, settings.rows_per_predictor)
    analysis = ByVisit(model.formula, model.family, model.levels, course=course, weighted=method == "weighted-gee")
    # People in clusters get errors that are robust to the cluster, which a model of one person's visits would miss.
    if not keeps_rows or analysis.weighted or model.family != "linear" or table.grouping is not person:
        return analysis
    mixed = Mixed(**study.plan.choices.options) if method == "mixed-model" else Mixed()  # type: ignore[arg-type]
    if method == "dropout-model":
        mixed = Mixed(likelihood="ml")
    if mixed.df == "kenward-roger" and mixed.likelihood != "reml":
        raise AdvisorError("The Kenward-Roger method is for REML. Drop one of the options df and likelihood.")
    return ByVisit(model.formula, model.family, model.levels, mixed, course=course).with_feasible_covariance(table)


def time_left_out(study: Study, analysis: Analysis) -> Iterator[Event]:
    """For the analyses that fit a model just as it is written."""
    table, model = study.data.table, study.measured.asked.model
    time = table.with_role("time")
    if not (time and model and outcome_repeats(table, model)) or isinstance(analysis, ByVisit):
        return
    if time.name not in model.columns:
        yield Event(study.book.say("visits-left-out", time=time.name), serious=True)
    elif any(f.name.strip("`") == time.name and not f.levels for term in model.terms for f in term):
        yield Event(study.book.say("visits-straight", time=time.name), serious=len(time.tally[0]) > 2)
