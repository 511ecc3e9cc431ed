"""Series with a known truth."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def autoregression(rng, length, memory):
    """With variance 1."""
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.normal(size=length + 200))[200:]


def stretches(rng, length, share=0.2, size=6):
    starts = rng.choice(length // size, round(share * length / size), replace=False) * size
    return np.isin(np.arange(length), starts[:, None] + np.arange(size))


def monthly(**columns):
    length = len(next(iter(columns.values())))
    return pd.DataFrame({"date": pd.date_range("2000-01-01", periods=length, freq="MS"), **columns})


def swings(rng):
    return monthly(y=10 + autoregression(rng, 120, 0.7))


def short(rng):
    return monthly(y=10 + autoregression(rng, 48, 0.5))


def noisy(rng):
    return monthly(y=10 + autoregression(rng, 240, 0.9) + rng.normal(size=240))


def growing(rng):
    steps = np.arange(144)
    level = 5 + 0.015 * steps + 0.03 * rng.normal(size=144).cumsum()
    return monthly(y=np.exp(level + 0.3 * np.sin(2 * np.pi * steps / 12) + 0.04 * rng.normal(size=144)))


def related(rng, own_memory=0.5):
    x = autoregression(rng, 180, 0.7)
    return monthly(x=x, y=x + 0.5 * autoregression(rng, 180, own_memory))


@dataclass(frozen=True)
class Scenario:
    make: Callable
    term: str = "y"
    truth: float = np.nan
    model: str | None = None
    together: bool = False  # whether the columns have the same gaps

    def draw(self, seed):
        """The whole table, and the same with a fifth of each series missing in stretches of six."""
        rng = np.random.default_rng(seed)
        whole = self.make(rng)
        holed, gaps = whole.copy(), stretches(rng, len(whole))
        for name in whole.columns[1:]:
            holed.loc[gaps if self.together else stretches(rng, len(whole)), name] = np.nan
        return whole, holed


SCENARIOS = {
    "swings": Scenario(swings, truth=10),
    "short": Scenario(short, truth=10),
    "noisy": Scenario(noisy, truth=10),
    "growing": Scenario(growing),
    "related": Scenario(related, "x", 1, "y ~ x"),
    "together": Scenario(related, "x", 1, "y ~ x", together=True),
}
