"""The rule language: a fact is one of some values, lies in a range, or is `not` so."""

from collections.abc import Mapping
from dataclasses import dataclass

from advisor.advice.schema import Fact, Range, When
from advisor.specs.errors import AdvisorError, listing, unknown

Case = Mapping[str, object]


@dataclass(frozen=True, eq=False)
class Test:
    values: frozenset[str]
    ranges: tuple[Range, ...]
    negated: bool

    def passes(self, value: object) -> bool:
        return (value in self.values or any(value in span for span in self.ranges)) != self.negated


@dataclass(frozen=True, eq=False)
class Condition:
    clauses: tuple[Mapping[str, Test], ...]

    def holds(self, case: Case) -> bool:
        return any(all(test.passes(case[fact]) for fact, test in clause.items()) for clause in self.clauses)

    def facts(self) -> set[str]:
        return {fact for clause in self.clauses for fact in clause}

    def ignoring(self, fact: str) -> "Condition":
        return Condition(tuple({name: test for name, test in c.items() if name != fact} for c in self.clauses))

    def could_hold(self, partial: Case) -> bool:
        """Whether some case that agrees with these facts passes."""
        return any(
            all(test.passes(partial[fact]) for fact, test in clause.items() if fact in partial)
            for clause in self.clauses
        )

    def describe(self, facts: Mapping[str, Fact]) -> str:
        clauses = (
            "; ".join(f"{facts[fact].label.lower()}: {_describe(test, facts[fact])}" for fact, test in clause.items())
            for clause in self.clauses
        )
        return ". Or ".join(clause or "always" for clause in clauses)


def _describe(test: Test, fact: Fact) -> str:
    bands = {band: name for name, band in fact.bands.items()}
    words = [label for value, label in fact.values.items() if value in test.values]
    for span in test.ranges:
        limits = span.model_dump(by_alias=True, exclude_none=True)
        words.append(fact.values[bands[span]] if span in bands else " ".join(f"{k} {v:g}%" for k, v in limits.items()))
    return ("anything but " if test.negated else "") + " or ".join(words)


def compile_condition(when: When, facts: Mapping[str, Fact]) -> Condition:
    for name in {name for clause in when for name in clause} - facts.keys():
        raise unknown("fact", name, facts)
    return Condition(tuple({name: _test(spec, facts[name]) for name, spec in clause.items()} for clause in when))


def _test(spec: object, fact: Fact) -> Test:
    negated = isinstance(spec, dict) and set(spec) == {"not"}
    if negated and isinstance(spec, dict):
        spec = spec["not"]
    values, ranges = set(), []
    for item in spec if isinstance(spec, list) else [spec]:
        if isinstance(item, dict):
            if not fact.percent:
                raise AdvisorError(f"{fact.id} takes {listing(fact.values, 9)}, not a range.")
            ranges.append(Range.parse(item, fact.id))
            continue
        for name in fact.groups.get(str(item), (str(item),)):
            if name not in fact.values:
                raise unknown(f"value of {fact.id}", name, [*fact.values, *fact.groups])
            if fact.percent and name in fact.bands:
                ranges.append(fact.bands[name])
            else:
                values.add(name)
    return Test(frozenset(values), tuple(ranges), negated)
