"""Questions about several terms of one analysis: whether they are all zero, and what a weighted sum of them is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from advisor.models.expressions import Expression, quote
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError, listing, unknown

WITH_INTERACTIONS = " and its interactions"


@dataclass(frozen=True)
class JointTest:
    """An F test that some terms are all zero. NaN stands for a figure that does not exist."""

    name: str
    method: str  # D1, D2 or D3 after multiple imputation, and otherwise Wald
    statistic: float
    df1: int
    df2: float
    increase: float = np.nan  # in variance, relative to that with no holes
    mc_error: float = np.nan  # of the p value
    sum_of_squares: float = np.nan

    @property
    def p_value(self) -> float:
        if np.isinf(self.df2) or self.df2 > 1e9:
            return float(special.chdtrc(self.df1, self.df1 * self.statistic))
        return float(special.fdtrc(self.df1, self.df2, self.statistic))

    @property
    def fmi(self) -> float:
        return self.increase / (1 + self.increase)

    def from_waves(self, waves: float) -> "JointTest":
        """Hotelling's form, for a series. Its covariance rests on a few waves, and each term tested uses one."""
        left = waves - self.df1 + 1 if waves >= self.df1 else np.nan
        return replace(self, statistic=self.statistic * left / waves, df2=left)

    def to_record(self) -> dict[str, object]:
        names = ("statistic", "df1", "df2", "p_value", "fmi", "mc_error", "sum_of_squares")
        figures = {name: getattr(self, name) for name in names}
        return {"name": self.name, "method": self.method} | {
            k: v if np.isfinite(v) else None for k, v in figures.items()
        }

    def __repr__(self) -> str:
        return (
            f"{self.name}: F({self.df1}, {self.df2:.1f}) = {self.statistic:.4g}, p = {self.p_value:.3g} ({self.method})"
        )


def places_of(names: Sequence[str], terms: Sequence[str], sets: Mapping[str, tuple[str, ...]]) -> tuple[str, list[int]]:
    """A title for these terms and sets of terms, and where their coefficients are."""
    if not names:
        raise AdvisorError("A joint test needs the names of the terms to test.")
    titles = [
        name if name in terms or name + WITH_INTERACTIONS not in sets else name + WITH_INTERACTIONS for name in names
    ]
    for name in (name for name in titles if name not in terms and name not in sets):
        raise unknown("term", name, [*(key.removesuffix(WITH_INTERACTIONS) for key in sets), *terms])
    members = dict.fromkeys(term for name in titles for term in ((name,) if name in terms else sets[name]))
    return listing(titles, 20), [terms.index(term) for term in members]


def weights_of(contrast: str | Mapping[str, float], terms: Sequence[str]) -> tuple[str, Floats]:
    """A name for a contrast, and its weight on each term. It is text such as "a - b", or the weights by term."""
    if not isinstance(contrast, str):
        for name in contrast.keys() - set(terms):
            raise unknown("term", name, terms)
        contrast = " + ".join(f"{weight:.15g} * {name}" for name, weight in contrast.items())
    # Terms hold brackets, colons and minus signs, so they are found whole, the longest first, before any parsing.
    known = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pieces = re.split(rf"(?<![\w.])`?({known})`?(?![\w.\[])", contrast)
    example = f'as in "{" - ".join(terms[:-3:-1])}". The terms are {listing(terms, 12)}.'
    fault = AdvisorError(f"Cannot read the contrast '{contrast}'. It must be a weighted sum of terms, {example}")
    if len(pieces) == 1 or re.search(r"[^\d\s.e()+\-*/]", "".join(pieces[::2])):
        raise fault
    used = list(dict.fromkeys(pieces[1::2]))
    stand_ins = {term: f"t{place}" for place, term in enumerate(used)}
    code = "".join(f" {quote(stand_ins[piece])} " if place % 2 else piece for place, piece in enumerate(pieces))
    # It is linear if it gives zero at zero, and at an arbitrary point what its weights say.
    probes = np.column_stack([np.eye(len(used)), np.zeros(len(used)), np.sqrt(np.arange(len(used)) + 2)])
    try:
        values = Expression.read(code, list(stand_ins.values())).evaluate(
            dict(zip(stand_ins.values(), probes, strict=True))
        )
    except AdvisorError:
        raise fault from None
    own = values[:-2]
    if not (
        np.isfinite(values).all() and own.any() and values[-2] == 0 and np.isclose(own @ probes[:, -1], values[-1])
    ):
        raise fault
    weights = np.zeros(len(terms))
    weights[[terms.index(term) for term in used]] = own
    return contrast.strip(), weights
