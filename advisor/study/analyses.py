"""Which analysis a study calls for, given what was asked and the table's structure."""

from advisor.missingness.findings.support import never_together
from advisor.models.analysis import Analysis, Means
from advisor.models.regression import Regression, default_family
from advisor.specs.errors import AdvisorError
from advisor.study.study import Study


def analysis_of(study: Study) -> Analysis:
    table, formula = study.data.table, study.measured.formula
    if formula is None:
        names = {*study.measured.targets, *study.measured.deduced}
        return Means.of(table, [name for name in table.names if name in names])
    for first, second in never_together([table[name] for name in formula.columns]):
        raise AdvisorError(study.book.say("never-together-model", first=first, second=second))
    return Regression.of(table, formula, study.interview.answers.family or default_family(formula, table))
