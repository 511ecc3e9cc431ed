"""The matched sets of a case-control study, and conditional logistic regression on them."""

import re
from dataclasses import dataclass, replace

import numpy as np

from advisor.models.analysis import FitError, require_finite, unit_codes
from advisor.models.estimates import Estimates
from advisor.models.formula import Formula, columns_of, levels_seen
from advisor.models.regression import RUNAWAY_ERROR, Regression
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.numerics.conditional_logit import ConditionalLogit
from advisor.numerics.linear import independent
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import Column
from advisor.tables.table import Fills, Table

_CASE, _CONTROL = (re.compile(pattern, re.IGNORECASE) for pattern in (r"^case", r"control|^ctrl|^non|^referent"))
ONE_CASE_SHARE = 0.8  # a column is the case status if this share of the sets have exactly one of its rarer value


def same_within(column: Column, sets: Rows) -> bool:
    """Whether no set has two different values of a column, as with one that was matched on."""
    one = np.full(sets.max() + 1, np.nan)
    one[sets[column.known]] = column.values[column.known]
    return bool((one[sets] == column.values)[column.known].all())


def case_status(table: Table, sets: Rows, formula: Formula | None) -> Column | None:
    """The column that marks one case in each set. Failing that, a binary outcome, as when sets have several cases."""
    outcome = table[formula.outcomes[0]] if formula and formula.response.expression.plain else None
    binary = [column for column in table if column.kind == "binary" and len(column.tally[0]) == 2]
    for column in sorted(binary, key=lambda column: column is not outcome):
        cases = np.bincount(sets, column.values == column.tally[0][column.tally[1].argmin()])
        if (cases[np.bincount(sets) > 1] == 1).mean() >= ONE_CASE_SHARE:
            return column
    return outcome if outcome in binary else None


def _case_last(column: Column) -> tuple[tuple[str, float], ...]:
    """The levels as (control, case). "control" sorts after "case", and 1 and 2 are used both ways round."""
    first, last = levels_seen(column)
    if any(pattern.search(label) for pattern in (_CASE, _CONTROL) for label in (first[0], last[0])):
        swap = bool(_CONTROL.search(last[0]) or (_CASE.search(first[0]) and not _CASE.search(last[0])))
    else:
        swap = first[0].lower() not in ("0", "no", "false") and column.tally[1][0] < 0.9 * column.tally[1][1]
    return (last, first) if swap else (first, last)


@dataclass(frozen=True)
class SetCounts:
    used: int  # the sets that have both a case and a control
    alike: int  # those of them whose members agree in every term, and so say nothing
    one_sided: int


@dataclass(frozen=True)
class ConditionalLogistic:
    model: Regression  # gives the rows and the design
    sets: str
    matched_on: tuple[str, ...]  # the model's terms that cannot differ within a set
    ratio = "Odds ratio"
    family = "logistic"

    @classmethod
    def of(cls, table: Table, formula: Formula) -> "ConditionalLogistic | None":
        """None unless the table has sets and the model's outcome is being a case."""
        sets = unit_codes(table)
        case = None if sets is None else case_status(table, sets, formula)
        if sets is None or case is None or (case.name,) != formula.outcomes or not formula.response.expression.plain:
            return None
        assert table.grouping is not None
        fixed = {name for name in formula.covariates if same_within(table[name], sets)}
        idle = tuple(":".join(f.name for f in term) for term in formula.terms if fixed >= set(columns_of(term)))
        if len(idle) == len(formula.terms):
            raise AdvisorError(
                f"The model has nothing that differs within a set of {table.grouping.name}. What was matched on has "
                "no odds ratio, so add an exposure."
            )
        model = Regression(replace(formula, intercept=True), "logistic", _case_last(case))
        return cls(model, table.grouping.name, idle)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.model.columns

    @property
    def description(self) -> str:
        text = f"conditional {self.model.description}, within the matched sets of {self.sets}"
        idle = f", with no odds ratio for {listing(self.matched_on)}, which the matching already holds fixed"
        return text + idle * bool(self.matched_on)

    def counts(self, table: Table, fills: Fills) -> SetCounts:
        _, x, _, sets, _ = self._design(table, fills)
        everyone = unit_codes(table)
        assert everyone is not None
        used = len(np.unique(sets))
        return SetCounts(used, used - len(np.unique(sets[x.any(axis=1)])), int(everyone.max()) + 1 - used)

    def _design(self, table: Table, fills: Fills) -> tuple[list[str], Floats, Mask, Rows, int]:
        """Each row less the first of its set, in the sets that have a case and a control. Last, the complete rows."""
        values, used = self.model.complete_rows(table, fills)
        formula, everyone = self.model.formula, unit_codes(table)
        assert everyone is not None
        names, x = self.model.design(table, values, used)
        idle = (term for term in formula.terms if ":".join(factor.name for factor in term) in self.matched_on)
        dropped = {"Intercept", *(name for term in idle for name, _ in formula.expand(term, values))}
        x = x[:, [name not in dropped for name in names]]
        outcome, sets = values[formula.outcomes[0]], everyone[used]
        case = outcome == self.model.levels[1][1]
        if not (case | (outcome == self.model.levels[0][1])).all():
            raise FitError(f"{formula.response.name} was filled with values between case and control.")
        mixed = ((np.bincount(sets, case) > 0) & (np.bincount(sets, ~case) > 0))[sets]
        _, first, sets = np.unique(sets[mixed], return_index=True, return_inverse=True)
        x = x[mixed]
        return [name for name in names if name not in dropped], x - x[first][sets], case[mixed], sets, len(case)

    def fit(self, table: Table, fills: Fills) -> Estimates:
        names, x, case, sets, rows = self._design(table, fills)
        count = len(np.unique(sets))
        if count <= len(names):
            raise FitError(
                f"The model has {counted(len(names), 'coefficient')} and {counted(count, 'set')} with both a complete "
                "case and a complete control."
            )
        require_finite(zip(names, x.T, strict=True))
        scale = np.sqrt((x**2).mean(axis=0))
        z = x / np.where(scale > 0, scale, 1.0)
        if len(kept := independent(z.T @ z)) < len(names):
            redundant = listing(name for j, name in enumerate(names) if j not in kept)
            raise FitError(f"Within the matched sets, {redundant} never differs, or the other terms determine it.")
        fit = ConditionalLogit(case, sets, len(names))
        fit.fit(z, np.empty(0), tolerance=1e-14)
        covariance = fit.covariance(z)
        if not (np.diag(covariance) < RUNAWAY_ERROR**2).all():
            raise FitError(
                "Some values of the exposures tell every case from its controls (separation), so the model has no "
                "finite odds ratios. Use fewer terms, or merge rare categories."
            )
        covariance, ones = covariance / np.outer(scale, scale), np.ones(len(names))
        return Estimates(
            tuple(names), fit.theta / scale, np.sqrt(np.diag(covariance)),
            np.inf * ones, (count - len(names)) * ones, rows * ones, ones < 0, covariance=covariance,
            scales=tuple("ratio" for _ in names),
        )  # fmt: skip
