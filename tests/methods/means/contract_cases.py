import numpy as np
import pandas as pd

from advisor.missingness.amputation import with_holes
from tests.methods.cases import Case


def questionnaire(seed, rows):
    rng = np.random.default_rng(seed)
    trait = rng.normal(size=rows)
    frame = pd.DataFrame(
        {f"q{n}": np.digitize(trait + rng.normal(size=rows), [-1.5, -0.5, 0.5, 1.5]) + 1.0 for n in "1234"}
    )
    for name in frame.columns[1:]:
        frame = with_holes(frame, name, 0.15, {}, rng)
    return frame


_ITEMS = Case(questionnaire, numeric="q2", exempt={"units": "The items of a scale share one unit."})
CASES = {"person-mean": _ITEMS, "relative-mean": _ITEMS}
