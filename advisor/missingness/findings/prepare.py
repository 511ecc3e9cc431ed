"""From a table as read to the table that methods see."""

from advisor.advice.rulebook import Rulebook
from advisor.missingness.findings import support
from advisor.missingness.findings.bands import find_bands
from advisor.missingness.findings.clusters import find_per_cluster
from advisor.missingness.findings.codes import typed_again
from advisor.missingness.findings.deduction import deduce, report_deductions
from advisor.missingness.findings.grid import add_absent_rows, find_per_person
from advisor.missingness.findings.identities import find_identities
from advisor.missingness.findings.inquiry import Inquiry
from advisor.missingness.findings.partial_totals import find_partial_totals
from advisor.missingness.findings.scales import add_scores, report_items
from advisor.missingness.findings.schedule import find_schedule
from advisor.missingness.findings.series import mark_series
from advisor.missingness.findings.skips import find_skips
from advisor.missingness.findings.slips import find_slips
from advisor.missingness.findings.stated import in_order, stated_bounds, stated_relations
from advisor.missingness.findings.structure import find_structure
from advisor.missingness.findings.survey import find_survey, find_survey_design
from advisor.missingness.findings.trial import find_trial
from advisor.missingness.findings.wide import find_wide
from advisor.missingness.findings.words import words_among_numbers
from advisor.missingness.findings.zeros import false_zeros
from advisor.specs.findings import Finding
from advisor.tables.table import Table


def prepare(table: Table, book: Rulebook, suggesting: bool = True) -> tuple[Table, list[Finding]]:
    """Apply the decisions in the table's setup, and if `suggesting`, the suggestion for each open doubt."""
    inquiry = Inquiry(table, book, suggesting)
    # Which cells hold values comes first, since every later step reasons from them; then what a row is.
    for step in (typed_again, words_among_numbers, false_zeros, stated_bounds, find_structure, mark_series):
        table = step(table, inquiry)
    for step in (
        find_schedule,
        find_slips,
        add_absent_rows,
        support.leave_empty_rows,
        find_per_person,
        find_per_cluster,
        find_trial,
    ):
        table = step(table, inquiry)
    for step in (add_scores, stated_relations, find_bands, find_identities):
        table = step(table, inquiry)
    table = deduce(find_partial_totals(table, inquiry))
    table = find_survey(deduce(in_order(find_skips(table, inquiry))), inquiry)
    for report in (report_deductions, report_items, support.report_columns, support.report_limits):
        report(table, inquiry)
    return find_wide(table, inquiry), inquiry.findings


def design_only(table: Table, book: Rulebook) -> tuple[Table, list[Finding]]:
    """For copies that were imputed elsewhere: find what a row is, and change no cell."""
    inquiry = Inquiry(table, book)
    for step in (find_structure, find_per_person, find_trial, find_survey_design):
        table = step(table, inquiry)
    return table, inquiry.findings
