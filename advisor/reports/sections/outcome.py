"""What a run found, in the order in which every front end shows it."""

from advisor.reports.document import Block
from advisor.reports.sections import results as estimates
from advisor.reports.sections import visits
from advisor.reports.sections.clusters import components
from advisor.reports.sections.designs import by_treatment, dropout, matched_sets
from advisor.reports.sections.hypotheses import contrasts, joint_tests
from advisor.reports.sections.mechanism import bounds, selection
from advisor.reports.sections.sensitivity import sensitivity
from advisor.reports.sections.series import chart, series, this_period
from advisor.reports.sections.survey import weights
from advisor.study.results import Results

# What follows the table of estimates. Each gives nothing for a run that it does not concern.
_FURTHER = (
    contrasts,
    joint_tests,
    series,
    matched_sets,
    by_treatment,
    dropout,
    components,
    selection,
    bounds,
    weights,
    visits.over_visits,
    sensitivity,
)


def further(results: Results) -> list[Block]:
    return [block for section in _FURTHER for block in section(results)]


def opening(results: Results) -> list[Block]:
    return [estimates.what_ran(results), *chart(results), *this_period(results)]


def overview(results: Results, limit: int | None = None, plotted: bool = False) -> list[Block]:
    return [
        *opening(results),
        *estimates.warnings(results),
        *visits.last_visit(results),
        *estimates.table(results, limit),
        *(estimates.plot(results) if plotted else []),
        *further(results),
    ]
