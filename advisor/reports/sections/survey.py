"""A survey's design and weights: their diagnostics, and their sentences in the methods paragraph."""

from collections.abc import Iterator
from typing import Any

from advisor.reports import figures
from advisor.reports.document import Block, Grid, Heading, Paragraph
from advisor.specs.errors import listing
from advisor.study import surveys
from advisor.study.results import Results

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
    found, say = surveys.summary(results.imputed.table), results.study.book.say
    parts = [f"sampling weights ({found['weight']})"] * bool(found["weight"])
    parts += [f"{found['variance_strata']:,} strata ({found['strata']})"] * bool(found["strata"])
    parts += [f"{found['sampling_units']:,} primary sampling units ({found['psu']})"] * bool(found["psu"])
    return say("paragraph-design" if parts else "paragraph-no-design", parts=listing(parts), df=f"{found['df']:,}")


def adjusting(results: Results) -> Iterator[str]:
    table, say = results.imputed.table, results.study.book.say
    found, adjusted = surveys.summary(table), surveys.adjustment(table)
    if adjusted is None:
        return
    own: dict[str, Any] = found["adjusted_weights"]
    if own["rows"] < (sampled := found["design_weights"]["rows"]):
        rate = figures.percent(100 * own["response_rate"])
        yield say("paragraph-response", responded=f"{own['rows']:,}", sampled=f"{sampled:,}", rate=rate)
    if adjusted.for_response:
        kind = "classes-named" if own["classes"] and adjusted.recipe.by else own["adjustment"]
        key = f"paragraph-adjusted-{kind if own['by'] else 'alike'}"
        yield say(key, columns=listing(own["by"], 15), classes=own["classes"])
    if margins := [" by ".join(names) for names in own["margins"]]:
        yield say("paragraph-raked" if len(margins) > 1 else "paragraph-post-stratified", margins=listing(margins, 15))
    if adjusted.recipe.trim:
        yield say("paragraph-trimmed", count=f"{own['trimmed']:,}", limit=f"{adjusted.recipe.trim:g}")
    low, high, effect = (figures.number(own[key]) for key in ("smallest", "largest", "design_effect"))
    yield say("paragraph-weights", low=low, high=high, effect=effect)


def sentences(results: Results) -> Iterator[str]:
    """For the methods paragraph."""
    survey, say = results.imputed.table.survey, results.study.book.say
    assert survey is not None
    yield design(results)
    if survey.collapsed:
        yield say("paragraph-collapsed")
    if outside := int((survey.design_weights == 0).sum()):
        yield say("paragraph-outside", count=f"{outside:,}")
    yield from adjusting(results)
    if (uncertainty := "rubin" if results.study.stacked else results.study.card.uncertainty) != "none":
        key = "paragraph-rao-wu" if uncertainty == "bootstrap" else "paragraph-taylor"
        yield say(key, replicates=results.study.book.settings.bootstrap_replicates)
        if survey.adjustment:
            yield say("paragraph-allowed")
