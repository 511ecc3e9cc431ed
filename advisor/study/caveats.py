"""What must be said beside a run's estimates because of how it was planned."""

from collections.abc import Iterator

from advisor.advice.base_method import DELTA
from advisor.methods.last_pass import Chained
from advisor.methods.not_at_random.delta_adjustment import stated
from advisor.methods.not_at_random.selection_model import Selected
from advisor.methods.task import Multiple
from advisor.specs.errors import listing
from advisor.specs.running import Event
from advisor.study.imputing import Imputed
from advisor.study.sensitivity.effect import by_arm
from advisor.study.structures.clusters import ignored


def plan_events(imputed: Imputed) -> Iterator[Event]:
    study, say = imputed.study, imputed.study.book.say
    if reason := study.objection:
        yield Event(say("chosen-against-advice", method=study.base, reason=reason), serious=True)
    yield from ignored(study)
    yield from _weak_instrument(imputed)
    if study.measured.deleted and study.method != "delete-variable":
        yield Event(say("deleted-columns", columns=listing(study.measured.deleted, 20)))
    given = {"iterations": imputed.task.iterations, "column models": imputed.task.column_models}
    if not isinstance(imputed.imputation, Multiple | Chained) and (idle := [name for name in given if given[name]]):
        yield Event(f"The {listing(idle)} given were not used, because the method is {study.method}.", serious=True)
    yield from _about_shifts(imputed)


def _weak_instrument(imputed: Imputed) -> Iterator[Event]:
    fit, say = imputed.imputation, imputed.study.book.say
    if isinstance(fit, Selected):
        needed = imputed.task.options["strong_instrument"]
        if fit.strength is None:
            yield Event(say("selection-no-instrument"), serious=True)
        elif fit.strength < needed:
            words = {"columns": listing(fit.instruments), "strength": f"{fit.strength:.1f}", "needed": f"{needed:g}"}
            yield Event(say("selection-weak-instrument", **words), serious=True)


def _about_shifts(imputed: Imputed) -> Iterator[Event]:
    study = imputed.study
    if not isinstance(imputed.imputation, Multiple):
        if imputed.task.shifts:
            yield Event(f"The shifts given were not applied, because the method is {study.method}.", serious=True)
    elif imputed.task.shifts:
        yield from _alike_in_every_arm(imputed)
    elif study.sweeps and study.base not in study.book.expand(["mechanism-models"]):
        wanted = study.advice.facts.mechanism == "mnar" or study.method == DELTA
        yield from [Event(study.book.say("no-shift-given"), serious=True)] * wanted


def _alike_in_every_arm(imputed: Imputed) -> Iterator[Event]:
    study, say = imputed.study, imputed.study.book.say
    shifts = [shift for shift in stated(imputed.task) if shift.distance]
    arm = study.data.table.trial and study.data.table.trial.arm
    differing = {s.column for s in shifts if any(group.column and group.column.name == arm for group in s.groups)}
    for column in dict.fromkeys(shift.column for shift in shifts if shift.column not in differing):
        if arm in study.measured.analysed and len(steps := by_arm(study, column.name)) > 1:
            yield Event(say("shift-in-all-arms", column=column.name, example=steps[0].key), serious=True)
