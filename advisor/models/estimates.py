"""Estimates with their uncertainty, however it was obtained."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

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

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """The confidence limits. Those of a proportion are found on the logit scale, so they stay within 0 and 1."""
        half = special.stdtrit(self.df, (1 + CONFIDENCE) / 2) * self.std_error
        with np.errstate(all="ignore"):
            logit, logit_half = special.logit(self.estimate), half / (self.estimate * (1 - self.estimate))
            low, high = (
                np.where(self.proportion, special.expit(logit + sign * logit_half), self.estimate + sign * half)
                for sign in (-1, 1)
            )
        return low, high

    @property
    def p_value(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(2 * special.stdtr(self.df, -np.abs(self.estimate / self.std_error)))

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
        }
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
