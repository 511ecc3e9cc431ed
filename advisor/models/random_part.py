"""The random part of a formula, written as lme4 writes it: score ~ age + (age | school)."""

import re
from collections.abc import Collection

from advisor.models.expressions import Expression, Names, quote
from advisor.specs.errors import AdvisorError
from advisor.tables.table import Table

MOST_SLOPES = 3
_PART = re.compile(r"(?:^|\+)\s*\(([^()|]*)\|([^()|]*)\)\s*(?=\+|-|$)")


def split_random_part(right: str, names: Names, table: Table) -> tuple[str, tuple[str, ...] | None]:
    """The right-hand side without its random part, and the columns with random slopes: None if it has no such part."""
    if "|" not in right:
        return right, None
    group, found = table.grouping, _PART.search(right)
    if group is None:
        raise AdvisorError("The model has random effects, so name the column of clusters with --cluster, or with --id.")
    example = f"as in y ~ x + (x | {quote(group.name)})"
    parts = [part.strip() for part in found[1].split("+")] if found else []
    if not found or right.count("|") > 1 or not all(re.fullmatch(r"1|_\d+", part) for part in parts):
        raise AdvisorError(f"A model can have one random part, with an intercept and plain columns, {example}.")
    if (named := names.reveal(found[2].strip())) not in (group.name, quote(group.name)):
        raise AdvisorError(
            f"The rows are grouped by {group.name}, so the random part cannot be for {named or 'nothing'}."
        )
    slopes = tuple(dict.fromkeys(Expression(part, names).columns[0] for part in parts if part != "1"))
    return (right[: found.start()] + right[found.end() :]).strip(" +") or "1", slopes


def check_slopes(slopes: Collection[str], main_effects: dict[str, int]) -> None:
    """`main_effects` gives the number of coefficients of each column that is a term by itself."""
    for name in (name for name in slopes if name not in main_effects):
        raise AdvisorError(f"{name} has a random slope, so it must also be a term of the model. Add + {quote(name)}.")
    if (count := sum(main_effects[name] for name in slopes)) > MOST_SLOPES:
        raise AdvisorError(
            f"The model has {count} random slopes, counting each category's, and may have {MOST_SLOPES}."
        )
