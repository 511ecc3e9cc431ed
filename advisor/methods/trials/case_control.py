"""Chained equations for matched sets (Seaman and Keogh 2015).

They give two imputation models that agree with conditional logistic regression. One predicts an exposure from case
status, the other covariates and the matching columns. The other uses the totals of the set's other members, and so
stands in for matching that no column records, such as family or neighbourhood. Each equation here has both.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from advisor.methods.chained import column_models
from advisor.methods.chained.drawing import Drawer, Equation, Turn
from advisor.methods.chained.iterating import settled_chains
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.methods.consistent.terms import plain_factor, with_terms
from advisor.methods.multiple.plain import plain_mice
from advisor.methods.task import Multiple, Task
from advisor.models.analysis import unit_codes
from advisor.models.formula import columns_of
from advisor.models.matched import case_status, same_within
from advisor.numerics.arrays import Floats, Mask, Rows, bootstrap_weights, draw_categories, group_sums
from advisor.numerics.categorical import Multinomial
from advisor.numerics.linear import LinearFit, independent
from advisor.numerics.matching import match
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column

MOST_ROUNDS = 4  # in a set with more holes than this, one member says little about another
Sampling = Callable[[Floats, Rows], Floats]  # from the predictors of some rows, and those rows, to their values


def run(task: Task) -> Multiple:
    sets, formula = unit_codes(task.table), task.formula
    if sets is None:
        message = (
            "No matched sets were named, so the study was taken as unmatched. Odds ratios hold, but an intercept or a "
            "mean does not describe the population. If it was matched, name the sets with --cluster."
        )
        return plain_mice(task).noting([Event(message, serious=True)])
    case = case_status(task.table, sets, formula)
    if case is not None and len(case.missing_rows):
        raise AdvisorError(
            f"{case.name} is blank in {counted(len(case.missing_rows), 'row')}. Being a case is how people entered "
            "the study, so it is never imputed. Fill it in from your records, or remove those rows."
        )
    numbers = column_models.Normal if task.options["numbers"] == "normal" else column_models.Matching
    sampler = _SetSampler(_main_effects(task), by_kind(task, numbers), proper=True)
    sampler.equations = [_for_sets(task, sampler, equation, sets, case) for equation in sampler.equations]
    return settled_chains(sampler).noting(_events(task, sets, case))


class _SetSampler(Sampler):
    def sweeps_needed(self, iterations: int) -> int:
        """Even a single incomplete column enters its own model, through the other members."""
        return max(iterations, 2)


def _main_effects(task: Task) -> Task:
    """Interactions and curves are provided for in `_for_sets`, since the usual way assumes unmatched rows."""
    if task.formula is None:
        return task
    categories = [(factor,) for term in task.formula.terms for factor in term if factor.levels]
    others = set(task.formula.covariates) - set(columns_of(*categories))
    plain = [(plain_factor(task.table[name]),) for name in task.formula.covariates if name in others]
    return replace(task, formula=with_terms(task.formula, task.formula.response, [*categories, *plain]))


@dataclass(frozen=True, eq=False)
class _SetEquation(Equation):
    form: type[Drawer]
    sets: Rows
    case: Mask
    totals: Rows  # columns of the matrix whose totals over the other members are predictors
    modifiers: Rows  # columns of the matrix whose slopes differ between cases and controls
    apart: bool  # whether cases and controls are matched on regressions of their own
    shared: bool  # whether the column has one value per set

    @property
    def description(self) -> str:
        how = ", once per set" if self.shared else " on each person and the rest of their set" * bool(len(self.totals))
        return self.form.name + how + ", for cases and controls apart" * self.apart


def _for_sets(task: Task, sampler: Sampler, equation: Equation, sets: Rows, case: Column | None) -> Equation:
    column, encoded, formula = equation.column, sampler.encoded, task.formula
    form = equation.model
    if form is column_models.ProportionalOdds and column.name not in task.column_models:
        form = column_models.Multinomial  # only this agrees with a logistic model of being a case
    if form not in (column_models.Matching, column_models.Normal, column_models.Logistic, column_models.Multinomial):
        raise AdvisorError(
            f"In matched sets, {column.name} can use the column models matching, normal, logistic and multinomial."
        )

    shared = same_within(column, sets) and bool((np.bincount(sets, column.known) > 1).any())
    others = formula.columns if formula else encoded.blocks
    wanted = dict.fromkeys([column.name, *([case.name] if case else []), *others])
    varying = [name for name in wanted if not same_within(task.table[name], sets)]
    totals = np.intersect1d(encoded.indices(varying), [*equation.predictors, *equation.block.indices])
    terms = [term for term in formula.nonlinear_terms if column.name in columns_of(term)] if formula else []
    apart = bool(terms) and case is not None and not issubclass(form, column_models.Multinomial)
    return _SetEquation(
        column, equation.block, _SetDrawer, equation.predictors, equation.donors,
        form=column_models.Matching if apart and column.name not in task.column_models else form,
        sets=sets,
        case=case.values == case.tally[0][-1] if case else np.zeros(len(sets), dtype=bool),
        totals=totals[: len(totals) * (task.options["sets"] == "yes" and not shared)],
        modifiers=encoded.indices([name for name in columns_of(*terms) if name != column.name and not apart]),
        apart=apart,
        shared=shared,
    )  # fmt: skip


class _SetDrawer(Drawer):
    name = "regression within matched sets"
    equation: _SetEquation

    def __init__(self, equation: _SetEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        self._sizes, self._started = np.bincount(equation.sets), False
        self._points, self._codes = np.unique(equation.observed, return_inverse=True)
        self._fits: dict[int, Multinomial] = {}
        of_hole = equation.sets[equation.column.missing_rows]
        order = np.argsort(of_hole, kind="stable")
        self._round = np.empty(len(order), dtype=np.intp)
        self._round[order] = (np.arange(len(order)) - of_hole[order].searchsorted(of_hole[order])) % MOST_ROUNDS

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        """Two holes in one set are drawn in turn. Drawn at once, each would ignore the other's new value."""
        equation, holes = self.equation, self.equation.column.missing_rows
        totals = equation.totals[: len(equation.totals) * self._started]
        members, self._started = turn.matrix[:, totals], True
        own = (totals >= equation.block.slot.start) & (totals < equation.block.slot.stop)
        modifiers = turn.matrix[:, np.intersect1d(equation.modifiers, turn.predictors)] * equation.case[:, None]
        x = np.hstack([turn.matrix[:, turn.predictors], modifiers, self._others(members)])
        # Whole sets are weighted, because their members' equations use the same numbers twice.
        weights = bootstrap_weights(len(self._sizes), rng)[equation.sets]
        sample, fill = self._fitted(x, weights, rng), np.empty(len(holes))
        for number in range(self._round.max() + 1):
            now = self._round == number
            fill[now] = sample(x[holes[now]], holes[now])
            if own.any() and number < self._round.max():
                members[holes[now, None], np.flatnonzero(own)] = equation.block.encode(fill[now])
                x[:, x.shape[1] - len(totals) + np.flatnonzero(own)] = self._others(members[:, own])
        if equation.shared:
            value = np.empty(len(self._sizes))
            value[equation.sets[holes]] = fill
            value[equation.sets[equation.observed_rows]] = equation.observed
            return np.asarray(value[equation.sets[holes]])
        return fill

    def _others(self, members: Floats) -> Floats:
        """The other members' total over the size of the set, so that a few of them count for less than many."""
        sets, centred = self.equation.sets, members - members.mean(axis=0)
        sums = group_sums(centred.T, sets).reshape(-1, len(self._sizes)).T
        return np.asarray((sums[sets] - centred) / self._sizes[sets, None])

    def _fitted(self, x: Floats, weights: Floats, rng: np.random.Generator) -> Sampling:
        equation, rows = self.equation, self.equation.observed_rows
        if issubclass(equation.form, column_models.Multinomial):
            fit = self._fits.setdefault(x.shape[1], Multinomial(self._codes, x.shape[1]))
            fit.fit(x[rows], weights[rows])
            return lambda wanted, _: self._points[draw_categories(fit.probabilities(wanted), rng)]
        if not equation.apart:
            return self._line(x, rows, weights, rng)
        # A curve or an interaction means that cases differ from controls in more than their mean.
        controls, cases = (self._line(x, rows[equation.case[rows] == is_case], weights, rng) for is_case in (0, 1))
        return lambda wanted, at: np.where(equation.case[at], cases(wanted, at), controls(wanted, at))

    def _line(self, x: Floats, rows: Rows, weights: Floats, rng: np.random.Generator) -> Sampling:
        equation, observed = self.equation, self.equation.column.values[rows]
        if len(rows) < 2:
            raise AdvisorError(f"Too few cases or controls have {equation.column.name} to show how the two differ.")
        x, root = x[rows], np.sqrt(weights[rows] / weights[rows].mean())
        kept = independent(x.T @ x)[: len(rows) // 2]
        x, y = x[:, kept], (observed if equation.block.dummies is not None else equation.block.encode(observed)[:, 0])
        drawn = LinearFit.to(x * root[:, None], y * root)
        if equation.form is column_models.Normal:
            return lambda wanted, _: equation.block.decode(
                rng.normal(wanted[:, kept] @ drawn.coefficients, drawn.sigma)
            )
        scores = x @ LinearFit.to(x, y).coefficients
        return lambda wanted, _: observed[
            match(scores, wanted[:, kept] @ drawn.coefficients, equation.donors, rng, True)
        ]


def _events(task: Task, sets: Rows, case: Column | None) -> Iterator[Event]:
    matched = [c.name for c in task.table.modelled if len(c.tally[0]) > 1 and same_within(c, sets)]
    if matched:
        yield Event(f"The same within each set, and so taken as matched on: {listing(matched, 10)}.")
    elif task.options["sets"] == "no":
        yield Event("No column is the same within each set, so with sets=no the matching was ignored.", serious=True)
    if case is not None and (task.formula is None or task.formula.outcomes != (case.name,)):
        yield Event(
            "Cases were sampled more heavily than controls, so these estimates describe the sample and no population. "
            f"For odds ratios, give a model with {case.name} as its outcome.",
            serious=True,
        )
