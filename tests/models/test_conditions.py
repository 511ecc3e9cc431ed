import numpy as np
import pandas as pd
import pytest

from advisor.models.conditions import Condition
from advisor.tables.reading import from_frame

OPEN = np.nan
TABLE = from_frame(
    pd.DataFrame(
        {
            "age": [10.5, 30, 70, None],
            "smoker": ["no", "yes", None, "yes"],
            "how much or little": ["low", "high", "medium", None],
        }
    )
)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("age >= 30", [0, 1, 1, OPEN]),
        ("18 <= age < 65", [0, 1, 0, OPEN]),
        ("age / 10 > 5", [0, 0, 1, OPEN]),
        ("smoker = 'Yes'", [0, 1, OPEN, 1]),
        ("not smoker == 'yes'", [1, 0, OPEN, 0]),
        ("smoker == 'yes' or age > 65", [0, 1, 1, 1]),
        ("smoker == 'yes' and age < 65", [0, 1, 0, OPEN]),
        ("`how much or little` >= 'medium'", [0, 1, 1, OPEN]),
        ("`how much or little` not in ['low', \"high\"]", [0, 0, 1, OPEN]),
    ],
)
def test_a_hole_leaves_a_condition_open_only_if_it_matters(text, truth):
    np.testing.assert_array_equal(Condition(text, TABLE).evaluate({c.name: c.values for c in TABLE}), truth)
