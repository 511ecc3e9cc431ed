"""How far the estimates depend on the missing values being like the observed ones."""

from advisor.inference.sensitivity import Sweep
from advisor.methods.not_at_random.shifts import split_key
from advisor.models.analysis import Means
from advisor.reports.document import Block, Heading, Intervals, verdict
from advisor.reports.sections.results import MOST_PANELS, first_drawn, interval, no_effect, of_interest, shown
from advisor.specs.errors import listing
from advisor.study.results import Results

MOST_SWEPT_TERMS = 4


def sensitivity(results: Results) -> list[Block]:
    if results.sensitivity is None:
        return []
    blocks: list[Block] = [
        Heading("If the missing values are unlike the observed ones", 3),
        verdict(results.sensitivity.fine, results.sensitivity.text),
    ]
    return blocks + [_sweep_chart(results, swept) for swept in results.sweeps]


def _sweep_chart(results: Results, swept: Sweep) -> Intervals:
    terms = of_interest(results)
    means = isinstance(results.analysis, Means)
    if means:
        terms = [t for t in terms if any(t == name or t.startswith(f"{name}[") for name in swept.columns)]
    else:
        terms = list(dict.fromkeys(swept.changed_terms(results.estimates) + terms))
    limit = MOST_PANELS if means else MOST_SWEPT_TERMS
    values = [shown(results, scenario.estimates) for scenario in swept.scenarios]
    main = shown(results, results.estimates)
    stated = any(split_key(results.imputed.table, key)[0].name in swept.columns for key in results.imputed.task.shifts)
    panels = {}
    for term in terms[:limit]:
        own = next((i for i, n in enumerate(swept.columns) if means and (term == n or term.startswith(f"{n}["))), 0)
        panels[term] = [interval("as stated", main[term], True)] * stated
        for scenario, value in zip(swept.scenarios, values, strict=True):
            label = f"{scenario.shifts[own].key} {scenario.shifts[own].size}" if scenario.steps else "no shift"
            panels[term].append(interval(label, value[term], not scenario.steps and not stated))
    caption = f"Estimates and 95% intervals when the imputed values of {listing(swept.columns)} are shifted."
    return Intervals(caption + first_drawn(len(terms), limit), dict(panels), no_effect(results))
