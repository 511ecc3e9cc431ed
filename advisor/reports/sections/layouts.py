"""A table 1 or a contingency table, laid out with a column for each group as papers show them."""

import numpy as np

from advisor.models.descriptions import SPREAD, Crosstab, TableOne
from advisor.reports import figures
from advisor.reports.document import Block, Grid, Paragraph
from advisor.study.results import Results


def layout(results: Results) -> list[Block]:
    analysis, found = results.analysis, results.estimates
    if not isinstance(analysis, TableOne | Crosstab):
        return []
    source = analysis if isinstance(analysis, TableOne) else analysis.shares
    groups = {"": "All"} if isinstance(analysis, TableOne) else {}
    groups |= {suffix: suffix.removeprefix(" | ") for suffix in source.groups.suffixes if suffix}
    value, count = (dict(zip(found.terms, own.tolist(), strict=True)) for own in (found.estimate, found.rows))

    def share(term: str) -> str:
        return f"{figures.number(value[term] * count[term], 10)} ({figures.percent(100 * value[term])})"

    def mean(name: str, suffix: str) -> str:
        center, spread = (figures.number(value[name + own + suffix], value[name + SPREAD] / 3) for own in ("", SPREAD))
        return f"{center} ({spread})"

    rows, sizes = [], []
    for name, levels in source.means.levels.items():
        missing = figures.percent(extent) if (extent := _extent(results, name)) else ""
        if not levels:
            rows.append([f"{name}, mean (SD)", *(mean(name, suffix) for suffix in groups), missing])
        for place, (label, _) in enumerate(levels):
            shares = (share(f"{name}[{label}]{suffix}") for suffix in groups)
            rows.append([f"{name}: {label}", *shares, missing * (not place)])
        first = f"{name}[{levels[0][0]}]" if levels else name
        sizes.append([count[first + suffix] for suffix in groups])
    rows.insert(0, ["Rows", *(figures.number(size, 10) for size in np.max(sizes, axis=0)), ""])
    note = "Percentages are within each column of this table."
    note += " Figures are averages over the copies, and counts are rounded." * (results.imputed.m > 1)
    return [
        Grid(["", *groups.values(), "Imputed" if results.study.stacked else "Missing"], rows),
        Paragraph(note, quiet=True),
    ]


def _extent(results: Results, name: str) -> float:
    """Copies made elsewhere do not say why a cell is blank in all of them, so there only the filled cells count."""
    column = results.study.data.table[name]
    if not results.study.stacked:
        return column.extent
    filled = int(np.count_nonzero(~np.isnan(results.imputed.fills().get(name, np.empty(0)))))
    return 100 * filled / max(filled + int(np.count_nonzero(column.known & ~column.holes)), 1)
