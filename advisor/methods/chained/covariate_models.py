"""What a covariate might be given the other covariates alone: the first factor of a compatible imputation.

These models are fitted to the column as it is filled so far. Its observed rows alone would mislead, because whether
it is observed may depend on the outcome, which is not among the predictors here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import numpy as np
from scipy import special

from advisor.methods.chained import column_models
from advisor.methods.chained.drawing import Drawer, Equation
from advisor.numerics import categorical
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights
from advisor.numerics.box_cox import ROUND_POWERS, best_power, unit_of
from advisor.numerics.counts import NegativeBinomial
from advisor.numerics.density import KNOTS, ShapedRegression
from advisor.numerics.linear import LinearFit, independent
from advisor.numerics.matching import match
from advisor.specs.errors import AdvisorError

LARGEST_COUNT = 100
Scale = tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]  # a transformation and its inverse


class CovariateModel(ABC):
    name: ClassVar[str]

    def __init__(self, equation: Equation, proper: bool, candidates: int) -> None:
        self.equation, self.proper, self.candidates = equation, proper, candidates

    @abstractmethod
    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Candidates for `values[holes]` and the log of each one's weight, both as (candidates, holes)."""


class Normal(CovariateModel):
    """Candidates are spread evenly over the noise's whole range and weighted by its density.

    Draws from the model itself would hardly ever reach the tail values that an extreme outcome calls for. The current
    value stays among the candidates, which makes the step exact for any number of them.
    """

    name = column_models.Normal.name
    knots: ClassVar[tuple[float, ...]] = ()

    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        return self._propose(x, values, x[holes], values[holes], rng)

    def _propose(
        self, x: Floats, values: Floats, wanted: Floats, current: Floats, rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        forward, back = self._scale(x, values)
        fit = ShapedRegression(x, forward(values), self.proper, rng, self.knots)
        means, sigma, density = wanted @ fit.coefficients, fit.sigma, fit.density
        noise = rng.uniform(density.low, density.high, (self.candidates, len(wanted)))
        noise[0] = np.where(np.isnan(current), noise[0], (forward(current) - means) / sigma)
        return back(means + sigma * noise), density.log_ratio(noise) - np.log(self.candidates)

    def _scale(self, x: Floats, values: Floats) -> Scale:
        block = self.equation.block
        return (lambda numbers: block.encode(numbers)[:, 0]), block.decode


class Shaped(Normal):
    """Regression on the plain, square-root or log scale, whichever fits best, with noise shaped like its residuals.

    A curved term magnifies any error in the covariate's shape, so a normal shape is not assumed.
    """

    name = "linear regression with a fitted scale and shape"
    knots = KNOTS

    def _scale(self, x: Floats, values: Floats) -> Scale:
        if self.equation.observed.min() < 0:
            return super()._scale(x, values)
        power, unit = 1.0, float(values.mean())
        if values.min() > 0:
            power, unit = best_power(values, x, ROUND_POWERS), unit_of(values)

        def back(y: Floats) -> Floats:
            return np.where(power * y >= -1, unit * special.inv_boxcox(y, power), np.nan)

        return (lambda numbers: special.boxcox(numbers / unit, power)), back


class TwoPart(Shaped):
    name = "two-part model (logistic for zero, linear regression for the amount)"

    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        some = values != 0
        fit = categorical.Multinomial(some.astype(np.intp), x.shape[1])
        fit.fit(x, bootstrap_weights(len(x), rng, self.proper))
        none, any_amount = np.log(fit.probabilities(x[holes]) + 1e-300)
        x = x[:, independent(x[some].T @ x[some])[: max(some.sum() // 2, 1)]]
        amounts, scores = self._propose(x[some], values[some], x[holes], np.where(some, values, np.nan)[holes], rng)
        return np.vstack([np.zeros(len(holes)), amounts]), np.vstack([none, scores + any_amount])


class Count(CovariateModel):
    """Every count up to well beyond the largest one seen is a candidate."""

    name = column_models.Count.name

    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        if (largest := self.equation.observed.max()) > LARGEST_COUNT:
            raise AdvisorError(
                f"{self.equation.column.name} reaches {largest:,.0f}. In an interaction or curve the count model "
                f"serves counts up to {LARGEST_COUNT}, so choose another column model."
            )
        fit, counts = NegativeBinomial(values, x.shape[1]), np.arange(2 * largest + 10)[:, None]
        fit.fit(x, bootstrap_weights(len(x), rng, self.proper))
        ways = special.gammaln(counts + fit.size) - special.gammaln(counts + 1) - counts * np.log(fit.size)
        return np.tile(counts, len(holes)), ways + fit.log_density(counts, x[holes] @ fit.theta)


class Matching(CovariateModel):
    """The values of rows with similar predictions. The pool is wide, since the outcome has still to choose from it."""

    name = column_models.Matching.name

    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        encoded = self.equation.block.encode(values)
        centred = encoded - encoded.mean(axis=0)
        # Dummies are reduced to the combination that the predictors explain most.
        fit = LinearFit.to(x, centred @ np.linalg.svd(np.linalg.qr(x)[0].T @ centred, full_matrices=False)[2][0])
        targets = np.tile(x[holes] @ fit.draw(rng, self.proper)[0], self.candidates)
        donors = rng.integers(len(x), size=len(x)) if self.proper else np.arange(len(x))
        pool = max(self.equation.donors, round(len(x) ** (2 / 3)))
        chosen = match((x @ fit.coefficients)[donors], targets, pool, rng, proper=False)
        candidates = np.vstack([values[holes], values[donors[chosen]].reshape(self.candidates, -1)])
        return candidates, np.zeros(candidates.shape)


class Categories(CovariateModel):
    """Every category is a candidate, weighted by its probability."""

    name = column_models.Multinomial.name
    fitter: ClassVar[type[categorical.CategoricalFit]] = categorical.Multinomial

    def __init__(self, equation: Equation, proper: bool, candidates: int) -> None:
        super().__init__(equation, proper, candidates)
        self._points = np.unique(equation.observed)
        self._fits: dict[int, categorical.CategoricalFit] = {}

    def propose(self, x: Floats, values: Floats, holes: Rows, rng: np.random.Generator) -> tuple[Floats, Floats]:
        codes = self._points.searchsorted(values)
        fit = self._fits.setdefault(x.shape[1], self.fitter(codes, x.shape[1]))
        fit.observe(codes)
        fit.fit(x, bootstrap_weights(len(x), rng, self.proper))
        return np.tile(self._points[:, None], len(holes)), np.log(fit.probabilities(x[holes]) + 1e-300)


class Binary(Categories):
    name = column_models.Logistic.name


class Ordered(Categories):
    name = column_models.ProportionalOdds.name
    fitter = categorical.ProportionalOdds


COVARIATE_MODELS: dict[type[Drawer], type[CovariateModel]] = {
    column_models.Matching: Matching,
    column_models.Normal: Normal,
    column_models.Count: Count,
    column_models.TwoPart: TwoPart,
    column_models.Logistic: Binary,
    column_models.Multinomial: Categories,
    column_models.ProportionalOdds: Ordered,
}
