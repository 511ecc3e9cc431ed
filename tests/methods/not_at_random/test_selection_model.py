import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.base.model import GenericLikelihoodModel

import advisor
from advisor.specs.errors import AdvisorError
from tests.simulations.not_at_random import selected

FRAME = selected(0, 500)


def fit(frame=FRAME, instrument="reminders", model="y ~ x", **more):
    options = {"instrument": instrument} if instrument else {}
    return advisor.impute(
        frame, model=model, method="selection-model", mechanism="mnar", options=options, yes=True, **more
    )


class Textbook(GenericLikelihoodModel):
    """The likelihood in its usual parameters, for statsmodels to maximise and differentiate numerically."""

    def loglike(self, params):
        b0, b1, g0, g1, g2, log_sigma, z_rho = params
        x, z, y = FRAME.x.to_numpy(), FRAME.reminders.to_numpy(), FRAME.y.to_numpy()
        seen, index, sigma, rho = ~np.isnan(y), g0 + g1 * x + g2 * z, np.exp(log_sigma), np.tanh(z_rho)
        residual = (y - b0 - b1 * x)[seen]
        chosen = stats.norm.logcdf((index[seen] + rho * residual / sigma) / np.sqrt(1 - rho**2))
        return (stats.norm.logpdf(residual, scale=sigma) + chosen).sum() + stats.norm.logcdf(-index[~seen]).sum()


@pytest.mark.filterwarnings("ignore:df_model")
def test_it_matches_the_textbook_likelihood_maximised_by_statsmodels():
    model = Textbook(FRAME.y.fillna(0).to_numpy(), np.eye(len(FRAME), 7))
    expected = model.fit(np.array([1, 2, 0.4, 0.8, 1, 0, 0.5]), method="bfgs", gtol=1e-8, disp=False)
    result = fit()
    found = result.to_dict()["selection"]
    assert result.estimates.estimate == pytest.approx(expected.params[:2], abs=1e-5)
    assert result.estimates.std_error == pytest.approx(expected.bse[:2], rel=1e-3)
    assert found["correlation"] == pytest.approx(np.tanh(expected.params[-1]), abs=1e-4)
    assert found["correlation_limits"] == pytest.approx(np.tanh(expected.conf_int()[-1]), abs=1e-3)
    assert found["instrument_strength"] == pytest.approx(expected.tvalues[4] ** 2, rel=1e-2)
    uncorrelated = next(entry["estimates"] for entry in found["profile"] if entry["correlation"] == 0)
    assert [row["estimate"] for row in uncorrelated] == pytest.approx(smf.ols("y ~ x", FRAME).fit().params.tolist())


def test_it_recovers_what_imputation_under_mar_misses():
    frame = selected(1, 6000)
    low, high = fit(frame).estimates.limits
    assert (low < [1, 2]).all() and (high > [1, 2]).all()
    low, high = advisor.impute(frame, model="y ~ x", m=5).estimates.limits
    assert low[0] > 1 and high[1] < 2


def test_units_do_not_matter_and_a_group_that_always_answers_does_no_harm():
    scaled = fit(FRAME.assign(y=FRAME.y * 1e6 + 5e8, x=FRAME.x / 1e4, reminders=FRAME.reminders * 1e5)).estimates
    assert scaled.estimate[1] == pytest.approx(fit().estimates.estimate[1] * 1e10, rel=1e-6)
    keen = FRAME.assign(site=np.where(FRAME.y.notna() & (FRAME.index % 9 == 0), "keen", "other"))
    assert fit(keen, model="y ~ x + site").estimates.estimate[1] == pytest.approx(2, abs=0.2)


def test_a_missing_or_weak_instrument_and_holes_in_covariates_are_reported(tmp_path):
    def warnings(result):
        return " ".join(event.message for event in result.events if event.serious)

    assert not warnings(fit())
    assert "rests wholly on the outcome being normal" in warnings(fit(instrument=None))
    assert "noise says little about who answered" in warnings(fit(FRAME.assign(noise=np.sin(FRAME.index)), "noise"))
    holed = fit(FRAME.assign(x=FRAME.x.mask(FRAME.index < 20)))
    assert "left out 20 rows for holes in x" in warnings(holed)
    assert holed.estimates.estimate == pytest.approx(fit(FRAME[20:]).estimates.estimate)
    text = holed.report(tmp_path / "report.md").read_text()
    assert "the missing values are lower" in text and "Heckman, J. J." in text and "No sensitivity" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"instrument": "x"}, "x is in the model"),
        ({"instrument": "reminder"}, "Did you mean 'reminders'"),
        ({"model": None}, "needs a linear regression"),
        ({"model": "x ~ y"}, "for holes in the outcome"),
        (
            {"frame": FRAME[["x"]].assign(y=(FRAME.x + FRAME.reminders).mask(lambda y: y < 0)), "instrument": None},
            "no sound max",
        ),
    ],
)
def test_what_it_cannot_do_is_explained(arguments, message):
    with pytest.raises(AdvisorError, match=message):
        fit(**arguments)
