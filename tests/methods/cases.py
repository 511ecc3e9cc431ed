"""What each method is run on in the contract suite. A method that is not named here gets the default case.

A family's folder may hold a `contract_cases.py` with a dict `CASES` of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path

from tests.simulation import mixed_table


@dataclass(frozen=True)
class Case:
    make: Callable = mixed_table  # takes a seed and a number of rows
    arguments: dict = field(default_factory=dict)  # for advisor.impute
    numeric: str = "weight"  # an incomplete numeric column that the method fills
    fills_nothing: bool = False
    direct: bool = False  # gives estimates and no completed table
    exempt: dict = field(default_factory=dict)  # a promise, and the reason it cannot be kept

    def frame(self, seed=0, rows=150):
        return self.make(seed, rows)


CASES = {
    "complete-case": Case(fills_nothing=True),
    "available-case": Case(fills_nothing=True, direct=True),
    "delete-variable": Case(arguments={"options": {"columns": "mood"}}, fills_nothing=True),
    "delta-adjustment": Case(arguments={"shifts": {"height": 2, "mood": 3, "region[south]": 0.5, "visits": -1}}),
}


@cache
def _all_cases():
    cases = dict(CASES)
    for path in sorted(Path(__file__).parent.glob("*/contract_cases.py")):
        cases |= import_module(f"tests.methods.{path.parent.name}.contract_cases").CASES
    return cases


def case_for(method):
    return _all_cases().get(method, Case())
