"""The note that goes with a file made for others: what was filled, how it is flagged, and how to analyse it."""

from collections.abc import Iterator
from textwrap import fill

import numpy as np

from advisor.methods.task import Multiple
from advisor.models.expressions import quote
from advisor.reports import figures
from advisor.reports.document import printable
from advisor.reports.report import subject
from advisor.reports.sections import survey
from advisor.reports.sections.checks import by_column
from advisor.reports.sections.citing import named
from advisor.specs.errors import counted
from advisor.study.results import Results
from advisor.study.structures import surveys

WIDTH = 100


def release_note(results: Results, file: str) -> str:
    parts = (
        fill(printable(part), WIDTH, subsequent_indent="  " * part.startswith("- ")) for part in _parts(results, file)
    )
    return "\n\n".join(parts).replace("\n\n- ", "\n- ") + "\n"


def _parts(results: Results, file: str) -> Iterator[str]:
    imputed, say = results.imputed, results.study.book.say
    table, fills, card = imputed.table, imputed.fills(), results.study.book.card(results.study.method)
    yield say("release-opening", file=file, source=subject(results.study), method=card.name, does=card.does)
    yield say("release-assumes", assumption=results.study.advice.assumption(card.id))
    if models := [model for model in by_column(imputed.imputation) if model.column in fills]:
        yield say("release-filled")
        for model in models:
            count = int(np.count_nonzero(~np.isnan(fills[model.column])))
            using = f", from {named(model.predictors)}" * bool(model.predictors)
            share = figures.percent(100 * count / len(table))
            yield f"- {model.column}: {counted(count, 'value')} ({share} of rows), by {model.model}{using}."
        several = isinstance(imputed.imputation, Multiple)
        if isinstance(imputed.imputation, Multiple) and imputed.imputation.groups:
            yield say("paragraph-by-group", columns=named(imputed.imputation.groups))
        yield say("release-copies", m=imputed.m) if several else say("release-flags")
        yield say("release-relations") + f" {say('release-errors')}" * (not several)
    if table.survey:
        yield from _design(results)


def _design(results: Results) -> Iterator[str]:
    table, say = results.imputed.table, results.study.book.say
    found = surveys.summary(table)
    yield " ".join([say("release-design"), survey.design(results), *survey.adjusting(results)])
    if found["adjusted_weights"]:
        found["weight"] = surveys.with_adjusted_weights(table).names[-1]
        yield say("release-adjusted", column=found["weight"])
    if table.survey and table.survey.collapsed:
        yield say("release-lone")
    roles = {"ids": found["psu"], "strata": found["strata"], "weights": found["weight"]}
    arguments = [f"{key}=~{quote(name) if name else 1}" for key, name in roles.items() if name or key == "ids"]
    yield f"In R: survey::svydesign({', '.join(arguments)}, nest=TRUE, data=...)"
