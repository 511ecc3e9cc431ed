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
from advisor.methods.chained.auxiliaries import Auxiliaries
from advisor.methods.chained.column_models import DRAWERS, Drawer, Equation, Matching, Turn
from advisor.methods.chained.covariate_models import COVARIATE_MODELS, CovariateModel
from advisor.methods.chained.outcome_models import Likelihood
from advisor.methods.chained.usable import analysed_rows
from advisor.methods.encoding import Encoded
from advisor.methods.task import Task
from advisor.models.formula import Factor, Formula, columns_of
from advisor.models.regression import default_family
from advisor.numerics.arrays import Floats, Mask, Rows, draw_by_scores
from advisor.numerics.linear import independent
from advisor.specs.errors import AdvisorError, listing

BATCH_CELLS = 1_000_000  # of candidate designs held at once
FEW_VALUES = 10  # the residuals of an outcome with no more have no smooth density to estimate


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

    def indices(self, names: list[str]) -> Rows:
        return np.flatnonzero(np.isin(self.encoded.owners, names))


class Compatible(Drawer):
    name = "imputation compatible with the analysis model"
    equation: CompatibleEquation

    def __init__(self, equation: CompatibleEquation, proper: bool) -> None:
        super().__init__(equation, proper)
        formula, column = equation.formula, equation.column
        self._covariate_model = equation.covariate_model(equation, proper)
        self._plain, self._started = Matching(equation, proper), False
        self._design = equation.indices(["", *formula.covariates, *equation.encoded.terms])
        self._others = np.intersect1d(self._design, equation.predictors)
        self._outcome = np.setdiff1d(equation.indices(list(formula.outcomes)), self._design)
        self._auxiliaries: Auxiliaries | None = None
        self._with_value = np.union1d(equation.observed_rows, column.missing_rows)
        self._analysed = np.flatnonzero(equation.analysed)
        self._inside = equation.analysed[column.missing_rows]

    @classmethod
    def suits(cls, column: object, block: object) -> bool:
        return True

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        """Plain matching starts the chain off, and serves the rows that the analysis will leave out."""
        fill = np.empty(len(self._inside)) if self._started and self._inside.all() else self._plain.draw(turn, rng)
        if self._started and self._inside.any():
            fill[self._inside] = self._redraw(turn, self.equation.column.missing_rows[self._inside], rng)
        self._started = True
        return fill

    def _redraw(self, turn: Turn, holes: Rows, rng: np.random.Generator) -> Floats:
        current = turn.values[self.equation.column.name]
        x = _independent_part(turn.matrix, self._with_value, self._others)[1]
        candidates, scores = self._covariate_model.propose(
            x, current[self._with_value], self._with_value.searchsorted(holes), rng
        )
        columns, design = _independent_part(turn.matrix, self._analysed, self._design)
        likelihoods = self._likelihoods(turn, design, rng)
        size = max(BATCH_CELLS // (len(candidates) * len(self._design)), 1)
        for start in range(0, len(holes), size):
            batch = slice(start, start + size)
            designs = self._designs(turn.matrix, turn.values, holes[batch], candidates[:, batch])
            possible = np.isfinite(designs.sum(axis=2) + candidates[:, batch])
            designs[~possible] = 0.0
            designs = designs[:, :, self._design.searchsorted(columns)]
            fit = sum(likelihood(designs, self._analysed.searchsorted(holes[batch])) for likelihood in likelihoods)
            scores[:, batch] = np.where(possible, scores[:, batch] + fit, -1e300)
        chosen = candidates[draw_by_scores(scores, rng), np.arange(len(holes))]
        return np.where(np.isfinite(chosen), chosen, current[holes])

    def _likelihoods(self, turn: Turn, design: Floats, rng: np.random.Generator) -> list[Likelihood]:
        equation, matrix, names = self.equation, turn.matrix[self._analysed], self.equation.formula.outcomes
        outcome = matrix[:, self._outcome]
        if equation.family != "linear":
            y = turn.values[names[0]][self._analysed]
            first = outcome_models.discrete(equation.family, design, outcome[:, :0], y, self.proper, rng)
        elif len(names) == 1 and len(np.unique(outcome[:, 0])) > FEW_VALUES:
            first = outcome_models.shaped(design, outcome[:, 0], self.proper, rng)
        else:
            first = outcome_models.normal(design, outcome[:, :0], outcome, self.proper, rng)
        if self._auxiliaries is None:
            outside = np.setdiff1d(equation.predictors, np.union1d(self._design, self._outcome))
            blocks = [block for block in equation.encoded.blocks.values() if block.slot.start in outside]
            known, others = np.hstack([design, outcome]), np.hstack([matrix[:, self._others], outcome])
            self._auxiliaries = Auxiliaries(blocks, matrix, known, others, matrix[:, equation.block.slot])
        return [first, *self._auxiliaries.likelihoods(matrix, design, outcome, self.proper, rng)]

    def _designs(self, matrix: Floats, values: Mapping[str, Floats], rows: Rows, candidates: Floats) -> Floats:
        """The rows' design under each candidate, as (candidates, rows, design)."""
        equation, repeats = self.equation, len(candidates)
        tried = {name: np.tile(values[name][rows], repeats) for name in equation.formula.covariates if name in values}
        tried[equation.column.name] = candidates.ravel()
        designs = np.tile(matrix[rows[:, None], self._design], (repeats, 1))
        own = np.arange(equation.block.slot.start, equation.block.slot.stop)
        designs[:, self._design.searchsorted(own)] = equation.block.encode(candidates.ravel())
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
    if formula is None or not any(name in used for used in encoded.terms.values()):
        return equation
    family = getattr(task.analysis, "family", None) or default_family(formula, task.table)
    found = f"The model has an interaction or transformation of {name}, which has holes"
    if equation.model not in COVARIATE_MODELS:
        usable = listing(key for key, drawer in DRAWERS.items() if drawer in COVARIATE_MODELS)
        raise AdvisorError(f"{found}, and {equation.model.name} would bias it. Use mice, with one of {usable}.")
    fault = None
    if family not in outcome_models.FAMILIES:
        fault = f"is built only for {listing(outcome_models.FAMILIES)} regression. Use main effects"
    elif not encoded.blocks.keys() & set(formula.outcomes) - set(formula.covariates):
        fault = "needs an outcome that varies and is not itself a covariate. Change the model"
    elif len(formula.outcomes) > 1 and not _additive(formula.response):
        fault = f"needs an outcome that is one column or a weighted sum. Give {formula.response.name} its own column"
    if fault:
        raise AdvisorError(f"{found}. Imputation compatible with it {fault}, or use the method complete-case.")
    analysed = analysed_rows(task.table, formula)
    parts = (equation.column, equation.block, Compatible, equation.predictors, equation.donors)
    return CompatibleEquation(*parts, COVARIATE_MODELS[equation.model], encoded, formula, family, analysed)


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
