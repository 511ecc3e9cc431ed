"""Models with interactions and curves: python -m tests.simulations.interaction_coverage [RUNS [SCENARIO ...]].

40% of the covariate x is missing, more often where the outcome is high. The scenario "default" sets nothing but the
model; the others fix m at 10 to save time.
"""

import numpy as np
import pandas as pd
from scipy import special

from advisor.missingness.amputation import with_holes
from tests.simulations.scenarios import Scenario, main


def covariates(rng, rows):
    w = rng.normal(size=rows)
    return 0.4 * w + np.sqrt(0.84) * rng.normal(size=rows), w


def holed(rng, **columns):
    return with_holes(pd.DataFrame(columns), "x", 0.4, {"y": 1.0}, rng)


def interaction(rng, rows):
    x, w = covariates(rng, rows)
    return holed(rng, x=x, w=w, y=x + w + x * w + rng.normal(size=rows))


def square(rng, rows):
    x = rng.normal(size=rows)
    return holed(rng, x=x, y=x + x**2 + rng.normal(size=rows))


def skewed(rng, rows):
    x, w = covariates(rng, rows)
    x = np.exp(0.6 * x)
    return holed(rng, x=x, w=w, y=x + w + x * w + rng.normal(size=rows))


def logarithm(rng, rows):
    x, w = covariates(rng, rows)
    return holed(rng, x=np.exp(x), w=w, y=x + w + rng.normal(size=rows))


def count_covariate(rng, rows):
    w = rng.normal(size=rows)
    x = rng.negative_binomial(3, 3 / (3 + np.exp(0.7 + 0.3 * w))).astype(float)
    return holed(rng, x=x, w=w, y=0.5 * x + w + 0.5 * x * w + rng.normal(size=rows))


def uniform(rng, rows):
    x = rng.uniform(-2, 2, size=rows)
    return holed(rng, x=x, y=x + x**2 + rng.normal(size=rows))


def zero_heavy(rng, rows):
    x, w = covariates(rng, rows)
    x = np.exp(0.5 * x) * (rng.random(rows) < special.expit(w))
    return holed(rng, x=x, w=w, y=x + w + x * w + rng.normal(size=rows))


def binary_covariate(rng, rows):
    w = rng.normal(size=rows)
    x = rng.random(rows) < special.expit(w)
    return holed(rng, x=np.where(x, "yes", "no"), w=w, y=x + w + 2 * x * w + rng.normal(size=rows))


def logistic(rng, rows):
    x, w = covariates(rng, rows)
    frame = pd.DataFrame({"x": x, "w": w, "y": (rng.random(rows) < special.expit(0.5 * x + 0.5 * w + x * w)) * 1.0})
    return with_holes(frame.assign(both=frame.y * w), "x", 0.4, {"both": 1.0}, rng).drop(columns="both")


def poisson(rng, rows):
    x, w = covariates(rng, rows)
    means = np.exp(0.5 + 0.3 * x + 0.3 * w - 0.3 * x * w)
    return holed(rng, x=x, w=w, y=rng.negative_binomial(4, 4 / (4 + means)).astype(float))


def auxiliary(rng, rows):
    """The holes follow a column outside the model that echoes the outcome, and the outcome and w have holes too."""
    x, w = covariates(rng, rows)
    y = x + w + x * w + rng.normal(size=rows)
    frame = pd.DataFrame(
        {"x": x, "w": w, "y": y, "echo": y + rng.normal(size=rows), "proxy": x + rng.normal(size=rows)}
    )
    for name, share in {"x": 0.4, "w": 0.15, "y": 0.15}.items():
        frame = with_holes(frame, name, share, {"echo": 1.0}, rng)
    return frame


def skewed_auxiliary(rng, rows):
    x, w = covariates(rng, rows)
    frame = pd.DataFrame({"x": x, "w": w, "y": x + w + x * w + rng.normal(size=rows)})
    frame = frame.assign(
        income=np.exp(x + rng.normal(scale=0.7, size=rows)), flag=(x + rng.logistic(size=rows) / 2 > 1) * 1
    )
    return with_holes(frame, "x", 0.4, {"y": 0.7, "income": 0.7}, rng)


def curved_auxiliary(rng, rows):
    """Columns outside the model that are curved in the model's columns, and say nothing more about x."""
    frame = interaction(rng, rows)
    return frame.assign(bent=frame.w**2 + 0.3 * rng.normal(size=rows), capped=np.tanh(frame.y + rng.normal(size=rows)))


def skewed_errors(rng, rows):
    x, w = covariates(rng, rows)
    return holed(rng, x=x, w=w, y=x + w + x * w + rng.gamma(2, size=rows) - 2)


def unequal_groups(rng, rows):
    group = rng.integers(2, size=rows)
    x = rng.normal(scale=1 + group)
    return holed(rng, x=x, g=np.array(["a", "b"])[group], y=x + group + x * group + rng.normal(size=rows))


def scenario(make, model, truth, **arguments):
    return Scenario(make, truth, {"model": model, "m": 10} | arguments)


SCENARIOS = {
    "default": Scenario(interaction, {"x": 1, "w": 1, "x:w": 1}, {"model": "y ~ x * w"}),
    "interaction": scenario(interaction, "y ~ x * w", {"x": 1, "w": 1, "x:w": 1}),
    "sixty-rows": Scenario(interaction, {"x": 1, "x:w": 1}, {"model": "y ~ x * w", "m": 10}, rows=60),
    "square": scenario(square, "y ~ x + I(x**2)", {"x": 1, "I(x ** 2)": 1}),
    "skewed": scenario(skewed, "y ~ x * w", {"x": 1, "x:w": 1}),
    "uniform": scenario(uniform, "y ~ x + I(x**2)", {"x": 1, "I(x ** 2)": 1}),
    "zero-heavy": scenario(zero_heavy, "y ~ x * w", {"x": 1, "x:w": 1}),
    "logarithm": scenario(logarithm, "y ~ log(x) + w", {"Intercept": 0, "log(x)": 1}),
    "count-covariate": scenario(count_covariate, "y ~ x * w", {"x": 0.5, "x:w": 0.5}),
    "binary-covariate": scenario(binary_covariate, "y ~ x * w", {"x[T.yes]": 1, "x[T.yes]:w": 2}),
    "unequal-groups": scenario(unequal_groups, "y ~ x * g", {"x": 1, "x:g[T.b]": 1}),
    "skewed-errors": scenario(skewed_errors, "y ~ x * w", {"x": 1, "x:w": 1}),
    "skewed-auxiliary": scenario(skewed_auxiliary, "y ~ x * w", {"x": 1, "x:w": 1}),
    "curved-auxiliary": scenario(curved_auxiliary, "y ~ x * w", {"x": 1, "x:w": 1}),
    "logistic": scenario(logistic, "y ~ x * w", {"w": 0.5, "x:w": 1}),
    "poisson": scenario(poisson, "y ~ x * w", {"Intercept": 0.5, "x:w": -0.3}, family="poisson"),
    "auxiliary": scenario(auxiliary, "y ~ x * w", {"Intercept": 0, "x": 1, "x:w": 1}),
}

if __name__ == "__main__":
    main(SCENARIOS)
