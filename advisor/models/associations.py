"""How measurements go together: correlations, and the reliability of a scale."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from advisor.models.analysis import FitError, means_of, unit_codes
from advisor.models.estimates import Estimates
from advisor.models.serial import Timeline
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import counted, listing
from advisor.tables.table import Fills, Table

FEWEST_ROWS = 4  # Fisher's z has the variance 1 / (n - 3)
_EXACT = 1 - 1e-12


def _scoring(table: Table, names: tuple[str, ...]) -> str:
    labelled = [name for name in names if table[name].coded]
    return f", with the ordered labels of {listing(labelled)} scored in equal steps" * bool(labelled)


def _error(influence: Floats, units: Rows | Timeline | None) -> tuple[float, float]:
    """The standard error and degrees of freedom of a statistic, from each row's influence on it."""
    _, _, df, parts = means_of(influence[None], units)
    return float(np.linalg.norm(parts)), float(df[0])


@dataclass(frozen=True)
class Correlations:
    """Pearson's r for each pair, from the rows that have both."""

    columns: tuple[str, ...]
    description: str
    ratio = None

    @classmethod
    def of(cls, table: Table, names: tuple[str, ...]) -> "Correlations":
        return cls(names, f"Pearson correlations between {listing(names)}{_scoring(table, names)}")

    def fit(self, table: Table, fills: Fills) -> Estimates:
        values = np.array([table[name].filled(fills.get(name)) for name in self.columns])
        units, (first, second) = Timeline.of(table) or unit_codes(table), np.triu_indices(len(values), 1)
        terms = tuple(f"{a} with {b}" for a, b in combinations(self.columns, 2))
        known = ~np.isnan(values) * 1.0
        with np.errstate(all="ignore"):
            centred = np.nan_to_num(values - (np.nansum(values, axis=1) / known.sum(axis=1))[:, None])
            # Entry [a, b] describes column a in the rows that also have b.
            counts = known @ known.T
            means = centred @ known.T / counts
            spreads = np.sqrt(centred**2 @ known.T / counts - means**2)
            r = ((centred @ centred.T / counts - means * means.T) / (spreads * spreads.T))[first, second]
        rows = counts[first, second]
        for j in np.flatnonzero((rows < FEWEST_ROWS) | ~(np.abs(r) < _EXACT)).tolist():
            why = "one determines the other, or does not vary" if rows[j] >= FEWEST_ROWS else "too few rows have both"
            raise FitError(f"The correlation of {terms[j]} has no interval: {why}.")
        errors, df = (1 - r**2) / np.sqrt(rows - 3), np.full(len(r), np.inf)
        for j, (a, b) in enumerate(zip(first, second, strict=True)) if units is not None else ():
            x, y = (np.where(known[p], centred[p] - means[p, q], np.nan) / spreads[p, q] for p, q in ((a, b), (b, a)))
            errors[j], df[j] = _error(x * y - r[j] * (x**2 + y**2) / 2, units)
        return Estimates(terms, r, errors, df, df, rows, rows < 0, scales=tuple("correlation" for _ in terms))


@dataclass(frozen=True)
class Reliability:
    """Cronbach's alpha, with a standard error that does not take the items to be normal (Maydeu-Olivares 2007)."""

    columns: tuple[str, ...]
    reversed: tuple[str, ...]
    description: str
    ratio = None

    @classmethod
    def of(cls, table: Table, names: tuple[str, ...], reversed: tuple[str, ...]) -> "Reliability":
        turned = f", with {listing(reversed, 20)} reversed" * bool(reversed)
        return cls(names, reversed, f"Cronbach's alpha of {listing(names)}{turned}{_scoring(table, names)}")

    def fit(self, table: Table, fills: Fills) -> Estimates:
        items = np.array([table[n].filled(fills.get(n)) * (-1 if n in self.reversed else 1) for n in self.columns])
        used, units = ~np.isnan(items).any(axis=0), unit_codes(table)
        if used.sum() < FEWEST_ROWS:
            raise FitError(f"Only {counted(int(used.sum()), 'row')} had every item.")
        items, units = items[:, used], None if units is None else units[used]
        items -= items.mean(axis=1, keepdims=True)
        score, squares, k = items.sum(axis=0), (items**2).sum(axis=0), len(items)
        terms, figures = ["alpha"], [_alpha(score, squares, k, units)]
        for name, item in zip(self.columns, items, strict=True) if k > 2 else ():
            terms.append(f"alpha without {name}")
            figures.append(_alpha(score - item, squares - item**2, k - 1, units))
        contrary = [name for name, item in zip(self.columns, items, strict=True) if item @ (score - item) < 0]
        note = "{0} runs against the other items, which lowers alpha. If its wording is reversed, give it as -{0}."
        alpha, errors, df = np.array(figures).T
        return Estimates(
            tuple(terms), alpha, errors, df, df, np.full(len(df), used.sum() * 1.0), df < 0,
            scales=tuple("alpha" for _ in terms), untested=np.ones(len(df), dtype=np.bool_),
            notes=tuple(note.format(name) for name in contrary),
        )  # fmt: skip


def _alpha(score: Floats, squares: Floats, k: int, units: Rows | None) -> tuple[float, float, float]:
    """From each row's total and sum of squares over the k centred items."""
    of_items, of_score = squares.mean(), np.mean(score**2)
    if not of_score > 1e-12 * of_items or (alpha := k / (k - 1) * (1 - of_items / of_score)) > _EXACT:
        raise FitError("Alpha has no interval here: the items are copies of each other, or their total does not vary.")
    return alpha, *_error(k / (k - 1) * (of_items * score**2 / of_score - squares) / of_score, units)
