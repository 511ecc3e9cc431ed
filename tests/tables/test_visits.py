import numpy as np
import pandas as pd
import pytest

from advisor.specs.errors import AdvisorError
from advisor.specs.setup import Setup
from advisor.tables.reading import from_frame
from advisor.tables.visits import Visits

FRAME = pd.DataFrame(
    {
        "who": [7, 7, 7, 3, 3, 3, 9, 9],
        "week": [8, 0, 4, 0, 4, 8, 0, 4],
        "y": [1.5, 2.5, np.nan, 3.5, np.nan, np.nan, np.nan, np.nan],
    }
)


def table_of(frame):
    return from_frame(frame, Setup().with_role("who", "id").with_role("week", "time"))


def test_rows_are_placed_by_person_and_visit():
    table = table_of(FRAME)
    visits = Visits.of(table)
    assert visits.labels == ("week 0", "week 4", "week 8")
    assert sorted(visits.rows.tolist()) == [[1, 2, 0], [3, 4, 5], [6, 7, -1]]
    np.testing.assert_array_equal(visits.gather(visits.spread(table["y"].values)), FRAME.y)


def test_a_missed_visit_is_told_from_dropout():
    table = table_of(FRAME)
    visits = Visits.of(table)
    assert visits.rows[visits.missed(table["y"])].tolist() == [2]
    assert sorted(visits.rows[visits.dropped_out(table["y"])]) == [4, 5, 6, 7]
    assert sorted(visits.last_seen(table["y"])) == [-1, 0, 2]


def test_irregular_times_are_counted_off():
    visits = Visits.of(table_of(FRAME.assign(week=[8.1, 0.2, 4.3, 0.1, 3.9, 7.7, 0.3, 4.4])))
    assert visits.schedule is None
    assert visits.visit_of_row.tolist() == [2, 0, 1, 0, 1, 2, 0, 1]


def test_two_rows_for_one_visit_are_named():
    with pytest.raises(AdvisorError, match=r"who 3 has two rows for week 4 \(rows 5 and 6\)"):
        Visits.of(table_of(FRAME.assign(week=[8, 0, 4, 0, 4, 4, 0, 4])))
