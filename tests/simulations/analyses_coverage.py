"""The size of the joint tests and the coverage of the pooled analyses, under known truth.

python -m tests.simulations.analyses_coverage [RUNS] [SCENARIO ...]
"""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

import advisor
from advisor.models.estimates import Estimates

ROWS = 200
RUN = {"method": "mice", "m": 10, "yes": True}


def _blanked(values: object, driver: np.ndarray, rng: np.random.Generator) -> pd.Series:
    """About a third, at random given the driver."""
    return pd.Series(values).mask(rng.random(ROWS) < expit(-0.8 + (driver - driver.mean()) / driver.std()))


def _covers(found: Estimates | None, term: str, truth: float) -> bool:
    assert found is not None
    row = found.to_frame().loc[term]
    return bool(row.ci_low <= truth <= row.ci_high)


def tests(rng: np.random.Generator, seed: int) -> dict[str, float]:
    """A factor of four levels that has no effect, and holes in the outcome."""
    x, g = rng.normal(size=ROWS), rng.choice(list("abcd"), ROWS)
    frame = pd.DataFrame({"y": _blanked(x + rng.normal(size=ROWS), x, rng), "x": x, "g": g})
    found = advisor.impute(frame, model="y ~ x + g", seed=seed, **RUN).estimates
    return {f"{name} rejects": found.test("g", method=name).p_value < 0.05 for name in ("D1", "D2", "D3")}


def cox(rng: np.random.Generator, seed: int) -> dict[str, float]:
    """A Weibull baseline, a third censored, and holes in x that depend on the event and on z."""
    z = rng.normal(size=ROWS)
    x = 0.5 * z + rng.normal(size=ROWS) * 0.75**0.5
    until, followed = np.sqrt(rng.exponential(np.exp(-0.5 * x - 0.5 * z))), rng.uniform(0.2, 2.6, ROWS)
    died = (until < followed) * 1
    frame = pd.DataFrame({"t": np.minimum(until, followed), "died": died, "x": _blanked(x, z + 2 * died, rng), "z": z})
    result = advisor.impute(frame, model="Surv(t, died) ~ x + z", seed=seed, **RUN)
    covered = {f"{term} covered": _covers(result.estimates, term, 0.5) for term in "xz"}
    return covered | {"bias of x": result.estimates.estimate[0] - 0.5}


def summaries(rng: np.random.Generator, seed: int) -> dict[str, float]:
    """Three items that correlate at 0.5, so alpha is 0.75 and two of them explain a third of the other."""
    frame = pd.DataFrame(rng.normal(size=(ROWS, 1)) + rng.normal(size=(ROWS, 3)), columns=list("abc"))
    frame["a"] = _blanked(frame.a, frame.b.to_numpy(), rng)
    result = advisor.impute(frame, analysis="correlation", of=["a", "b", "c"], seed=seed, **RUN)
    return {
        "correlation covered": _covers(result.estimates, "a with b", 0.5),
        "alpha covered": _covers(result.fit(analysis="reliability", of=["a", "b", "c"]), "alpha", 0.75),
        "R squared covered": _covers(result.fit("a ~ b + c", analysis="r-squared"), "R squared", 1 / 3),
    }


def crosstab(rng: np.random.Generator, seed: int) -> dict[str, float]:
    """Two independent columns of three categories."""
    g = rng.integers(3, size=ROWS)
    frame = pd.DataFrame({"a": _blanked(rng.choice(list("pqr"), ROWS), g, rng), "g": np.array(list("xyz"))[g]})
    return {
        "rejects": advisor.impute(frame, analysis="crosstab", of="a", by="g", seed=seed, **RUN).tests[0].p_value < 0.05
    }


SCENARIOS: dict[str, Callable[[np.random.Generator, int], dict[str, float]]] = {
    scenario.__name__: scenario for scenario in (tests, cox, summaries, crosstab)
}

if __name__ == "__main__":
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    for name in sys.argv[2:] or SCENARIOS:
        found = pd.DataFrame(SCENARIOS[name](np.random.default_rng([8, seed]), seed) for seed in range(runs)) * 1.0
        for figure in found:
            print(f"{name}: {figure} {found[figure].mean():.3f} ± {found[figure].sem():.3f}", flush=True)
