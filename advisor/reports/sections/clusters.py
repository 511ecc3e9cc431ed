"""How much clusters differ, by a mixed model or estimating equations."""

from collections.abc import Iterator

import numpy as np

from advisor.models.clustered import CORRELATION, Clustered, Mixed
from advisor.reports import figures
from advisor.reports.document import Block, Grid, Heading, Paragraph
from advisor.reports.sections.citing import saying
from advisor.study.results import Results
from advisor.study.structures.clusters import ignored


def components(results: Results) -> list[Block]:
    analysis, say = results.analysis, results.study.book.say
    if not isinstance(analysis, Clustered) or not results.estimates.components:
        return []
    complete = results.complete_case.components if results.complete_case else {}

    def shown(name: str, value: float) -> str:
        if name == "Clusters" and np.isfinite(value):
            return f"{value:,.0f}"
        return figures.number(value, 0.01 if CORRELATION in name else abs(results.estimates.components[name]) / 20)

    rows = [
        [name, shown(name, value), shown(name, complete.get(name, np.nan))]
        for name, value in results.estimates.components.items()
    ]
    note = say(f"components-{analysis.family if isinstance(analysis, Mixed) else 'gee'}", column=analysis.group)
    note += f" {say('components-pooled')}" * (results.imputed.m > 1)
    return [
        Heading(say("components-heading", column=analysis.group), 3),
        Grid(["Figure", "Estimate", "Complete cases"], rows),
        Paragraph(note, quiet=True),
    ]


def written(results: Results) -> Iterator[str]:
    analysis, study, say = results.analysis, results.study, saying(results.study.book)
    if isinstance(analysis, Clustered):
        correlation = next(value for name, value in results.estimates.components.items() if CORRELATION in name)
        key = f"mixed-{analysis.family}" if isinstance(analysis, Mixed) else "gee"
        resampled = study.uncertainty in ("bootstrap", "none")  # the fit's own errors were not used
        yield say("correlation" if resampled else key, correlation=f"{correlation:.2f}")
    if any(ignored(study)):
        yield say("ignores-clusters")
