"""The presidents' approval ratings, against R's StructTS, arima and KalmanSmooth."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.numerics.processes import NO_NOISE, Arima, Likelihood, starting_values
from advisor.numerics.smoothing import Part, Process, Smoother

ORDERS = {"ar1": (1, 0, 0), "arma11": (1, 0, 1)}


@pytest.fixture
def approval(data_file):
    return pd.read_csv(data_file("presidents.csv")).approval.to_numpy()


def test_the_local_level_at_the_stored_variances(approval, expected):
    stored = expected("timeseries")["local_level"]
    gaps, noise = pd.DataFrame(stored["gaps"]), stored["observation_variance"]
    smoother = Smoother(Process((Part(stored["level_variance"], differences=(1,)),), noise), ~np.isnan(approval))
    fit = smoother.regress(approval, np.ones((len(approval), 1)))
    variance = fit.variance[1:] * (fit.df - 2) / fit.squares  # at the stored scale, not the estimated one
    assert fit.mean[1:] == pytest.approx(gaps.value, abs=1e-4)
    assert np.sqrt(variance) == pytest.approx(gaps.se_observation, abs=1e-4)
    assert np.sqrt(variance - noise) == pytest.approx(gaps.se_level, abs=1e-4)


@pytest.mark.parametrize("name", ORDERS)
def test_arma_at_the_stored_parameters(approval, expected, name):
    stored = expected("timeseries")[name]
    terms, gaps = {term["term"]: term["estimate"] for term in stored["terms"]}, pd.DataFrame(stored["gaps"])
    process = Process((Part(partials=(terms["ar1"],)),), NO_NOISE, (1.0, terms.get("ma1", 0.0)))
    smoother = Smoother(process, ~np.isnan(approval))
    left = smoother.whiten(np.nan_to_num(approval - terms["intercept"])[:, None])[1][:, 0]
    assert terms["intercept"] - left == pytest.approx(gaps.value, abs=1e-4)
    assert np.sqrt(stored["sigma2"] * smoother.variances) == pytest.approx(gaps.se, abs=1e-4)


@pytest.mark.parametrize("name", ORDERS)
def test_arma_refitted(approval, expected, name):
    stored, form = expected("timeseries")[name], Arima(*ORDERS[name])
    likelihood = Likelihood(form, approval, np.zeros((len(approval), 0)))
    theta = likelihood.maximum(precise=True)
    fit = Smoother(form.process(theta), ~np.isnan(approval)).regress(approval, starting_values(form, len(approval)))
    assert likelihood(theta) == pytest.approx(stored["loglik"], abs=1e-3)
    errors = np.sqrt(fit.squares / fit.observed * fit.smoother.variances)
    assert errors == pytest.approx([gap["se"] for gap in stored["gaps"]], abs=0.01)


@pytest.mark.parametrize(
    ("name", "method", "options"),
    [("local_level", "kalman", {}), ("ar1", "arima", {"order": "1,0,0"}), ("arma11", "arima", {"order": "1,0,1"})],
)
def test_the_filled_file(data_file, expected, name, method, options):
    """Its errors also allow for the parameters being estimated, which R's do not, so they are a little larger."""
    gaps = pd.DataFrame(expected("timeseries")[name]["gaps"])
    filled = advisor.impute(data_file("presidents.csv"), method=method, options=options, yes=True).filled()
    filled = filled.iloc[gaps.row - 1].reset_index(drop=True)
    assert filled.approval.to_numpy() == pytest.approx(gaps.value, abs=0.01)
    assert (filled.approval_se / gaps.get("se", gaps.get("se_observation"))).between(1, 1.08).all()
