"""A survey's design and weights: their diagnostics, and their sentences in the methods paragraph."""

from collections.abc import Iterator
from typing import Any

from advisor.reports import figures
from advisor.reports.document import Block, Grid, Heading, Paragraph
from advisor.reports.sections.citing import named, saying
from advisor.specs.errors import listing
from advisor.study.results import Results
from advisor.study.structures import surveys

_ROWS = {
    "rows": "Rows with a weight",
    "sum": "Sum of the weights",
    "smallest": "Smallest",
    "median": "Median",
    "largest": "Largest",
    "design_effect": "Design effect of the weights",
    "effective_size": "Effective sample size",
}


def weights(results: Results) -> list[Block]:
    table = results.imputed.table
    if table.survey is None:
        return []
    found = surveys.summary(table)
    columns = {"As given": found["design_weights"], "Adjusted": found["adjusted_weights"]}
    shown = {title: own for title, own in columns.items() if own}
    rows = [
        [label, *(f"{own[key]:,}" if key == "rows" else figures.number(own[key]) for own in shown.values())]
        for key, label in _ROWS.items()
    ]
    return [
        Heading("The survey's design and weights", 3),
        Paragraph(" ".join([design(results), *adjusting(results)])),
        Grid(["Weights", *shown], rows),
        Paragraph(results.study.book.say("weights-explained"), quiet=True),
    ]


def design(results: Results) -> str:
    found, say = surveys.summary(results.imputed.table), saying(results.study.book)
    parts = [f"sampling weights ({found['weight']})"] * bool(found["weight"])
    parts += [f"{found['variance_strata']:,} strata ({found['strata']})"] * bool(found["strata"])
    parts += [f"{found['sampling_units']:,} primary sampling units ({found['psu']})"] * bool(found["psu"])
    return say("design" if parts else "no-design", parts=listing(parts), df=f"{found['df']:,}")


def adjusting(results: Results) -> Iterator[str]:
    table, say = results.imputed.table, saying(results.study.book)
    found, adjusted = surveys.summary(table), surveys.adjustment(table)
    if adjusted is None:
        return
    own: dict[str, Any] = found["adjusted_weights"]
    if own["rows"] < (sampled := found["design_weights"]["rows"]):
        rate = figures.percent(100 * own["response_rate"])
        yield say("response", responded=f"{own['rows']:,}", sampled=f"{sampled:,}", rate=rate)
    if adjusted.for_response:
        kind = "classes-named" if own["classes"] and adjusted.recipe.by else own["adjustment"]
        key = f"adjusted-{kind if own['by'] else 'alike'}"
        yield say(key, columns=named(own["by"]), classes=own["classes"])
    if margins := [" by ".join(names) for names in own["margins"]]:
        yield say("raked" if len(margins) > 1 else "post-stratified", margins=named(margins))
    if adjusted.recipe.trim:
        yield say("trimmed", count=f"{own['trimmed']:,}", limit=f"{adjusted.recipe.trim:g}")
    low, high, effect = (figures.number(own[key]) for key in ("smallest", "largest", "design_effect"))
    yield say("weights", low=low, high=high, effect=effect)


def written(results: Results) -> Iterator[str]:
    survey, say = results.imputed.table.survey, saying(results.study.book)
    assert survey is not None
    yield design(results)
    if survey.collapsed:
        yield say("collapsed")
    if outside := int((survey.design_weights == 0).sum()):
        yield say("outside", count=f"{outside:,}")
    yield from adjusting(results)
    if (uncertainty := results.study.uncertainty) != "none":
        key = "rao-wu" if uncertainty == "bootstrap" else "taylor"
        yield say(key, replicates=results.study.book.settings.bootstrap_replicates)
        if survey.adjustment:
            yield say("allowed")
