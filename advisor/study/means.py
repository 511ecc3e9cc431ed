"""Which of the columns named get a mean, and which a share for each value."""

from dataclasses import replace

from advisor.models.analysis import Means
from advisor.models.formula import levels_seen
from advisor.study.study import Study


def means_asked(study: Study) -> Means:
    """Categories stored as numbers, such as 1 and 2, get shares, unless the method would put fractions among them."""
    table = study.data.table
    means = Means.of(table, list(study.measured.asked.of))
    fractions = study.interview.choices.method in study.book.expand(["mean-family", "regression", "em", "fiml"])
    unordered = (table[name] for name in means.columns if table[name].kind in ("binary", "nominal"))
    counted = (c for c in unordered if c.name not in means.shares and not (fractions and c.holes.any()))
    return replace(means, levels=means.levels | {column.name: levels_seen(column) for column in counted})
