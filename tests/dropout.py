"""Simulated trials in which people leave because of their previous score."""

import numpy as np
import pandas as pd
from scipy import special

MONTHS = np.array([2, 4, 6, 8])
EFFECTS = np.array([-1.0, -2.0, -3.0, -4.0])
LAST = "arm: treated vs control at month 8"
MODEL = "score ~ arm + baseline"


def trial(rng, people=200, pull=1.5, leaving=0.2, missed=0.0, slopes=(1.0, 1.0), shape=lambda y: y, level=30.0):
    """The table with holes, and the scores without. `slopes` says how strongly each arm's scores persist."""
    treated = np.arange(people) % 2
    persistence = 0.8 * np.array(slopes)[treated]
    course = [rng.normal(0, 8, people)]
    for _ in MONTHS:
        course.append(persistence * course[-1] + np.sqrt(1 - persistence**2) * rng.normal(0, 8, people))
    latent = np.transpose(course) + np.outer(treated, [0, *EFFECTS])
    scores = shape(level + latent)
    # The leavers are those doing badly, and more so in the control group.
    chance = special.expit(special.logit(leaving) + pull * (latent[:, 1:-1] + 2) / 8 + 0.5 - treated[:, None])
    gone = np.logical_or.accumulate(
        np.column_stack([np.zeros(people, bool), rng.random(chance.shape) < chance]), axis=1
    )
    gone[:, :-1] |= rng.random(chance.shape) < missed
    frame = pd.DataFrame(
        {
            "patient": np.repeat(np.arange(1, people + 1), len(MONTHS)),
            "arm": np.repeat(np.array(["control", "treated"])[treated], len(MONTHS)),
            "baseline": np.repeat(level + latent[:, 0], len(MONTHS)),
            "month": np.tile(MONTHS, people),
            "score": np.where(gone, np.nan, scores[:, 1:]).ravel(),
        }
    )
    return frame, scores[:, 1:]


def widened(frame, name="score_{}m"):
    fixed = [column for column in frame if column not in ("month", "score")]
    wide = frame.pivot(index=fixed, columns="month", values="score").rename(columns=name.format)
    return wide.reset_index().rename_axis(columns=None)
