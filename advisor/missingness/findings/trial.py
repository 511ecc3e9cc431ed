"""The arm of a trial, its control group, and the treatment that people really took."""

from dataclasses import replace

from advisor.missingness.findings.inquiry import Inquiry
from advisor.models.formula import levels_seen
from advisor.specs.errors import unknown
from advisor.tables.table import Table, Trial


def find_trial(table: Table, inquiry: Inquiry) -> Table:
    setup = table.setup
    if setup.arm is None:
        return table
    levels = dict(levels_seen(table[setup.arm]))
    control = setup.control or next(iter(levels))
    if control not in levels:
        raise unknown(f"value of {setup.arm}", control, levels)
    return replace(table, trial=Trial(setup.arm, levels[control], setup.received and table[setup.received].name))
