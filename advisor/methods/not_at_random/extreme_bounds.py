"""The lowest and highest value that each estimate could have, whatever is in the holes (Scheffer 2.3.5).

A mean, a share, a difference between groups and a linear coefficient each move one way with every missing value, so
their extremes come from putting each hole at one of its limits. The result has two terms for each of the analysis's,
and nothing between them: no value inside the range is more credible than another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from advisor.methods.task import ColumnModel, Direct, Task
from advisor.models.analysis import Analysis, FitError, Means
from advisor.models.estimates import Estimates
from advisor.models.formula import levels_seen
from advisor.models.groups import Differences, GroupMeans
from advisor.models.regression import Regression
from advisor.models.survey import SurveyMeans
from advisor.numerics.arrays import Floats, Mask, location_and_scale
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.column import Column, Status
from advisor.tables.table import Fills, Table

ENDS = (", lowest", ", highest")


@dataclass(frozen=True)
class Bounded(Direct):
    terms: tuple[str, ...]  # the analysis's own; `estimates` has the lowest and then the highest of each
    limits: dict[str, tuple[float, float]]  # of the columns of numbers

    def beside(self, other: Estimates) -> Estimates:
        """Another fit of the analysis, with each term under both its names."""
        return _ends(self.terms, [(other, other)] * len(self.terms))

    def to_dict(self) -> dict[str, Any]:
        records = self.estimates.to_records()
        bounds = [
            {"term": term, "lowest": low["estimate"], "highest": high["estimate"]}
            | {"ci_low": low["ci_low"], "ci_high": high["ci_high"]}
            for term, low, high in zip(self.terms, records[::2], records[1::2], strict=True)
        ]
        return {"bounds": bounds}


def limits_of(column: Column) -> tuple[float, float]:
    """Stated bounds come first, since a scale's last point may be one that nobody used."""
    low, high = (end if np.isfinite(end) else own for end, own in zip(column.bounds, column.possible, strict=True))
    return float(low), float(high)


def unlimited(table: Table, analysis: Analysis) -> list[str]:
    """The analysis's columns whose holes could hold any number."""
    columns = (table[name] for name in _roles(analysis)[0])
    return [c.name for c in columns if c.holes.any() and not np.isfinite(limits_of(c)).all()]


def run(task: Task) -> Bounded:
    table, analysis, events = task.table, task.analysis, []
    if lacking := unlimited(table, analysis):
        how = f"State its least and greatest possible values, as in --bounds {lacking[0]}=0:100."
        limited = [name for name in _roles(analysis)[0] if name not in lacking]
        if not limited or not isinstance(analysis, Means | GroupMeans | SurveyMeans):
            raise AdvisorError(f"extreme-bounds needs limits for {listing(lacking)}. {how}")
        means = Means.of(table, limited)
        analysis = means if isinstance(analysis, Means) else replace(analysis, means=means)
        events.append(Event(f"Left out, since no limits are known: {listing(lacking)}. {how}", serious=True))
    names, fixed = _roles(analysis)
    if holed := [name for name in fixed if len(table[name].missing_rows)]:
        raise AdvisorError(f"extreme-bounds needs {listing(holed)} to be complete. Use delta-adjustment.")
    # A hole that is never filled, as in an empty row, still widens the bounds.
    table = table.with_columns(table[name].with_cells(table[name].holes, Status.MISSING) for name in names)
    columns = [table[name] for name in names if len(table[name].missing_rows)]
    fits = []
    for fills in _extreme_fills(columns, _patterns(table, analysis, len(columns))):
        task.monitor.check()
        try:
            fits.append(analysis.fit(table, fills))
        except FitError as error:
            raise FitError(f"The analysis fails with the holes at their limits. {error}") from None
    values = np.nan_to_num([fit.estimate for fit in fits])
    pairs = [(fits[low], fits[high]) for low, high in zip(values.argmin(axis=0), values.argmax(axis=0), strict=True)]
    return Bounded(
        _ends(fits[0].terms, pairs),
        terms=fits[0].terms,
        limits={column.name: limits_of(column) for column in columns if not column.coded},
        models=tuple(ColumnModel(column.name, "its limits; not filled") for column in columns),
        events=tuple(events),
    )


def _roles(analysis: Analysis) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The columns that go to their limits, and those that say in which group or at which point a row is."""
    match analysis:
        case Means():
            return analysis.columns, ()
        case GroupMeans() | SurveyMeans():
            return analysis.means.columns, analysis.groups.columns
        case Differences():
            return _roles(analysis.means)
        case Regression(formula=formula, family=family) if (
            type(analysis) is Regression and formula.response.expression.plain
        ):
            groups = [len(term) == 1 and bool(term[0].levels) for term in formula.terms] in ([], [True])
            if family == "linear" or (groups and family in ("logistic", "poisson")):
                return formula.outcomes, formula.covariates
    raise AdvisorError(
        "extreme-bounds is for means, shares and differences between groups: also a linear regression of an "
        "untransformed outcome, or a logistic one such as y ~ C(group). Use delta-adjustment."
    )


def _patterns(table: Table, analysis: Analysis, count: int) -> Iterator[Sequence[Mask]]:
    """For each column, the rows that go to the top while the rest go to the bottom. Each is tried both ways round."""
    everyone = np.ones(len(table), dtype=np.bool_)
    yield [everyone] * count
    if isinstance(analysis, Differences):
        groups = analysis.means.groups
        yield from ([members] * count for members in groups.members(table, {})[1:])
        if groups.name is None and count == 2:
            yield [everyone, ~everyone]
    elif isinstance(analysis, Regression):
        # A least-squares coefficient is a weighted sum of the outcomes, and these are the signs of the weights.
        values, used = analysis.complete_rows(table, {analysis.formula.outcomes[0]: np.zeros(1)})
        design = analysis.formula.design(values)[1]
        if not np.isfinite(design).all():
            return  # the fit says which term cannot be computed
        for weights in np.linalg.pinv(design / location_and_scale(design)[1]):
            raised = ~everyone
            raised[used] = weights > 0
            yield [raised] * count


def _extreme_fills(columns: list[Column], patterns: Iterator[Sequence[Mask]]) -> Iterator[Fills]:
    """Labels have no order, so each level in turn is the top, with another as the bottom."""
    turns = max((len(column.tally[0]) for column in columns if column.coded), default=1)
    for raised in patterns:
        for turn in range(turns):
            for flipped in (False, True):
                yield {
                    column.name: np.where(rows[column.missing_rows] != flipped, *_top_and_bottom(column, turn))
                    for column, rows in zip(columns, raised, strict=True)
                }


def _top_and_bottom(column: Column, turn: int) -> tuple[Floats | float, Floats | float]:
    if column.coded:
        points = [point for _, point in levels_seen(column)] if len(column.tally[0]) > 1 else column.points.tolist()
        return points[turn % len(points)], points[(turn + 1) % len(points)]
    low, high = limits_of(column)
    if column.intervals is None:
        return high, low
    own = column.intervals[column.missing_rows]
    return np.fmin(high, own[:, 1]), np.fmax(low, own[:, 0])


def _ends(terms: tuple[str, ...], pairs: Sequence[tuple[Estimates, Estimates]]) -> Estimates:
    """Each term as found in the first fit of its pair, and then as in the second."""
    places = [(fit, fit.terms.index(term)) for term, pair in zip(terms, pairs, strict=True) for fit in pair]
    parts: dict[str, Any] = {
        part: np.array([getattr(fit, part)[place] for fit, place in places])
        for part in ("estimate", "std_error", "df", "complete_df", "rows", "proportion")
    }
    return replace(
        Estimates(tuple(term + end for term in terms for end in ENDS), **parts),
        scales=tuple(fit.scales[place] for fit, place in places if fit.scales),
        untested=np.array([not fit.tested[place] for fit, place in places]),
    )
