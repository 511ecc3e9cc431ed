"""How one column's holes are drawn from its predictors. Each chain has its own instance for each column."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.linalg import eigh

from advisor.methods.encoding import Block
from advisor.numerics import categorical
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights, draw_categories
from advisor.numerics.counts import NegativeBinomial
from advisor.numerics.linear import LinearFit, independent, solve
from advisor.numerics.matching import draw_within, match
from advisor.numerics.splines import curved_columns
from advisor.specs.errors import AdvisorError
from advisor.tables.column import Column


@dataclass(frozen=True, eq=False)
class Equation:
    """One incomplete column and how it is modelled. It does not change while the chains run."""

    column: Column
    block: Block
    model: "type[Drawer]"
    predictors: Rows  # columns of the matrix, the intercept first
    donors: int
    curves: tuple[int, ...] = field(default=(), kw_only=True)  # the predictors that were found to act in a curve

    @property
    def description(self) -> str:
        return self.model.name

    @property
    def reads_values(self) -> bool:
        """Whether its model needs the columns' own values, and not only the matrix."""
        return False

    @cached_property
    def observed_rows(self) -> Rows:
        return np.flatnonzero(self.column.known)

    @cached_property
    def observed(self) -> Floats:
        return self.column.values[self.observed_rows]

    @cached_property
    def unobserved_rows(self) -> Rows:
        """The rows to fill, then the others that have no value."""
        others = ~self.column.known
        others[self.column.missing_rows] = False
        return np.concatenate([self.column.missing_rows, np.flatnonzero(others)])


@dataclass(frozen=True)
class Turn:
    """The chain as one column sees it when its turn comes."""

    matrix: Floats
    recipients: Floats  # the rows of the matrix to fill
    products: Floats  # cross-products over the rows where the column is observed
    predictors: Rows
    factor: Floats  # Cholesky factor of the predictors' part of `products`
    values: Mapping[str, Floats] = field(default_factory=dict)  # as filled so far, where the model's terms need them

    def spread_out(self, coefficients: Floats) -> Floats:
        """Coefficients for the whole matrix, which saves copying the predictors out of it."""
        full = np.zeros(self.matrix.shape[1])
        full[self.predictors] = coefficients
        return full


class Drawer(ABC):
    name: ClassVar[str]

    def __init__(self, equation: Equation, proper: bool) -> None:
        """A `proper` model draws its parameters as well, as multiple imputation must."""
        self.equation, self.proper = equation, proper

    @classmethod
    @abstractmethod
    def suits(cls, column: Column, block: Block) -> bool: ...

    @abstractmethod
    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats: ...

    def design(self, turn: Turn) -> tuple[Floats, Floats]:
        """The predictors in the observed rows, and in the rows to fill."""
        observed = turn.matrix.take(self.equation.observed_rows, axis=0)
        return observed.take(turn.predictors, axis=1), turn.recipients[:, turn.predictors]

    def curved_design(self, turn: Turn) -> tuple[Floats, Floats]:
        """With splines for the predictors that need them, or for all. Their knots cover the rows to fill as well."""
        both = np.vstack(self.design(turn))
        bent = both[:, np.isin(turn.predictors, self.equation.curves or turn.predictors)]
        both = np.hstack([both, *(curved_columns(values, values) for values in bent.T)])
        return both[: len(self.equation.observed)], both[len(self.equation.observed) :]

    def matched(self, x: Floats, values: Floats, recipients: Floats, rng: np.random.Generator) -> Floats:
        """Predictive mean matching on a design of the model's own making."""
        kept = independent(x.T @ x)[: max(len(x) // 2, 1)]
        fit = LinearFit.to(x[:, kept], self.equation.block.encode(values)[:, 0])
        drawn = fit.draw(rng)[0] if self.proper else fit.coefficients
        scores = x[:, kept] @ fit.coefficients, recipients[:, kept] @ drawn
        return values[match(*scores, self.equation.donors, rng, self.proper)]

    def regress(self, turn: Turn) -> LinearFit:
        slot = self.equation.block.slot
        xy, yy = turn.products[turn.predictors, slot], turn.products[slot, slot]
        weights = np.ones(1) if len(yy) == 1 else _best_scores(turn, slot)
        return LinearFit.of(turn.factor, xy @ weights, float(weights @ yy @ weights), len(self.equation.observed))


def _best_scores(turn: Turn, slot: slice) -> Floats:
    """Scores for a column's categories that the predictors explain best: the first canonical variate."""
    xy, totals = turn.products[turn.predictors, slot], turn.products[0, slot]
    about_mean = np.outer(totals, totals) / turn.products[0, 0]
    explained, overall = xy.T @ solve(turn.factor, xy) - about_mean, turn.products[slot, slot] - about_mean
    return np.asarray(eigh(explained, overall)[1][:, -1] * np.sqrt(turn.products[0, 0]))


class Matching(Drawer):
    """Donors are scored by the fitted coefficients and recipients by drawn ones (van Buuren 2018, algorithm 3.3)."""

    name = "predictive mean matching"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return True

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        fit, equation = self.regress(turn), self.equation
        drawn = fit.draw(rng)[0] if self.proper else fit.coefficients
        donors = (turn.matrix @ turn.spread_out(fit.coefficients))[equation.observed_rows]
        chosen = match(donors, turn.recipients @ turn.spread_out(drawn), equation.donors, rng, self.proper)
        return equation.observed[chosen]


class Normal(Drawer):
    """Linear regression with normal noise (van Buuren 2018, algorithm 3.1)."""

    name = "normal linear regression"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return column.kind == "continuous" and block.dummies is None and block.transform is None

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        fit = self.regress(turn)
        coefficients, sigma = fit.draw(rng) if self.proper else (fit.coefficients, fit.sigma)
        return self.equation.block.decode(rng.normal(turn.recipients @ turn.spread_out(coefficients), sigma))


class LocalResiduals(Drawer):
    """A donor's value, moved by the difference between the two rows' predictions, so that it can extrapolate."""

    name = "linear regression with residuals from similar rows"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return not column.categorical and block.dummies is None and block.transform is None

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        fit, equation = self.regress(turn), self.equation
        coefficients, sigma = fit.draw(rng) if self.proper else (fit.coefficients, fit.sigma)
        donors = (turn.matrix @ turn.spread_out(fit.coefficients))[equation.observed_rows]
        own = turn.recipients @ turn.spread_out(coefficients)
        # The few nearest donors would lend the same residuals to every row beyond them.
        pool = max(equation.donors, round(2 * np.sqrt(len(donors))))
        residuals = equation.block.encode(equation.observed)[:, 0] - donors
        residuals *= sigma / (residuals.std() or 1.0)
        values = equation.block.decode(own + residuals[match(donors, own, pool, rng, self.proper)])
        values = values.clip(0) if equation.observed.min() >= 0 else values
        return np.rint(values) if equation.column.kind == "count" else values


class Multinomial(Drawer):
    """The parameters are drawn by refitting with Bayesian-bootstrap weights (Newton and Raftery 1994).

    Draws from a normal approximation go wild under separation or with a rare category, and these do not.
    """

    name = "multinomial logistic regression"
    fitter: ClassVar[type[categorical.CategoricalFit]] = categorical.Multinomial

    def __init__(self, equation: Equation, proper: bool) -> None:
        super().__init__(equation, proper)
        self._points, self._codes = np.unique(equation.observed, return_inverse=True)
        self._fits: dict[bytes, categorical.CategoricalFit] = {}

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return column.categorical

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        key, rows = turn.predictors.tobytes(), len(self._codes)
        if key not in self._fits:
            self._fits = {key: self.fitter(self._codes, len(turn.predictors))}
        x, recipients = self.design(turn)
        self._fits[key].fit(x, bootstrap_weights(rows, rng, self.proper))
        return self._points[draw_categories(self._fits[key].probabilities(recipients), rng)]


class Logistic(Multinomial):
    name = "logistic regression"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return column.kind == "binary"


class ProportionalOdds(Multinomial):
    name = "proportional-odds regression"
    fitter = categorical.ProportionalOdds

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return column.kind in ("ordinal", "binary", "count")


class Count(Drawer):
    """Negative binomial regression, with the parameters drawn by refitting with Bayesian-bootstrap weights."""

    name = "negative binomial regression"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        observed = column.values[column.known]
        return not column.categorical and bool(((observed >= 0) & (observed % 1 == 0)).all())

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        x, recipients = self.design(turn)
        fit = NegativeBinomial(self.equation.observed, x.shape[1])
        fit.fit(x, bootstrap_weights(len(x), rng, self.proper))
        return fit.draw(recipients, rng)


class TwoPart(Drawer):
    """Whether the value is zero is drawn by logistic regression, and if it is not, matched among the other values."""

    name = "two-part model (logistic for zero, matching for the amount)"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return not column.categorical and bool((column.values == 0).any())

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        (x, recipients), some = self.design(turn), self.equation.observed != 0
        fit = categorical.Multinomial(some.astype(np.intp), x.shape[1])
        fit.fit(x, bootstrap_weights(len(x), rng, self.proper))
        amounts = self.matched(x[some], self.equation.observed[some], recipients, rng)
        return np.where(draw_categories(fit.probabilities(recipients), rng), amounts, 0.0)


class Spline(Drawer):
    """Matching on a regression in which each numeric predictor may have a smooth curve."""

    name = "matching on a spline regression"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return block.dummies is None

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        x, recipients = self.curved_design(turn)
        if x.shape[1] > len(x) / 2:
            raise AdvisorError(
                f"A spline model for {self.equation.column.name} has {x.shape[1]} coefficients, too many for its "
                f"{len(x)} observed values. Leave some columns out, or choose another column model."
            )
        return self.matched(x, self.equation.observed, recipients, rng)


class Tree(Drawer):
    """A donor from the same leaf of a tree grown with Bayesian-bootstrap weights (van Buuren 2018, section 3.5)."""

    name = "classification and regression tree"

    @classmethod
    def suits(cls, column: Column, block: Block) -> bool:
        return True

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        (x, recipients), equation = self.design(turn), self.equation
        weights = bootstrap_weights(len(x), rng, self.proper)
        grower, y = DecisionTreeClassifier, np.unique(equation.observed, return_inverse=True)[1] * 1.0
        if equation.block.dummies is None:
            grower, y = DecisionTreeRegressor, equation.block.encode(equation.observed)[:, 0]
        tree = grower(min_samples_leaf=equation.donors, random_state=int(rng.integers(2**31))).fit(x, y, weights)
        return equation.observed[draw_within(tree.apply(x), tree.apply(recipients), weights, rng)]


DRAWERS: dict[str, type[Drawer]] = {
    "matching": Matching,
    "normal": Normal,
    "local-residuals": LocalResiduals,
    "logistic": Logistic,
    "multinomial": Multinomial,
    "proportional-odds": ProportionalOdds,
    "count": Count,
    "two-part": TwoPart,
    "spline": Spline,
    "tree": Tree,
}
