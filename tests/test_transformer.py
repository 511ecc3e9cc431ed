import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

import advisor
from advisor import AdvisorError, Imputer
from tests.simulation import mixed_table


@parametrize_with_checks([Imputer(), Imputer(add_indicator=True)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_new_rows_get_the_training_regression_within_the_training_range():
    # Least squares gives b = -0.5 + 2.2 a, though training had no hole to fill.
    imputer = Imputer().fit([[1, 2], [2, 4], [3, 5], [4, 9]])
    filled = imputer.transform([[3, np.nan], [np.nan, np.nan], [40, np.nan]])
    assert filled == pytest.approx(np.array([[3, 6.1], [2.5, 5], [40, 9]]))


def test_a_total_fixes_its_missing_part():
    parts = np.random.default_rng(0).normal(size=(100, 2))
    imputer = Imputer().fit(np.column_stack([parts, parts.sum(axis=1)]))
    assert imputer.transform([[0.25, np.nan, 1]])[0, 1] == pytest.approx(0.75, abs=1e-4)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_row_is_filled_alike_alone_and_in_company_and_keeps_what_it_had(seed):
    training, new = mixed_table(0, 300).astype({"region": "category"}), mixed_table(seed, 25)
    new = new.astype({"region": "category"})
    imputer, before = pickle.loads(pickle.dumps(Imputer().fit(training))), new.copy()
    filled = imputer.transform(new)
    assert filled.notna().all(axis=None)
    pd.testing.assert_frame_equal(new, before)
    pd.testing.assert_frame_equal(filled.where(new.notna()), new)
    pd.testing.assert_frame_equal(pd.concat(imputer.transform(new[row : row + 1]) for row in range(25)), filled)


def test_unseen_labels_identifiers_and_dates_pass_through():
    training = mixed_table(0).reset_index().assign(day=pd.Timestamp("2020-01-01"))
    new = training[:1].assign(region="moon", weight=np.nan, smoker=np.nan)
    filled = Imputer(add_indicator=True).fit(training).transform(new).iloc[0]
    assert (filled.region, filled.key, filled.day) == ("moon", training.key[0], training.day[0])
    assert filled.smoker in ("yes", "no") and 50 < filled.weight < 90
    assert (filled.weight_missing, filled.region_missing) == (1, 0)
    assert "driver_missing" not in filled


def test_it_beats_the_mean_in_a_pipeline_with_labels():
    rng = np.random.default_rng(3)
    x = rng.normal(size=600)
    frame = pd.DataFrame({"x": x, "proxy": x + rng.normal(0, 0.1, 600), "g": np.where(x > 0, "a", "b")})
    frame = frame.mask(rng.random(frame.shape) < 0.3)
    encode = make_column_transformer((OneHotEncoder(), ["g"]), remainder="passthrough")
    ours = cross_val_score(make_pipeline(Imputer(), encode, LinearRegression()), frame, x, cv=3)
    plain = frame.fillna({"x": 0, "proxy": 0, "g": "a"})
    assert ours.mean() > cross_val_score(make_pipeline(encode, LinearRegression()), plain, x, cv=3).mean() + 0.05


@pytest.mark.parametrize(("cells", "message"), [([np.nan] * 3, "No training row"), ([1, np.inf, 2], "infinite")])
def test_a_column_that_cannot_be_learnt_is_named(cells, message):
    with pytest.raises(AdvisorError, match=message):
        Imputer().fit(pd.DataFrame({"a": [1, 2, 4], "b": cells}))


def test_scikit_learn_loads_only_when_needed():
    code = "import sys, advisor; advisor.impute; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_stacked_copies_are_not_learnt_from_as_one_table():
    frame = advisor.example("clinic")
    with pytest.raises(AdvisorError, match=r"several imputed copies, numbered by \.imp"):
        Imputer().fit(pd.concat(frame.assign(**{".imp": j}) for j in range(3)))


@pytest.mark.parametrize("name", ["co2", "dropout", "schools", "survey"])
def test_rows_that_belong_together_are_refused_unless_asked_for_and_then_keep_their_order(name):
    frame = advisor.example(name).head(600)
    frame = frame.set_index("week")[::-1] if name == "co2" else frame
    with pytest.raises(AdvisorError, match="independent_rows=True"):
        Imputer().fit(frame)
    assert Imputer(independent_rows=True).fit_transform(frame).index.equals(frame.index)
