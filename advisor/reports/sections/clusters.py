"""How much clusters differ, by a mixed model or estimating equations."""

import numpy as np

from advisor.models.clustered import Clustered, Mixed
from advisor.reports import figures
from advisor.reports.document import Block, Grid, Heading, Paragraph
from advisor.study.results import Results


def components(results: Results) -> list[Block]:
    analysis, say = results.analysis, results.study.book.say
    if not isinstance(analysis, Clustered) or not results.estimates.components:
        return []
    complete = results.complete_case.components if results.complete_case else {}

    def shown(name: str, value: float) -> str:
        if name == "Clusters" and np.isfinite(value):
            return f"{value:,.0f}"
        return figures.number(value, 0.01 if "correlation" in name else abs(results.estimates.components[name]) / 20)

    rows = [
        [name, shown(name, value), shown(name, complete.get(name, np.nan))]
        for name, value in results.estimates.components.items()
    ]
    note = say(f"components-{analysis.family if isinstance(analysis, Mixed) else 'gee'}", column=analysis.group)
    note += f" {say('components-pooled')}" * (results.imputed.m > 1)
    return [
        Heading(say("components-heading", column=analysis.group), 3),
        Grid(["", "Estimate", "Complete cases"], rows),
        Paragraph(note, quiet=True),
    ]


def fitting(results: Results) -> str | None:
    """The key of the methods paragraph's sentence on how the model was fitted."""
    analysis = results.analysis
    if not isinstance(analysis, Clustered):
        return None
    return f"mixed-{analysis.family}" if isinstance(analysis, Mixed) else "gee"
