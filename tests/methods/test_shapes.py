import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.methods.shapes import CLIPPING_BIAS, reined_in


def test_a_stray_draw_is_held_but_many_keep_their_mean():
    column = advisor.read(pd.DataFrame({"y": np.linspace(0, 50, 100)}))["y"]
    assert reined_in(np.array([20.0, 70, -3]), column, 0, 50).tolist() == [20, 50, 0]
    draws = np.linspace(30, 90, 100)
    moved = (draws - reined_in(draws, column, 0, 50)).sum() / 200
    assert moved == pytest.approx(CLIPPING_BIAS * column.values.std() / 10)
