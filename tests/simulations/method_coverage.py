"""Each model-based method under its own assumptions: python -m tests.simulations.method_coverage [RUNS [NAME ...]].

Tables have 300 rows, and each incomplete column is about 30% missing at random. m is 10, and chains run 10 steps.
"""

from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes
from tests.simulations.scenarios import Scenario, main

ITEMS = ["q1", "q2", "q3", "q4"]


def holed(frame, names, driver, rng):
    for name in names:
        frame = with_holes(frame, name, 0.3, {driver: 1.2}, rng)
    return frame


def normal(rng, rows):
    a = rng.normal(size=rows)
    b = 0.5 * a + rng.normal(size=rows)
    return holed(pd.DataFrame({"a": a, "b": b, "y": a + b + rng.normal(scale=1.5, size=rows)}), "ab", "y", rng)


def monotone(rng, rows):
    frame = normal(rng, rows)
    return frame.assign(b=frame.b.mask(frame.a.isna()))


def skewed(rng, rows):
    x = rng.normal(size=rows)
    return holed(pd.DataFrame({"x": x, "y": np.exp(0.4 * x + 0.3 * rng.normal(size=rows))}), "y", "x", rng)


def three_way(rng, rows):
    a, b = (rng.random((2, rows)) < 0.5) * 1.0
    y = (rng.random(rows) < special.expit(-1 + 2 * a + 2 * b - 4 * a * b)) * 1.0
    frame = pd.DataFrame({"a": a, "b": b, "y": y, "both": y * b})
    return holed(frame, "a", "both", rng).drop(columns="both")


def located(rng, rows):
    group = rng.choice(3, rows, p=[0.4, 0.3, 0.3])
    a = 0.5 * group + rng.normal(size=rows)
    frame = pd.DataFrame({"g": np.array(list("pqr"))[group], "a": a, "y": a + group + rng.normal(scale=1.5, size=rows)})
    return holed(frame, "ga", "y", rng)


@cache
def association_table():
    """Every cell of four five-point items under linear-by-linear association, and its probability."""
    cells = np.indices((5,) * len(ITEMS)).reshape(len(ITEMS), -1).T - 2.0
    pairs = (cells.sum(axis=1) ** 2 - (cells**2).sum(axis=1)) / 2
    return cells + 3, special.softmax(0.3 * pairs - 0.45 * (cells**2).sum(axis=1) + 0.1 * cells[:, 1])


def items(rng, rows):
    cells, chances = association_table()
    return holed(pd.DataFrame(rng.choice(cells, rows, p=chances), columns=ITEMS), ITEMS[1:], "q1", rng)


def item_means():
    cells, chances = association_table()
    return dict(zip(ITEMS[1:3], (chances @ cells)[1:], strict=False))


def scenario(method, make, truth, model=None, **arguments):
    size = {} if method == "fiml" else {"m": 10}
    chains = {"iterations": 10} if method.endswith(("-da", "-linear")) else {}
    return Scenario(make, truth, {"method": method, "model": model} | size | chains | arguments, rows=300)


SLOPES = {"Intercept": 0, "a": 1}
SCENARIOS = {
    "fiml": scenario("fiml", normal, SLOPES, "y ~ a + b"),
    "monotone-regression": scenario("monotone-regression", monotone, SLOPES, "y ~ a + b"),
    "bayesian-bootstrap": scenario("bayesian-bootstrap", skewed, {"y": np.exp(0.125)}),
    "bootstrap-em": scenario("bootstrap-em", normal, SLOPES, "y ~ a + b"),
    "normal-da": scenario("normal-da", normal, SLOPES, "y ~ a + b"),
    "saturated": scenario("categorical-da", three_way, {"b": 2, "a:b": -4}, "y ~ a * b"),
    "two-way": scenario("categorical-da", items, item_means(), options={"form": "two-way"}),
    "mixed-da": scenario("mixed-da", located, {"Intercept": 0, "a": 1, "g[T.r]": 2}, "y ~ a + g"),
    "linear-by-linear": scenario("linear-by-linear", items, item_means()),
}

if __name__ == "__main__":
    main(SCENARIOS)
