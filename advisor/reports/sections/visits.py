"""The results of repeated measures: the effect at each visit, and the weights if there are any."""

from collections.abc import Iterator, Sequence

import numpy as np

from advisor.methods.likelihood.weighted_gee import WeightedVisits
from advisor.models.visits.analysis import ByVisit
from advisor.reports import figures
from advisor.reports.document import Block, Callout, Curve, Curves, Grid, Heading, Paragraph
from advisor.reports.sections.citing import saying
from advisor.reports.sections.results import no_effect, shown
from advisor.specs.errors import listing
from advisor.study.results import Results


def last_visit(results: Results) -> list[Block]:
    """The result that a trial is usually judged by."""
    analysis = results.analysis
    if not isinstance(analysis, ByVisit):
        return []
    main, course = shown(results, results.estimates), analysis.course
    measure, blocks = (analysis.ratio or "difference").lower(), list[Block]()
    for contrast in (c for c in course.contrasts if c.term in analysis.last_contrasts and c.term in main):
        value, interval = main[contrast.term].cells
        text = (
            f"At {contrast.visit}, the {measure} in {analysis.formula.response.name} for {course.compared} "
            f"{contrast.group} against {course.control[0]} is {value} (95% interval {interval})."
        )
        blocks.append(Callout("Last visit", text, "main"))
    return blocks


def written(results: Results) -> Iterator[str]:
    """Of the emptiest repeated column that matters."""
    study, say = results.study, saying(results.study.book)
    for own in [own for own in study.data.profile.attendance if own.column in study.measured.targets][:1]:
        counts = {
            name: f"{getattr(own, name):,}" for name in ("people", "complete", "dropped_out", "with_missed_visits")
        }
        yield say("dropout", column=own.column, **counts)
        last = [t for t in own.turnout if t.visit == own.turnout[-1].visit and t.due]
        shares = [f"{t.due - t.seen:,} of {t.due:,}" + f" with {own.arm} {t.arm}" * bool(t.arm) for t in last]
        yield from [say("last-visit", shares=listing(shares))] * bool(shares)
        yield from filter(None, [own.about_leavers])


def over_visits(results: Results) -> list[Block]:
    return [*_effects(results), *_weights(results)]


def _effects(results: Results) -> list[Block]:
    analysis = results.analysis
    if not isinstance(analysis, ByVisit) or len(analysis.course.kept) < 2:
        return []
    course, main, naive = analysis.course, shown(results, results.estimates), shown(results, results.complete_case)
    time = course.schedule and results.imputed.table[course.schedule[0]]
    x, axis = np.array(course.kept) + 1.0, "Visit, in order"
    if time and not time.coded and time.kind in ("continuous", "count", "ordinal", "binary") and course.schedule:
        x, axis = course.schedule[1][list(course.kept)], time.name
    panels = []
    for group in dict.fromkeys(contrast.group for contrast in course.contrasts if contrast.term in main):
        terms = [contrast.term for contrast in course.contrasts if contrast.group == group]
        lines: dict[str, Sequence[float]] = {results.label: [main[term].estimate for term in terms]}
        lines["complete cases"] = [naive[term].estimate for term in terms]
        band = [main[term].low for term in terms], [main[term].high for term in terms]
        title = f"{course.compared}: {group} vs {course.control[0]}"
        panels.append(Curve(title, x.tolist(), lines, band, reference=no_effect(results)))
    caption = f"The {(analysis.ratio or 'difference').lower()} in {analysis.formula.response.name} between the groups."
    return [Heading("The effect at each visit", 3), Curves(caption, panels, axis, "95% interval")] if panels else []


def _weights(results: Results) -> list[Block]:
    if not isinstance(weighted := results.imputed.imputation, WeightedVisits):
        return []
    rows = [
        [w.visit, f"{w.due:,}", f"{w.seen:,}", f"{w.total:,.0f}", figures.number(w.largest, 1), f"{w.effective:,.0f}"]
        for w in weighted.weights
    ]
    note = (
        "Those seen stand in for those who left, so the weights should add up to about the number due. Unequal weights "
        "waste information: the last column is the number of equally weighted people who would give as much."
    )
    header = ["Visit", "Due", "Seen", "Sum of weights", "Largest", "Effective number"]
    return [Heading("The weights", 3), Grid(header, rows), Paragraph(note, quiet=True)]
