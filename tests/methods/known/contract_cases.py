from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tests.methods.cases import Case

_FOLDER = TemporaryDirectory()
_RECORDS = Path(_FOLDER.name) / "records.csv"
pd.DataFrame({"site": ["east", "west"], "weight": [68.5, 72.25], "smoker": ["no", "yes"]}).to_csv(_RECORDS, index=False)


def two_sites(seed, rows):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "site": rng.choice(["east", "west"], rows),
            "weight": rng.normal(70, 8, rows),
            "smoker": rng.choice(["no", "yes"], rows),
        }
    )
    return frame.mask(rng.random(frame.shape) < [0.05, 0.2, 0.2])


_JOINED = Case(
    two_sites,
    {"options": {"table": _RECORDS, "keys": "site"}},
    exempt={"units": "The second table has its own units and labels."},
)
CASES = {"lookup": _JOINED, "cold-deck": _JOINED}
