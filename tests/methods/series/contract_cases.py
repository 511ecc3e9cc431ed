import numpy as np
import pandas as pd

from tests.methods.cases import Case
from tests.series import autoregression


def shuffled_series(seed, rows):
    """Two related series and a category, with the rows out of order under an index of their own."""
    rng = np.random.default_rng(seed)
    weight = 70 + 5 * autoregression(rng, rows, 0.8)
    frame = pd.DataFrame({"time": 1960 + np.arange(rows) / 12, "weight": weight})
    frame["region"] = np.where(autoregression(rng, rows, 0.7) > 0, "north", "east")
    frame["height"] = 100 + weight + 3 * autoregression(rng, rows, 0.5)
    for name in ("weight", "region"):
        frame[name] = frame[name].mask(rng.random(rows) < 0.15)
    return frame.iloc[rng.permutation(rows)].set_axis(pd.RangeIndex(rows) * 3 + 5)


_QUICK = {"kalman": {"model": "level swings", "season": "none"}, "arima": {"order": "1,0,0 0,1,1", "season": "none"}}
CASES = {
    method: Case(shuffled_series, {"options": _QUICK[method]} if method in _QUICK else {})
    for method in ("arima", "interpolation", "kalman", "locf", "period-ratio", "year-on-year")
}
