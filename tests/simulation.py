"""Seeded tables with a known truth, and scores for a method over many of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.missingness.amputation import with_holes

AGREEMENT = ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"]


def mixed_table(seed, rows=150):
    """One column of every modelled kind, all related, with MAR holes and an index that is not 0, 1, 2."""
    rng = np.random.default_rng(seed)
    base = rng.normal(size=rows)

    def noisy():
        return base + rng.normal(size=rows)

    frame = pd.DataFrame(
        {
            "driver": base,
            "site": rng.choice(["east", "west"], rows),
            "weight": 70 + 8 * noisy(),
            "height": 170 + 6 * noisy(),
            "visits": rng.poisson(np.exp(0.5 * base)).astype(float),
            "item": np.digitize(noisy(), [-1.5, -0.5, 0.5, 1.5]) + 1.0,
            "mood": np.array(AGREEMENT)[np.digitize(noisy(), [-1.5, -0.5, 0.5, 1.5])],
            "smoker": np.where(noisy() > 0, "yes", "no"),
            "region": np.array(["north", "south", "city"])[
                (np.outer(base, [0, 1, -1]) + rng.gumbel(size=(rows, 3))).argmax(1)
            ],
        },
        index=pd.Index([f"r{number}" for number in rng.permutation(rows)], name="key"),
    )
    for name in frame.columns[2:]:
        frame = with_holes(frame, name, 0.15, {"driver": 0.8}, rng)
    return frame


@dataclass(frozen=True)
class Score:
    bias: float  # in standard deviations of the estimate
    coverage: float


def score(frames, term, truth):
    """`frames` holds one `Estimates.to_frame()` per replication."""
    rows = pd.DataFrame([frame.loc[term] for frame in frames])
    covered = (rows.ci_low <= truth) & (truth <= rows.ci_high)
    return Score(float((rows.estimate.mean() - truth) / rows.estimate.std()), float(covered.mean()))
