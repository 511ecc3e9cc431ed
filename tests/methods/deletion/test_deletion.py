import numpy as np
import pytest

from advisor import AdvisorError
from tests.methods.worked import _, run, said

TABLE = {"x": [1, 2, 3, 4, _, 8], "y": [2, 4, 5, 9, 10, _], "z": [3.5, 1, 4, 1.5, 5, 9]}


def test_complete_cases_give_the_regression_of_the_four_whole_rows():
    # Sxy = 11 and Sxx = 5 about the means 2.5 and 5; the residual sum of squares is 1.8.
    estimates = run("complete-case", TABLE, model="y ~ x").estimates
    assert estimates.estimate == pytest.approx([5 - 2.2 * 2.5, 2.2])
    assert estimates.std_error[1] == pytest.approx(np.sqrt(1.8 / 2 / 5))


def test_deleting_a_column_leaves_the_others_whole():
    result = run("delete-variable", TABLE, {"columns": "x"})
    assert list(result.completed(0)) == ["y", "z"]
    assert result.estimates.to_frame().estimate.to_dict() == {"y": pytest.approx(30 / 5)}


def test_available_cases_use_every_value_of_each_column():
    assert run("available-case", TABLE).estimates.estimate == pytest.approx([18 / 5, 30 / 5])
    # The covariance is 11/3 from four rows, and the variance of x is 29.2/4 from five.
    slope = (11 / 3) / (29.2 / 4)
    estimates = run("available-case", TABLE, model="y ~ x").estimates
    assert estimates.estimate == pytest.approx([6 - slope * 3.6, slope])


def test_available_cases_do_not_take_a_missing_label_for_the_reference_level():
    rng = np.random.default_rng(0)
    group = rng.choice(["a", "b"], 4000)
    table = {"y": 3 * (group == "b") + rng.normal(size=4000), "g": np.where(rng.random(4000) < 0.4, None, group)}
    assert run("available-case", table, model="y ~ g").estimates.estimate == pytest.approx([0, 3], abs=0.12)


def test_available_cases_say_when_the_covariances_are_impossible():
    # a rises with b, and b with c, yet a falls with c.
    up, down, none = [1, 2, 3, 4.5], [4.5, 3, 2, 1], [_] * 4
    table = {"a": up + none + up, "b": up + up + none, "c": none + up + down}
    assert "not positive definite" in said(run("available-case", table))
    with pytest.raises(AdvisorError, match=r"not positive definite.*mice"):
        run("available-case", table, model="c ~ a + b")
