"""The regression that a table of clusters calls for, and what must be said of how the clusters were treated."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.missingness.findings.clusters import describes_clusters, rows_in_use
from advisor.missingness.findings.groups import Groups
from advisor.models.analysis import Analysis
from advisor.models.clustered import Clustered, Marginal, Mixed
from advisor.models.regression import Regression
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.study.study import Study
from advisor.tables.column import Column


def mixed(study: Study, regression: Regression) -> Clustered:
    table, say = study.data.table, study.book.say
    group, person = _group(study, "mixed"), table.with_role("id")
    if person and person is not group and person.repeats:
        raise AdvisorError(say("mixed-three-levels", person=person.name, cluster=group.name))
    if regression.family not in Mixed.FAMILIES:
        instead = "gee" if regression.family in Marginal.FAMILIES else "regression"
        raise AdvisorError(say("mixed-family", family=regression.family, instead=instead))
    if regression.formula.slopes and regression.family != "linear":
        raise AdvisorError(say("slopes-family"))
    analysis, events = Mixed(regression, group.name), _few(study, group)
    if terms := analysis.understated(study.data.table, study.book.settings.robust_error_ratio):
        events += (Event(say("mixed-errors-small", terms=listing(terms), column=group.name), serious=True),)
    return replace(analysis, events=events)


def marginal(study: Study, regression: Regression) -> Clustered:
    group = _group(study, "gee")
    if regression.family not in Marginal.FAMILIES:
        raise AdvisorError(study.book.say("gee-family", family=regression.family))
    return Marginal(regression, group.name, _few(study, group))


def usual(study: Study, regression: Regression) -> Analysis:
    """When no analysis is named. Ratios keep the meaning that they have without clusters, so they come from GEE."""
    if study.interview.choices.method == "mixed-model":
        return mixed(study, regression)
    group = study.data.table.grouping
    if not (group and group.repeats) or regression.family not in Marginal.FAMILIES or _brings_its_own(study):
        return regression
    if any(term[0].levels and term[0].expression.columns == (group.name,) for term in regression.formula.terms):
        return regression  # the model already gives each cluster a level
    analysis, equations = Mixed(regression, group.name, _few(study, group)), marginal(study, regression)
    if regression.family != "linear":
        return equations
    if all(describes_clusters(Groups(group), study.data.table[name]) for name in regression.formula.outcomes):
        return regression  # no variance is left within clusters for a mixed model to find
    if terms := analysis.understated(study.data.table, study.book.settings.robust_error_ratio):
        note = Event(study.book.say("gee-for-mixed", terms=listing(terms), column=group.name))
        return replace(equations, events=(*equations.events, note))
    return analysis


def _brings_its_own(study: Study) -> bool:
    return study.interview.choices.method in study.book.expand(["own-regression"])


def _group(study: Study, name: str) -> Column:
    group = study.data.table.grouping
    if group is None or not group.repeats:
        raise AdvisorError(study.book.say("analysis-needs-clusters", id=name))
    rows_in_use(study.data.table, group, study.book)
    if _brings_its_own(study):
        raise AdvisorError(study.book.say("method-has-own-regression", method=study.method, id=name))
    return group


def _few(study: Study, group: Column) -> tuple[Event, ...]:
    if (count := len(group.tally[0])) >= study.book.settings.fewest_groups:
        return ()
    return (Event(study.book.say("few-clusters", column=group.name, count=counted(count, "cluster")), serious=True),)


def ignored(study: Study) -> Iterator[Event]:
    """For a method that was not made for clusters."""
    group, book = study.data.table.with_role("cluster"), study.book
    clustered = study.measured.data_type == "clustered" and not study.design_based
    if clustered and group and group.repeats and study.base not in book.expand(["respects-clusters"]):
        yield Event(book.say("ignores-clusters", method=study.base, column=group.name), serious=True)
