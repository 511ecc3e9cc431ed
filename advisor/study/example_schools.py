"""The built-in example of rows in clusters."""

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes


def schools(rng: np.random.Generator) -> pd.DataFrame:
    count = 45
    school = np.repeat(np.arange(count), rng.integers(12, 29, count))
    rows, budget = len(school), rng.normal(6000, 800, count).round(-1)
    entry = (50 + rng.normal(0, 3, count)[school] + rng.normal(0, 9, rows)).round()
    tutored = rng.random(rows) < special.expit(rng.normal(-0.7, 0.9, count)[school])
    level = 8 + 0.003 * budget + rng.normal(0, 4, count)
    frame = pd.DataFrame(
        {
            "school": [f"S{number + 1:02}" for number in school],
            "budget": np.where(rng.random(count) < 0.15, np.nan, budget)[school],
            "entry_test": entry,
            "tutored": np.where(tutored, "yes", "no"),
            "score": (level[school] + 0.6 * entry + 3 * tutored + rng.normal(0, 6, rows)).round(),
        }
    )
    return with_holes(with_holes(frame, "tutored", 0.12, {}, rng), "score", 0.2, {"entry_test": -0.9}, rng)
