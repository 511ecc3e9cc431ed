"""Estimates with their uncertainty, however it was obtained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from advisor.models.hypotheses import JointTest, places_of, weights_of
from advisor.models.scales import LINKS, Scale, linked, unlinked
from advisor.numerics.arrays import Floats, Mask
from advisor.numerics.joint_tests import wald
from advisor.specs.errors import AdvisorError, listing

CONFIDENCE = 0.95


@dataclass(frozen=True, eq=False)
class Estimates:
    """One entry per term in each array. NaN stands for a figure that does not exist."""

    terms: tuple[str, ...]
    estimate: Floats
    std_error: Floats
    df: Floats  # infinite where the test is a z test
    complete_df: Floats  # what a t test would have with no holes; Rubin's rules start from it
    rows: Floats
    proportion: Mask
    fmi: Floats | None = None
    mc_error: Floats | None = None
    covariance: Floats | None = None  # between the terms, for contrasts and joint tests
    scales: tuple[Scale, ...] = ()  # of each term; none when all are plain
    untested: Mask | None = None  # terms such as a mean, for which a test against zero says nothing
    sets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # terms to test together, as a factor's are
    components: Mapping[str, float] = field(default_factory=dict)  # figures without an error, such as variances
    basis: Mapping[str, "Estimates"] = field(default_factory=dict)  # further joint tests, of figures not worth showing
    variance_table: bool = False  # every set is tested, as in an analysis of variance, even a set of one
    residual_variance: float = np.nan  # of a linear model with independent rows
    notes: tuple[str, ...] = ()  # what must be read with these estimates
    serial: bool = False  # from a series, whose degrees of freedom do not count rows

    @property
    def tested(self) -> Mask:
        return np.ones(len(self.terms), dtype=np.bool_) if self.untested is None else ~self.untested

    @property
    def ratios(self) -> Mask:
        """The terms that are logarithms of the odds, rate or hazard ratios that readers expect."""
        return np.asarray(np.array(self.scales or ["plain"] * len(self.terms)) == "ratio")

    @property
    def normal(self) -> tuple[Floats, Floats]:
        """The estimates and standard errors on the scales on which they are pooled and tested."""
        estimate, slope = linked(self.estimate, self.scales)
        with np.errstate(invalid="ignore"):
            return estimate, self.std_error * slope

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """The confidence limits. Those of a proportion are found on the logit scale, so they stay within 0 and 1."""
        center, error = self.normal
        half = special.stdtrit(self.df, (1 + CONFIDENCE) / 2) * error
        with np.errstate(all="ignore"):
            logit, logit_half = special.logit(self.estimate), half / (self.estimate * (1 - self.estimate))
            low, high = (
                np.where(self.proportion, special.expit(logit + sign * logit_half), center + sign * half)
                for sign in (-1, 1)
            )
        return unlinked(low, self.scales), unlinked(high, self.scales)

    @property
    def p_value(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.where(self.tested, 2 * special.stdtr(self.df, -np.abs(np.divide(*self.normal))), np.nan)

    @property
    def tests(self) -> list[JointTest]:
        """The joint tests that are shown unasked."""
        return self.usual_tests(None)

    def usual_tests(self, method: str | None) -> list[JointTest]:
        names = [name for name, terms in self.sets.items() if len(terms) > 1 or self.variance_table]
        return [self.test(name, method=method) for name in [*names, *self.basis]] if self.has_covariance else []

    def test(self, *names: str, method: str | None = None) -> JointTest:
        """Whether these terms are all zero. A factor's name stands for all its levels. `method` is D1, D2 or D3."""
        self.require_covariance()
        if len(names) == 1 and (basis := self.basis.get(names[0])):
            return basis.test_at(names[0], list(range(len(basis.terms))), method)
        title, places = places_of(names, self.terms, self.sets)
        self._require_linear(places)
        return self.test_at(title, places, method)

    def test_at(self, name: str, places: list[int], method: str | None) -> JointTest:
        if method:
            raise AdvisorError(f"The test {method} pools several imputed copies, and there are none here. Use mice.")
        statistic = wald(self.estimate[places], self.require_covariance()[np.ix_(places, places)])
        df, squares = float(self.df[places].min()), self.sum_of_squares(statistic)
        test = JointTest(name, "Wald", statistic / len(places), len(places), df, sum_of_squares=squares)
        return test.from_waves(df) if self.serial else test

    def sum_of_squares(self, wald_statistic: float) -> float:
        return wald_statistic * self.residual_variance if self.variance_table else np.nan

    def contrast(self, *contrasts: str | Mapping[str, float]) -> "Estimates":
        """Weighted sums of the terms, each written as text ("a - b") or as weights ({"a": 1, "b": -1})."""
        return self.combined(self.weights(contrasts))

    def weights(self, contrasts: Sequence[str | Mapping[str, float]]) -> dict[str, Floats]:
        if not contrasts:
            raise AdvisorError('Name a contrast, as in "a - b".')
        weights = dict(weights_of(contrast, self.terms) for contrast in contrasts)
        self._require_linear(np.flatnonzero(np.any(list(weights.values()), axis=0)).tolist())
        return weights

    def combined(self, weights: Mapping[str, Floats]) -> "Estimates":
        matrix = np.array(list(weights.values()))
        used = matrix != 0
        # A term that has no estimate spoils only the sums that it is in.
        gaps = np.where((used & np.isnan(self.estimate + self.std_error)).any(axis=1), np.nan, 1.0)
        covariance = matrix @ np.nan_to_num(self.require_covariance()) @ matrix.T * np.outer(gaps, gaps)
        df, complete_df = (np.where(used, own, np.inf).min(axis=1) for own in (self.df, self.complete_df))
        return Estimates(
            tuple(weights), matrix @ np.nan_to_num(self.estimate) * gaps, np.sqrt(covariance.diagonal().clip(0)), df,
            complete_df, (used * self.rows).max(axis=1), df < 0, covariance=covariance, serial=self.serial,
            scales=tuple("ratio" if self.ratios[own].all() else "plain" for own in used),
        )  # fmt: skip

    @property
    def has_covariance(self) -> bool:
        """Not so where the standard errors were found afresh, as by resampling, and the covariance was not."""
        if self.covariance is None or np.isnan(self.std_error).all():
            return False
        return bool(np.allclose(self.covariance.diagonal(), self.std_error**2, rtol=1e-6, atol=0, equal_nan=True))

    def require_covariance(self) -> Floats:
        if self.covariance is None or not self.has_covariance:
            raise AdvisorError(
                "Joint tests and contrasts need the covariance of the estimates, which this analysis and method do not "
                "give. A regression, means or a t test after multiple imputation does."
            )
        return self.covariance

    def _require_linear(self, places: list[int]) -> None:
        if bounded := [self.terms[j] for j in places if self.scales and self.scales[j] in LINKS]:
            raise AdvisorError(f"{listing(bounded)} cannot be part of a joint test or a contrast.")

    def resampled(self, std_error: Floats, df: Floats, covariance: Floats | None) -> "Estimates":
        """With the uncertainty that resampling found. Nothing is kept that took the filled cells for observed ones."""
        lost = [f"The test of {name} needs multiple imputation, so it is not given." for name in self.basis]
        return replace(
            self, std_error=std_error, df=df, covariance=covariance, basis={}, residual_variance=np.nan,
            notes=(*self.notes, *lost),
        )  # fmt: skip

    def to_frame(self) -> pd.DataFrame:
        low, high = self.limits
        columns = {
            "estimate": self.estimate,
            "std_error": self.std_error,
            "df": self.df,
            "ci_low": low,
            "ci_high": high,
            "p_value": self.p_value,
            "fmi": np.nan if self.fmi is None else self.fmi,
            "mc_error": np.nan if self.mc_error is None else self.mc_error,
        }
        if self.ratios.any():
            with np.errstate(over="ignore"):
                ratios = np.where(self.ratios, np.exp([self.estimate, low, high]), np.nan)
            columns |= dict(zip(("ratio", "ratio_low", "ratio_high"), ratios, strict=True))
        return pd.DataFrame(columns, index=pd.Index(self.terms, name="term"))

    def to_records(self) -> list[dict[str, Any]]:
        """Rows for JSON, with None for anything not finite."""
        return [
            {"term": term} | {str(key): float(value) if np.isfinite(value) else None for key, value in row.items()}
            for term, row in self.to_frame().iterrows()
        ]

    def __repr__(self) -> str:
        return "\n".join([self.to_frame().to_string(float_format="{:.4g}".format), *map(repr, self.tests)])

    def _repr_html_(self) -> str:
        tests = "".join(f"<p>{escape(repr(test))}</p>" for test in self.tests)
        return self.to_frame().to_html(float_format="{:.4g}".format) + tests
