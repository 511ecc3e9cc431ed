"""How many copies are made, and how they are analysed."""

import threading
import warnings

import numpy as np
import pandas as pd

import advisor
from advisor.inference.diagnostics import watched_r_hats
from advisor.models.regression import Regression
from advisor.numerics import parallel

MODEL = "pressure ~ age + bmi"


def test_few_degrees_of_freedom_do_not_call_for_more_imputations():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"psu": np.repeat([1, 2, 3], 100), "w": rng.uniform(1, 3, 300), "y": rng.normal(size=300)})
    frame["y"] = (frame.y + frame.psu).mask(rng.random(300) < 0.05)
    result = advisor.impute(frame, psu="psu", weight="w", method="mice", yes=True)
    assert result.estimates.fmi.max() > 0.4 and result.m == 20


def test_each_copy_is_analysed_once_and_the_pilot_changes_nothing(monkeypatch):
    fit, calls = Regression.fit, []
    monkeypatch.setattr(
        Regression, "fit", lambda self, table, fills: calls.append(bool(fills)) or fit(self, table, fills)
    )
    piloted = advisor.impute(advisor.example("clinic"), model=MODEL, iterations=2)
    found = piloted.estimates.to_frame()
    assert sum(calls) == piloted.m > 20
    stated = advisor.impute(advisor.example("clinic"), model=MODEL, iterations=2, m=piloted.m)
    pd.testing.assert_frame_equal(found, stated.estimates.to_frame(), check_exact=True)


def test_threads_share_the_copies_but_not_a_users_function(monkeypatch):
    monkeypatch.setattr(parallel, "THREADS_FROM_CELLS", 0)
    fit, threads = Regression.fit, set()
    monkeypatch.setattr(Regression, "fit", lambda *given: threads.add(threading.get_ident()) or fit(*given))
    alone, shared = (advisor.impute(advisor.example("clinic"), model=MODEL, m=8, iterations=2, jobs=n) for n in (1, 2))
    expected, filters = alone.estimates.to_frame(), list(warnings.filters)
    pd.testing.assert_frame_equal(shared.estimates.to_frame(), expected, check_exact=True)
    assert len(threads) > 1 and warnings.filters == filters

    threads.clear()
    shared.fit(lambda frame: threads.add(threading.get_ident()) or (frame.bmi.mean(), frame.bmi.sem() ** 2))
    assert threads == {threading.get_ident()}


def test_a_score_is_judged_by_the_chains_of_its_items():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 1)) + rng.normal(size=(200, 4)), columns=["a", "b", "c", "other"])
    frame = frame.mask(rng.random(frame.shape) < 0.1).assign(x=rng.normal(size=200))
    result = advisor.impute(frame, scales={"score": "a, b, c"}, model="score ~ x", m=5, yes=True)
    assert watched_r_hats(result._imputed.imputation, ["score", "x"]).keys() == {"a", "b", "c"}
    assert result._results.convergence.fine
