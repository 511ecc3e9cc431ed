"""Proof that a set of rules answers every case once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress, pairwise
from math import prod
from pathlib import Path

from advisor.advice.choice import Effects, Standing, follow, rank, show_case, winner
from advisor.advice.conditions import Case, partition
from advisor.advice.engine import advise
from advisor.advice.likeness import First, evidence_faults, simulated
from advisor.advice.rulebook import BUILT_IN, Rulebook, built_in
from advisor.advice.schema import Caution, Flowchart
from advisor.specs.errors import AdvisorError

NUDGE = 0.001  # how far to each side of a threshold the cases lie
Domain = dict[str, list[object]]


@dataclass(frozen=True)
class Verdict:
    faults: tuple[str, ...]
    cases: int
    supplied_share: float  # of cases whose first choice the flowchart does not list


def load_rules(folder: str | Path | None = None) -> Rulebook:
    """The built-in rules, with a team's on top. A team's rules are checked before anyone is advised by them."""
    if folder is None:
        return built_in()
    book = Rulebook([BUILT_IN, Path(folder)])
    if faults := _rule_faults(book, domain(book)):
        raise AdvisorError(f"The rules in {folder} are faulty. {faults[0]} 'advisor rules check' lists every fault.")
    return book


def check(book: Rulebook) -> Verdict:
    values = domain(book)
    cases = prod(map(len, values.values()))
    if faults := _rule_faults(book, values):
        return Verdict(tuple(faults), cases, 0.0)
    faults, supplied, firsts = _choice_faults(book, values)
    if not book.layered:
        faults += evidence_faults(book, simulated(book), firsts)
    return Verdict(tuple(faults), cases, supplied / cases)


def domain(book: Rulebook) -> Domain:
    """Every value of every fact; for a percentage, each threshold that any rule uses and both its sides."""
    rules = [*book.flowcharts.values(), *book.cautions.values(), *book.requirements.values()]
    clauses = [clause for rule in rules for clause in book.when(rule).clauses]  # type: ignore[arg-type]
    values: Domain = {}
    for name, fact in book.facts.items():
        values[name] = [value for value in fact.values if not (fact.percent and value in fact.bands)]
        if fact.percent:
            spans = [*fact.bands.values(), *(span for c in clauses if name in c for span in c[name].ranges)]
            values[name] += [point for point in _around({0, 100}.union(*(s.thresholds for s in spans))) if point <= 100]
        values[name].sort(key=lambda value, usual=fact.default: value != usual)  # type: ignore[misc]
    return values


def _around(thresholds: set[float]) -> list[float]:
    return sorted({float(limit + side) for limit in thresholds for side in (-NUDGE, 0, NUDGE) if limit + side >= 0})


def _rule_faults(book: Rulebook, values: Domain) -> list[str]:
    faults = [*_band_faults(book), *_flowchart_faults(book, values)]
    for caution in book.cautions.values():
        if not any(region.holding[0] for region in partition([book.when(caution)], values)):
            faults.append(f"Unreachable: no case meets the caution {caution.id}.")
    for first, second in pairwise(book.methods.values()):
        if first.rank == second.rank:
            faults.append(f"Tie: the methods {first.id} and {second.id} both have rank {first.rank}.")
    return faults or list(_example_faults(book))


def _band_faults(book: Rulebook) -> Iterator[str]:
    for fact in book.facts.values():
        for point in _around(set().union(*(band.thresholds for band in fact.bands.values()))):
            bands = sum(point in band for band in fact.bands.values())
            if bands != 1:
                yield f"{'Tie' if bands else 'Gap'}: {point:g} lies in {bands} of the bands of {fact.id}."


def _flowchart_faults(book: Rulebook, values: Domain) -> list[str]:
    rules = list(book.flowcharts.values())
    faults: dict[tuple[bool, ...], str] = {}
    reached = {other for rule in rules for other in rule.overrides}
    for region in partition([book.when(rule) for rule in rules], values):
        matching = list(compress(rules, region.holding))
        reached.update(rule.id for rule in matching)
        try:
            follow(book, winner(book, matching, region.witness), region.witness)
        except AdvisorError as error:
            faults.setdefault(region.holding, str(error))
    unreachable = [f"Unreachable: no case meets the rule {rule.id}." for rule in rules if rule.id not in reached]
    return [*faults.values(), *unreachable]


def _example_faults(book: Rulebook) -> Iterator[str]:
    rules: list[Flowchart | Caution] = [*book.flowcharts.values(), *book.cautions.values()]
    # A team may mean to change the first choices that the built-in examples record.
    for rule in rules:
        with book.blaming(rule):
            fires, misses = book.complete(rule.examples.fires), book.complete(rule.examples.misses or {})
        if not book.when(rule).holds(dict(fires)):
            yield f"Example: {rule.id} should fire on {show_case(book, dict(fires))}, and does not."
        if rule.examples.misses is None:
            if book.when(rule).facts():
                yield f"Example: {rule.id} needs a case that it 'misses'."
        elif book.when(rule).holds(dict(misses)):
            yield f"Example: {rule.id} should not fire on {show_case(book, dict(misses))}, and does."
        expected = rule.examples.recommends
        if expected and (book.is_own(rule) or not book.layered) and (method := advise(book, fires).method) != expected:
            yield f"Example: {rule.id} should lead to {expected}, and leads to {method}."


def _choice_faults(book: Rulebook, values: Domain) -> tuple[list[str], int, set[First]]:
    """Make the decision in every case: the faults, how often a caution supplied the method, and the first choices."""
    charts = list(book.flowcharts.values())
    cautions = [caution for caution in book.cautions.values() if caution.decisive]
    requirements = list(book.requirements.values())
    conditions = [book.when(rule) for rule in cautions] + [book.when(rule) for rule in requirements]

    @cache
    def effects(holding: tuple[bool, ...], data_type: str) -> Effects:
        return Effects.of(book, list(compress(cautions, holding)), data_type)

    @cache
    def standing(holding: tuple[bool, ...], data_type: str) -> Standing:
        return Standing.of(book, {item.id for item in compress(requirements, holding)}, data_type)

    faults: dict[object, str] = {}
    supplied, firsts = 0, set()
    for data_type in map(str, values["data_type"]):
        # A rule may refer to the same case under another mechanism, so its list turns on every charted fact.
        charted = sorted({name for rule in charts for name in book.when(rule).facts()})
        lists: dict[tuple[object, ...], tuple[str, set[str]]] = {}
        here = [rule for rule in charts if book.when(rule).could_hold({"data_type": data_type})]
        tested = conditions + [book.when(rule) for rule in here] + [book.when(r).ignoring("mechanism") for r in here]
        for region in partition(tested, values | {"data_type": [data_type]}):
            case, key = region.witness, tuple(region.witness[name] for name in charted)
            if key not in lists:
                rule = winner(book, list(compress(here, region.holding[len(conditions) :])), case)
                lists[key] = rule.id, set(follow(book, rule, case)[1])
            rule_id, listed = lists[key]
            acting = effects(region.holding[: len(cautions)], data_type)
            ranked = rank(book, listed, acting, standing(region.holding[len(cautions) : len(conditions)], data_type))
            if not ranked:
                faults.setdefault(rule_id, f"Gap: no method qualifies for {show_case(book, case)}.")
                continue
            firsts.add((data_type, str(case["mechanism"]), ranked[0]))
            supplied += region.cases * (ranked[0] not in listed)
            if tied := _tied(acting, ranked):
                faults.setdefault(tied, _tie_message(book, tied, case))
    return list(faults.values()), supplied, firsts


def _tied(effects: Effects, ranked: list[str]) -> tuple[str, str] | None:
    """Two cautions of equal priority that each put a different method first."""
    if first := effects.preferred.get(ranked[0]):
        for method in ranked[1:]:
            other = effects.preferred.get(method)
            if other and other is not first and other.priority == first.priority:
                return first.id, other.id
    return None


def _tie_message(book: Rulebook, tied: tuple[str, str], case: Case) -> str:
    return (
        f"Tie: the cautions {tied[0]} and {tied[1]} prefer different methods for {show_case(book, case)}. "
        "Give one a higher 'priority'."
    )
