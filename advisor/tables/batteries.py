"""Questions that share one labelled scale, whose codes give its order whatever the words are."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from advisor.tables.column import Floats
from advisor.tables.levels import Labels
from advisor.tables.raw import RawColumn

_FEWEST_ITEMS = 3
_ROWS_TRIED = 2000
_AGREEMENT = 0.2  # Cohen's kappa
_NEARER = 1.15  # times as often as by chance


def in_battery(item: RawColumn, columns: Mapping[str, RawColumn], labels: Labels) -> bool:
    named = item.codebook.value_labels
    # Labels in alphabetical order were numbered by a program.
    if not named or item.codebook.measure == "nominal" or labels.levels == sorted(labels.levels, key=str.casefold):
        return False
    codes = pd.to_numeric(pd.Series(list(labels.cells.values())), errors="coerce").to_numpy(dtype=np.float64)
    if not np.ptp(codes) < len(named) or (codes % 1).any():
        return False
    scale = np.arange(codes.min(), codes.max() + 1)
    others = [column for column in columns.values() if column is not item and column.codebook.value_labels == named]
    if len(others) + 1 < _FEWEST_ITEMS or not all(code in named for code in scale.tolist()):
        return False
    return not _only_agree(item, others[0], scale)


def _only_agree(first: RawColumn, second: RawColumn, scale: Floats) -> bool:
    """As votes in two elections do: often the same answer, and otherwise no liking for the next code."""
    pairs = np.array(
        [pd.to_numeric(c.cells.iloc[:_ROWS_TRIED], errors="coerce").to_numpy(np.float64) for c in (first, second)]
    )
    pairs = (pairs[:, np.isin(pairs, scale).all(axis=0)] - scale[0]).astype(np.intp)
    seen = np.zeros((len(scale), len(scale)))
    np.add.at(seen, tuple(pairs), 1 / max(pairs.shape[1], 1))
    chance, apart = np.outer(seen.sum(axis=1), seen.sum(axis=0)), np.abs(scale[:, None] - scale)
    if seen.trace() - chance.trace() <= _AGREEMENT * (1 - chance.trace()):
        return False
    near, by_chance = seen[apart == 1].sum() * (1 - chance.trace()), chance[apart == 1].sum() * (1 - seen.trace())
    return bool(near < _NEARER * by_chance)
