import numpy as np
import pandas as pd
import pyreadstat
import pytest

from advisor.specs.setup import Source
from advisor.tables.ordering import evident_order
from advisor.tables.reading import read

DEGREES = ["Very", "Moderately", "Slightly"]
ACCURACY = [*(f"{degree} inaccurate" for degree in DEGREES), *(f"{degree} accurate" for degree in DEGREES[::-1])]
LIKENESS = ["Not me", "Hardly me", "Partly me", "Largely me", "Just me"]
PARTIES = ["Red", "Blue", "Green", "Yellow", "Purple"]


def first_item(folder, labels, items, votes=False, **about):
    rng = np.random.default_rng(0)
    codes = (rng.normal(3, 1, (400, 1)) + rng.normal(0, 0.6, (400, items))).round().clip(1, len(labels))
    if votes:
        codes = np.where(rng.random(codes.shape) < 0.7, rng.integers(1, 6, (400, 1)), rng.integers(1, 6, codes.shape))
    frame = pd.DataFrame(codes * 1.0).add_prefix("q")
    named = {name: dict(enumerate(labels, start=1)) for name in frame}
    pyreadstat.write_sav(frame, folder / "items.sav", variable_value_labels=named, **about)
    return read(Source(path=str(folder / "items.sav")))["q0"]


@pytest.mark.parametrize(("labels", "items"), [(ACCURACY, 1), (LIKENESS, 3)])
def test_rating_words_or_a_battery_make_labelled_codes_ordinal(tmp_path, labels, items):
    column = first_item(tmp_path, labels, items)
    assert (column.kind, list(column.levels)) == ("ordinal", labels)


@pytest.mark.parametrize(
    ("labels", "items", "more"),
    [(LIKENESS, 2, {}), (PARTIES, 3, {"votes": True}), (LIKENESS, 3, {"variable_measure": {"q0": "nominal"}})],
    ids=["no battery", "votes", "declared"],
)
def test_other_labelled_codes_stay_nominal(tmp_path, labels, items, more):
    assert first_item(tmp_path, labels, items, **more).kind == "nominal"


@pytest.mark.parametrize("low, high", [("inaccurate", "accurate"), ("disagree", "agree"), ("unsafe", "safe")])
def test_a_word_and_its_denial_are_graded_by_their_adverbs(low, high):
    labels = [label.replace("inaccurate", low).replace(" accurate", f" {high}") for label in ACCURACY]
    assert evident_order(sorted(labels)) == labels
