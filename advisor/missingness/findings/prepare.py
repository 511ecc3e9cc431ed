"""From a table as read to the table that methods see."""

from advisor.advice.rulebook import Rulebook
from advisor.specs.findings import Finding
from advisor.tables.table import Table


def prepare(table: Table, book: Rulebook) -> tuple[Table, list[Finding]]:
    """Apply the decisions in the table's setup, taking the suggestion for each doubt that it leaves open."""
    findings = [
        Finding("empty-column", (column.name,), f"{column.name} has no values at all, so it is left empty.")
        for column in table.modelled
        if not column.known.any()
    ]
    return table, findings
