from collections import Counter

import numpy as np
import pandas as pd
import pytest

from advisor import AdvisorError
from tests.methods.worked import _, fills, run, said

TWO_CLASSES = {"g": list("a" * 9 + "b" * 6), "y": [1, 2, 3] + [_] * 6 + [10, 20, 30] + [_] * 3}


def test_without_replacement_the_donors_of_a_class_take_turns():
    drawn = fills("random-hot-deck", TWO_CLASSES, {"classes": "g"})
    assert (sorted(drawn[:6]), sorted(drawn[6:])) == ([1, 1, 2, 2, 3, 3], [10, 20, 30])
    report = said(run("random-hot-deck", TWO_CLASSES, {"classes": "g"}))
    assert "9 holes took values from 6 donors; 3 gave more than once, and the busiest 2 times" in report


@pytest.mark.parametrize(("replacement", "slack"), [("no", 1), ("yes", 90)])
def test_donors_are_drawn_in_proportion_to_their_weights(replacement, slack):
    table = {"w": [1, 2, 7] + [1] * 4000, "y": [1, 2, 3] + [_] * 4000}
    uses = Counter(fills("random-hot-deck", table, {"weights": "w", "replacement": replacement}))
    gaps = np.abs([uses[1] - 400, uses[2] - 800, uses[3] - 2800])
    assert gaps.max() <= slack
    assert (gaps.max() > 1) == (replacement == "yes")


def test_weights_must_be_positive():
    with pytest.raises(AdvisorError, match="w must hold a number above zero"):
        run("random-hot-deck", {"w": [1, 0, 2, 3], "y": [1, 2, 3, _]}, {"weights": "w"})


def test_the_sequential_deck_carries_each_classes_last_value():
    table = {"g": list("abababab"), "t": [8, 7, 6, 5, 4, 3, 2, 1], "y": [_, 10, 1, _, 2, 30, _, _]}
    options = {"classes": "g", "smallest": 1}
    assert fills("sequential-hot-deck", table, options) == [1, 10, 2, 30]
    assert fills("sequential-hot-deck", table, options | {"order": "t"}) == [1, 30, 2, 30]


def test_the_hierarchical_deck_widens_only_as_far_as_it_must():
    table = {
        "region": ["n", "n", "n", "n", "s", "s", "s", "s"],
        "town": ["a", "a", "b", "b", "c", "c", "c", "a"],
        "y": [1, _, 2, _, 7, 7, 7, _],
    }
    options = {"classes": "region,town", "smallest": 1}
    assert fills("hierarchical-hot-deck", table, options) == [1, 2, 7]
    assert "widened for 1 of 3 holes" in said(run("hierarchical-hot-deck", table, options))


def test_matching_copies_from_the_closest_prediction():
    table = {"x": [1, 2, 3, 4, 5, 2.2, 9], "y": [11, 19, 32, 38, 51, _, _]}
    assert fills("pmm", table, {"donors": 1}) == [19, 51]


def squared_distances(frame, row, distance):
    """Straight from the definitions, on complete predictors."""
    numbers = frame[["a", "b", "c"]]
    gaps = (numbers - numbers.iloc[row]).to_numpy()
    if distance == "mahalanobis":
        return np.einsum("ij,jk,ik->i", gaps, np.linalg.inv(numbers.cov()), gaps)
    return ((gaps / numbers.std(ddof=0).to_numpy()) ** 2).sum(axis=1) + 2 * (frame.g != frame.g.iloc[row]).to_numpy()


@pytest.mark.parametrize(("distance", "columns"), [("euclidean", "a,b,c,g"), ("mahalanobis", "a,b,c")])
@pytest.mark.parametrize("seed", [1, 2])
def test_neighbours_agree_with_a_search_of_every_pair(distance, columns, seed, monkeypatch):
    monkeypatch.setattr("advisor.numerics.neighbours.BLOCK_CELLS", 1000)
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(150, 6)) @ rng.normal(size=(6, 6)), columns=[*"abc", *"uvw"])
    frame = frame.mask(rng.random(frame.shape) < [0, 0, 0, 0.4, 0.4, 0.4]).assign(g=rng.choice(list("pqr"), 150))
    completed = run("nearest-neighbour", frame, {"distance": distance, "columns": columns}).completed(0)
    for name in "uvw":
        for row in np.flatnonzero(frame[name].isna()):
            donor = np.where(frame[name].isna(), np.inf, squared_distances(frame, row, distance)).argmin()
            assert completed[name][row] == frame[name][donor]


def test_a_donor_is_not_near_just_because_it_lacks_the_columns():
    table = {"a": [0, 0.1, _, 5, -5], "b": [0, 0.1, 0, -5, 5], "y": [_, 1, 2, 3, 4]}
    assert fills("nearest-neighbour", table) == [1]


def test_ranks_stop_an_extreme_value_from_hiding_its_column():
    table = {"a": [1, 1.1, 9, 5, 6, 1e6], "b": [3, 4, 3.1, 0, 9, 7], "y": [_, 1, 2, 3, 4, 5]}
    assert fills("nearest-neighbour", table) == [2]
    assert fills("nearest-neighbour", table, {"ranks": "yes"}) == [1]


def test_tied_neighbours_share_the_work():
    table = {"g": list("aaab") + ["a"] * 900, "y": [1, 2, 3, 4] + [_] * 900}
    uses = Counter(fills("nearest-neighbour", table))
    assert [uses[value] for value in (1, 2, 3)] == pytest.approx([300] * 3, abs=50)
    assert not uses[4]
