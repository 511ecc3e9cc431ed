"""The default on a mean whose column is curved in what drives its holes: python -m tests.simulations.curve_coverage."""

import numpy as np
import pandas as pd

from advisor.missingness.amputation import with_holes
from tests.simulations.scenarios import Scenario, main


def scenario(shape, truth):
    def make(rng, rows):
        x, z, noise = rng.normal(size=(3, rows))
        return with_holes(pd.DataFrame({"x": x, "z": z, "y": shape(x, noise)}), "y", 0.3, {"x": 1.2}, rng)

    return Scenario(make, {"y": truth}, {"m": 10})


SCENARIOS = {
    "square": scenario(lambda x, noise: x**2 + noise, 1),
    "log-normal": scenario(lambda x, noise: np.exp(0.6 * x + 0.5 * noise), np.exp(0.305)),
}

if __name__ == "__main__":
    main(SCENARIOS)
