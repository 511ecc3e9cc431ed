"""Estimates with their uncertainty, however it was obtained."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from advisor.models.scales import Scale, linked, unlinked
from advisor.numerics.arrays import Floats, Mask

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
        return self.to_frame().to_string(float_format="{:.4g}".format)

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(float_format="{:.4g}".format)
