"""Imputing a covariate that the model multiplies, squares or transforms (Bartlett et al. 2015).

No regression of x on the outcome agrees with such a model, so x is drawn from

    p(x | the rest)  ∝  p(x | other covariates) · p(outcome | covariates) · p(auxiliaries | outcome, covariates)

where the middle factor is the analysis model itself. Auxiliary columns come last, so that one which merely echoes the
outcome cannot bring a straight-line relation back in.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from advisor.methods.chained import outcome_models
from advisor.methods.chained.auxiliaries import MOST_TRAITS, Auxiliaries
from advisor.methods.chained.column_models import DRAWERS, Matching
from advisor.methods.chained.covariate_models import COVARIATE_MODELS, CovariateModel
from advisor.methods.chained.drawing import Drawer, Equation, Turn
from advisor.methods.encoding import Encoded
from advisor.methods.task import Task
from advisor.missingness.findings.clusters import cluster_column
from advisor.models.estimable import analysed_rows
from advisor.models.formula import Factor, Formula, columns_of
from advisor.models.regression import default_family
from advisor.numerics.arrays import Floats, Mask, Rows, draw_by_scores, location_and_scale
from advisor.numerics.linear import independent
from advisor.numerics.newton import WEAK_RIDGE
from advisor.specs.errors import AdvisorError, listing

CANDIDATES = {False: 14, True: 40}  # tried for each hole in a sweep; more where a curve can give it two likely values
BATCH_CELLS = 1_000_000  # of candidate designs held at once
MOST_TEACHING_ROWS = 4000  # observed rows from which the auxiliaries' part is learnt; it bounds the time of a sweep
FAINT_RIDGE = 1e-3  # a close proxy for a number needs a very large coefficient
IMPOSSIBLE = -1e9


@dataclass(frozen=True, eq=False)
class CompatibleEquation(Equation):
    covariate_model: type[CovariateModel]
    encoded: Encoded
    formula: Formula
    family: str
    analysed: Mask  # the rows that will have every column of the model

    @property
    def description(self) -> str:
        return f"{self.covariate_model.name}, compatible with the analysis model"

    @property
    def reads_values(self) -> bool:
        return True

    def indices(self, names: list[str]) -> Rows:
        return np.flatnonzero(np.isin(self.encoded.owners, names))


class Compatible(Drawer):
    name = "imputation compatible with the analysis model"
    equation: CompatibleEquation

    def __init__(self, equation: CompatibleEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        formula, column = equation.formula, equation.column
        self._curved = any(column.name in used for used in equation.encoded.terms.values())
        self._covariate_model = equation.covariate_model(equation, proper, CANDIDATES[self._curved or formula.random])
        self._plain: Drawer = Matching(equation, proper)
        self._started = False
        self._design = equation.indices(["", *formula.covariates, *equation.encoded.terms])
        self._others = np.intersect1d(self._design, equation.predictors)
        owners = equation.encoded.owners
        outside = {owners[j] for j in np.setdiff1d(equation.predictors, self._design)}
        # The parts of a computed outcome may say more than it does, so they count as auxiliary columns.
        outside -= set(formula.outcomes if len(formula.outcomes) == 1 else ())
        self._outside = [block for name, block in equation.encoded.blocks.items() if name in outside]
        self._auxiliaries: Auxiliaries | None = None
        own = np.setdiff1d(self._design, [*self._others, equation.block.flag or 0])
        self._traits = self._design.searchsorted(own if len(own) <= MOST_TRAITS else np.r_[equation.block.slot])
        self._with_value = np.union1d(equation.observed_rows, column.missing_rows)
        self._analysed = np.flatnonzero(equation.analysed)
        self._inside = equation.analysed[column.missing_rows]

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        """Plain matching starts the chain off, and serves the rows that the analysis will leave out."""
        fill = np.empty(len(self._inside)) if self._started and self._inside.all() else self._plain.draw(turn, rng)
        if self._started and self._inside.any():
            fill[self._inside] = self._redraw(turn, self.equation.column.missing_rows[self._inside], rng)
        self._started = True
        return fill

    def _redraw(self, turn: Turn, holes: Rows, rng: np.random.Generator) -> Floats:
        current = turn.values[self.equation.column.name]
        seen = self._analysed[self.equation.column.known[self._analysed] & bool(self._outside)]
        seen = seen if len(seen) <= MOST_TEACHING_ROWS else rng.choice(seen, MOST_TEACHING_ROWS, replace=False)
        rows, x = np.concatenate([seen, holes]), _independent_part(turn.matrix, self._with_value, self._others)[1]
        candidates, scores = self._covariate_model.propose(
            x, current[self._with_value], self._with_value.searchsorted(rows), rng
        )
        columns, design = _independent_part(turn.matrix, self._analysed, self._design)
        y, places = self._outcome(turn), self._analysed.searchsorted(rows)
        likelihood = outcome_models.fitted(self.equation.family, design, y, self.proper, rng)
        traits = np.empty((len(self._traits) * bool(len(seen)), *candidates.shape))
        size = max(BATCH_CELLS // (len(candidates) * len(self._design)), 1)
        for batch in (slice(start, start + size) for start in range(0, len(rows), size)):
            designs = self._designs(turn.matrix, turn.values, rows[batch], candidates[:, batch])
            possible = np.isfinite(designs @ np.ones(designs.shape[2]) + candidates[:, batch])
            designs[~possible] = 0.0
            traits[:, :, batch] = designs[:, :, self._traits[: len(traits)]].transpose(2, 0, 1)
            fit = likelihood(designs[:, :, self._design.searchsorted(columns)], places[batch])
            scores[:, batch] = np.where(possible, scores[:, batch] + fit, IMPOSSIBLE)
        if len(seen):
            picked = np.nan_to_num(np.abs(candidates[:, : len(seen)] - current[seen]), nan=np.inf).argmin(axis=0)
            outcome = self._as_predictor(turn, y)
            if self._auxiliaries is None:
                ridge = WEAK_RIDGE if self.equation.column.categorical else FAINT_RIDGE
                known = np.hstack([design, outcome])
                self._auxiliaries = Auxiliaries(self._outside, turn.matrix[self._analysed], known, ridge)
            matrix = turn.matrix[rows]
            given, drawing = np.hstack([matrix[:, self._others], outcome[places]]), rng if self.proper else None
            scores[:, len(seen) :] += self._auxiliaries.tilt(matrix, given, traits, scores, picked, drawing)
        chosen = candidates[draw_by_scores(scores[:, len(seen) :], rng), np.arange(len(seen), len(rows))]
        return np.where(np.isfinite(chosen), chosen, current[holes])

    def _outcome(self, turn: Turn) -> Floats:
        """A covariate that is added into the outcome, as in a change from baseline, is left out of it here."""
        formula = self.equation.formula
        shared = dict.fromkeys({self.equation.column.name} & set(formula.outcomes), np.zeros(len(turn.matrix)))
        y = formula.response.expression.evaluate({**turn.values, **shared})[self._analysed]
        if not np.isfinite(y).all():
            raise AdvisorError(f"{formula.response.name} cannot be computed in every row, as with a division by zero.")
        return y

    def _as_predictor(self, turn: Turn, y: Floats) -> Floats:
        if len(outcomes := self.equation.formula.outcomes) == 1:
            return turn.matrix[self._analysed, self.equation.encoded.blocks[outcomes[0]].slot]
        center, scale = location_and_scale(y)
        return np.asarray((y - center) / scale)[:, None]

    def _designs(self, matrix: Floats, values: Mapping[str, Floats], rows: Rows, candidates: Floats) -> Floats:
        """The rows' design under each candidate, as (candidates, rows, design)."""
        equation, repeats = self.equation, len(candidates)
        tried = {name: np.tile(values[name][rows], repeats) for name in equation.formula.covariates if name in values}
        tried[equation.column.name] = candidates.ravel()
        designs = np.tile(matrix[rows[:, None], self._design], (repeats, 1))
        own = np.arange(equation.block.slot.start, equation.block.slot.stop)
        designs[:, self._design.searchsorted(own)] = equation.block.encode(candidates.ravel())
        if self._curved:
            indices, entries = equation.encoded.terms_of(equation.column.name, tried)
            designs[:, self._design.searchsorted(indices)] = entries
        return designs.reshape(repeats, len(rows), -1)


def _independent_part(matrix: Floats, rows: Rows, columns: Rows) -> tuple[Rows, Floats]:
    part = matrix[rows[:, None], columns]
    kept = independent(part.T @ part)
    return columns[kept], part[:, kept]


def made_compatible(task: Task, encoded: Encoded, equation: Equation) -> Equation:
    """The equation, with its model moved into the first factor above if one of the model's terms needs that."""
    formula, name = task.formula, equation.column.name
    # A random slope is an interaction with the clusters.
    sloped = formula.slopes if formula and task.table.with_role("cluster") else ()
    if formula is None or not any(name in used for used in [*encoded.terms.values(), sloped]):
        return equation
    found = f"The model has an interaction or transformation of {name}, which has holes"
    if equation.model not in COVARIATE_MODELS:
        usable = listing(key for key, drawer in DRAWERS.items() if drawer in COVARIATE_MODELS)
        raise AdvisorError(f"{found}, and {equation.model.name} would bias it. Use mice, with one of {usable}.")
    if fault := why_incompatible(task, encoded, name):
        raise AdvisorError(f"{found}. Imputation compatible with it {fault}, or use the method complete-case.")
    return compatible_with_model(task, encoded, equation)


def why_incompatible(task: Task, encoded: Encoded, name: str) -> str | None:
    formula = task.formula
    assert formula is not None
    if _family(task, formula) not in outcome_models.FAMILIES:
        return f"is built only for {listing(outcome_models.FAMILIES)} regression. Use main effects"
    if _family(task, formula) == "cox" and cluster_column(task.table):
        return "is not built for a Cox model of rows in clusters. Use main effects"
    if not encoded.blocks.keys() & set(formula.outcomes) - set(formula.covariates):
        return "needs an outcome that varies and is not itself a covariate. Change the model"
    if not encoded.values.keys() >= set(formula.columns):
        return "needs more values in some of the model's columns. Leave those out"
    if name in formula.outcomes and not _additive(formula.response):
        return f"allows {name} in the outcome only as part of a weighted sum, such as a change. Change the model"
    return None


def compatible_with_model(task: Task, encoded: Encoded, equation: Equation) -> CompatibleEquation:
    formula = task.formula
    assert formula is not None
    parts = (equation.column, equation.block, Compatible, equation.predictors, equation.donors)
    analysed = analysed_rows(task.table, formula)
    return CompatibleEquation(
        *parts, COVARIATE_MODELS[equation.model], encoded, formula, _family(task, formula), analysed
    )


def _family(task: Task, formula: Formula) -> str:
    return getattr(task.analysis, "family", None) or default_family(formula, task.table)


def refuse_incompatible(task: Task) -> None:
    """For methods that know only straight-line relations."""
    involved = columns_of(*task.formula.nonlinear_terms) if task.formula else ()
    if names := [name for name in involved if len(task.table[name].missing_rows)]:
        raise AdvisorError(
            f"The model has an interaction or transformation of {listing(names)}, which has holes, and this method "
            "would bias it. Use the method mice, which imputes so as to agree with such terms."
        )


def _additive(response: Factor) -> bool:
    """Whether it is a weighted sum of its columns, judged by its running straight between two arbitrary points."""
    points = {name: np.linspace(1 + j, 7 + j * j, 3) for j, name in enumerate(response.expression.columns)}
    low, middle, high = response.expression.evaluate(points)
    return bool(np.isclose(low + high, 2 * middle, rtol=1e-9))
