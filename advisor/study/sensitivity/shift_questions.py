"""Which missing values to ask a shift for, and how to read a typed answer."""

from dataclasses import replace
from math import isfinite, nan

from advisor.methods.not_at_random.groups import DROPOUTS, MISSED, Group
from advisor.methods.not_at_random.shifts import Shift
from advisor.specs.errors import AdvisorError
from advisor.study.sensitivity.effect import by_arm
from advisor.study.study import Study
from advisor.tables.visits import has_visits


def parts_of(study: Study, name: str) -> list[Shift]:
    """A step for each arm, and for missed visits apart from dropouts. Shifts stated in another way keep their form."""
    table = study.data.table
    step = Shift.one_step(table[name], study.book.settings.sweep_odds_ratio)
    parts = [replace(step, groups=own.groups) for own in by_arm(study, name)] or [step]
    if has_visits(table) and name not in table.relations.per_person:
        left, missed = (Group.absence(table, table[name], kind) for kind in (DROPOUTS, MISSED))
        if (between := replace(step, groups=(missed,))).cells({}).any():
            after = (replace(part, groups=(*part.groups, left)) for part in parts)
            parts = [*(part for part in after if part.cells({}).any()), between]
    stated = [own for key in study.interview.answers.shifts if (own := Shift.parse(table, key, 1)).column.name == name]
    if {own.key for own in stated} <= {part.key for part in parts}:
        return parts
    return [replace(step, level=own.level, groups=own.groups) for own in stated]


def stated_key(study: Study, step: Shift) -> str:
    """The key under which this shift is kept, which the user may have spelt another way."""
    keys = study.interview.answers.shifts
    return next((key for key in keys if Shift.parse(study.data.table, key, 1).key == step.key), step.key)


def typed_question(study: Study, step: Shift) -> str:
    if step.column.categorical:
        return study.book.say("shift-typed-odds", column=step.column.name, level=step.target)
    return study.book.say("shift-typed-units", column=step.column.name)


def evidence(study: Study, step: Shift) -> tuple[str, ...]:
    column, holes = step.column, int(step.cells({}).sum())
    missing = f"Missing: {holes:,} of the values of {column.name}{step.where}."
    if column.categorical:
        return (missing,)
    low, high = (f"{end:g}" for end in column.tally[0][[0, -1]])
    return missing, study.book.say(
        "shift-spread", column=column.name, low=low, high=high, sd=f"{step.times(1).amount:g}"
    )


def amount_of(study: Study, step: Shift, text: str) -> float:
    try:
        amount = float(text.replace("−", "-"))
    except ValueError:
        amount = nan
    if not isfinite(amount):
        raise AdvisorError(
            f"'{text}' is not a number. Write one such as {'2 or 0.5' if step.multiplies else '5 or -2.5'}."
        )
    return Shift.parse(study.data.table, step.key, amount).amount
