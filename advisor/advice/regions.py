"""Every combination of facts, visited a region at a time.

The combinations run to billions. A decision is tried on all of them at once, and where it asks about a condition that
holds for only some, they are split in two and it is tried again on each part.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import prod
from typing import TypeVar

from advisor.advice.conditions import Case, Condition, Test

T = TypeVar("T")
Domain = Mapping[str, Sequence[object]]


class _Undecided(Exception):
    def __init__(self, fact: str, passing: int) -> None:
        self.fact, self.passing = fact, passing


class Region:
    """For each fact, a bit for each value of the domain that it may still take."""

    def __init__(self, domain: Domain, left: dict[str, int], known: dict[Condition, bool]) -> None:
        self._domain, self._left, self._known = domain, left, known

    @property
    def cases(self) -> int:
        return prod(bits.bit_count() for bits in self._left.values())

    def values(self, fact: str) -> list[object]:
        return [value for place, value in enumerate(self._domain[fact]) if self._left[fact] >> place & 1]

    @property
    def witness(self) -> Case:
        return {fact: self._domain[fact][(bits & -bits).bit_length() - 1] for fact, bits in self._left.items()}

    def holds(self, condition: Condition) -> bool:
        if condition not in self._known:
            self._known[condition] = self._decide(condition)
        return self._known[condition]

    def _decide(self, condition: Condition) -> bool:
        undecided = None
        for clause in condition.clauses:
            passing = {fact: self._left[fact] & _bits(test, self._domain[fact]) for fact, test in clause.items()}
            if all(passing.values()):
                partly = [(fact, bits) for fact, bits in passing.items() if bits != self._left[fact]]
                if not partly:
                    return True
                undecided = undecided or partly[0]
        if undecided:
            raise _Undecided(*undecided)
        return False

    def split(self, fact: str, passing: int) -> list["Region"]:
        parts = (self._left[fact] & ~passing, passing)
        return [Region(self._domain, self._left | {fact: bits}, dict(self._known)) for bits in parts]


def explore(domain: Domain, decide: Callable[[Region], T]) -> Iterator[tuple[Region, T]]:
    """Regions that make up the domain, each with the one decision that holds throughout it."""
    domain = {fact: tuple(values) for fact, values in domain.items()}
    waiting = [Region(domain, {fact: (1 << len(values)) - 1 for fact, values in domain.items()}, {})]
    while waiting:
        region = waiting.pop()
        try:
            yield region, decide(region)
        except _Undecided as undecided:
            waiting += region.split(undecided.fact, undecided.passing)


@cache
def _bits(test: Test, values: tuple[object, ...]) -> int:
    return sum(1 << place for place, value in enumerate(values) if test.passes(value))
