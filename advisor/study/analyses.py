"""Which analysis a study calls for, given what was asked and the table's structure."""

from collections.abc import Callable

from advisor.missingness.findings.support import never_together
from advisor.models.analysis import Analysis, Means
from advisor.models.associations import Correlations, Reliability
from advisor.models.compliance import Compliance
from advisor.models.descriptions import Crosstab, TableOne
from advisor.models.estimable import unseen_groups, unseen_terms
from advisor.models.formula import Formula
from advisor.models.groups import Differences, GroupMeans, Groups
from advisor.models.linear_summaries import Anova, Explained
from advisor.models.matched import ConditionalLogistic
from advisor.models.regression import Regression, default_family
from advisor.models.visits.means import WideMeans
from advisor.specs.errors import AdvisorError
from advisor.study.means import means_asked
from advisor.study.structures import clusters, surveys
from advisor.study.structures.visits import over_visits
from advisor.study.study import Study
from advisor.tables.table import Table


def analysis_of(study: Study) -> Analysis:
    table, asked, analysis = study.data.table, study.measured.asked, _built(study)
    faults = [*(unseen_terms(table, asked.model, analysis) if asked.model else ())]
    faults += unseen_groups(table, asked.of, asked.by) if asked.by else ()
    if faults and study.method not in study.book.expand(["needs-no-recorded-values"]):
        raise AdvisorError(study.book.say("not-estimable", why=faults[0]))
    return analysis


def _built(study: Study) -> Analysis:
    table, card, formula = study.data.table, study.measured.asked.card, study.measured.formula
    for first, second in never_together([table[name] for name in formula.columns] if formula else []):
        raise AdvisorError(study.book.say("never-together-model", first=first, second=second))
    if study.interview.answers.data_type == "clustered" and table.grouping is None:
        raise AdvisorError(study.book.say("clusters-not-named"))
    if study.design_based:
        return surveys.analysis(study)
    if card.id not in BUILDERS:
        raise AdvisorError(f"The rules describe the analysis {card.id}, but this release cannot run it.")
    if study.measured.non_compliance and study.base == "compliance-mi":
        return Compliance.of(table, study.measured.asked.model, study.interview.answers.family)
    return BUILDERS[card.id](study)


def _regression(study: Study) -> Analysis:
    table, formula = study.data.table, study.measured.asked.model
    assert formula is not None
    answers = study.interview.answers
    matched = study.measured.data_type == "case-control" and answers.family in (None, "logistic")
    if matched and (conditional := ConditionalLogistic.of(table, formula)):
        return conditional
    if answers.analysis is None and study.measured.data_type == "clustered":
        return clusters.usual(study, _ordinary(study))
    return over_visits(study, _ordinary(study))


def _ordinary(study: Study) -> Regression:
    table, formula = study.data.table, study.measured.asked.model
    assert formula is not None
    return Regression.of(table, formula, study.interview.answers.family or default_family(formula, table))


def _means(study: Study) -> Analysis:
    table, asked = study.data.table, study.measured.asked
    if asked.of:
        return GroupMeans(means_asked(study), Groups.of(table, asked.by))
    names = {*study.measured.targets, *study.measured.deduced}
    means = Means.of(table, [name for name in table.names if name in names])
    # A resample repeats people, and cannot be put back into the user's columns.
    return WideMeans.of(table.wide, means.columns) if table.wide and study.card.uncertainty == "rubin" else means


def _of_columns(build: Callable[[Table, tuple[str, ...], str | None], Analysis]) -> Callable[[Study], Analysis]:
    return lambda study: build(study.data.table, study.measured.asked.of, study.measured.asked.by)


def _of_model(build: Callable[[Table, Formula], Analysis]) -> Callable[[Study], Analysis]:
    def built(study: Study) -> Analysis:
        assert study.measured.asked.model is not None
        return build(study.data.table, study.measured.asked.model)

    return built


# By the id of its card in the rules. "regression" and "means" also serve when no analysis is named.
BUILDERS: dict[str, Callable[[Study], Analysis]] = {
    "regression": _regression,
    "mixed": lambda study: clusters.mixed(study, _ordinary(study)),
    "gee": lambda study: clusters.marginal(study, _ordinary(study)),
    "means": _means,
    "t-test": _of_columns(Differences.of),
    "cox": _regression,
    "anova": _of_model(Anova.of),
    "r-squared": _of_model(Explained.of),
    "correlation": lambda study: Correlations.of(study.data.table, study.measured.asked.of),
    "crosstab": _of_columns(Crosstab.of),
    "table-1": _of_columns(TableOne.of),
    "reliability": lambda s: Reliability.of(s.data.table, s.measured.asked.of, s.measured.asked.reversed),
}
