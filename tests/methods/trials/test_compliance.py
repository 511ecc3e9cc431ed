"""Non-compliance: Howell's table, the instrumental-variable estimate, and a known truth."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.sandbox.regression.gmm import IV2SLS

import advisor
from advisor.models.compliance import ASSIGNED, COMPLIERS, PROTOCOL, TREATED
from advisor.specs.errors import AdvisorError
from tests.simulations.trial_coverage import compliance

MODEL = "y ~ arm + baseline"


def table(rows=600, **design):
    return compliance(np.random.default_rng(5), rows, **design)


def run(frame, model=MODEL, m=3, **options):
    return advisor.impute(frame, yes=True, model=model, m=m, **options)


def test_howells_table_11_2():
    """His margins fix each group's size and deaths, given that 26 missed their surgery and six of them died."""
    cells = {("drug", "drug"): (296, 27), ("drug", "surgery"): (48, 2)}
    cells |= {("surgery", "drug"): (20, 6), ("surgery", "surgery"): (353, 15)}
    rows = [(*groups, died) for groups, counts in cells.items() for died in np.repeat(["no", "yes"], counts)]
    result = advisor.impute(pd.DataFrame(rows, columns=["assigned", "received", "died"]), yes=True, m=40)
    risks = {row["term"]: 100 * row["estimate"] for row in result.to_dict()["by_treatment"]}
    found = [risks[f"{name}: {arm}"] for name in (ASSIGNED, TREATED) for arm in ("drug", "surgery")]
    assert np.round(found, 1).tolist() == [7.8, 5.3, 9.5, 4.1]
    wald = 100 * (21 / 394 - 29 / 373) / (368 / 394 - 50 / 373)
    assert risks[f"{COMPLIERS}: difference"] == pytest.approx(wald, abs=0.55)  # three Monte Carlo errors
    assert "7.8% of 373" in repr(result)


def test_with_no_blank_cell_it_agrees_with_two_stage_least_squares():
    frame = table(1500, two_sided=True, outcome="skewed", holes=0).assign(one=1.0)
    fit = IV2SLS(frame.y, frame[["received", "baseline", "one"]], frame[["arm", "baseline", "one"]]).fit()
    found = run(frame.drop(columns="one"), m=100).estimates.to_frame().loc[COMPLIERS]
    assert found.estimate == pytest.approx(fit.params["received"], abs=3 * found.mc_error + 0.1 * found.std_error)
    assert found.std_error == pytest.approx(fit.bse["received"], rel=0.15)


@pytest.mark.parametrize("design", [{}, {"two_sided": True, "outcome": "binary"}])
def test_it_recovers_the_effect_that_the_other_comparisons_miss(design):
    fits = [run(compliance(np.random.default_rng(seed), 3000, **design), m=6).estimates.to_frame() for seed in range(4)]
    errors = sum(fit.estimate - 1 for fit in fits).abs() / np.sqrt(sum(fit.std_error**2 for fit in fits))
    assert errors[COMPLIERS] < 2.5
    assert (errors[[ASSIGNED, TREATED, PROTOCOL]] > 4).all()


def test_only_those_whose_class_is_hidden_are_drawn_and_the_unrandomised_stay_out():
    frame = table()
    frame.loc[:19, "arm"], frame.loc[20:39, "received"] = np.nan, np.nan
    completed = run(frame).completed(0)
    treated = completed.arm == 1
    assert (completed.complier[treated] == completed.received[treated]).all()
    assert completed.complier[completed.arm == 0].mean() == pytest.approx(completed.complier[treated].mean(), abs=0.1)
    assert completed.loc[:19, ["arm", "complier"]].isna().all(axis=None)


def test_the_control_is_the_arm_in_which_nobody_was_treated():
    frame = table(holes=0)
    lettered = frame.assign(arm=np.where(frame.arm == 1, "A", "B"))
    np.testing.assert_allclose(run(lettered).estimates.estimate, run(frame).estimates.estimate)


def test_compliers_are_drawn_again_for_another_outcome():
    frame = table(holes=0).assign(other=lambda f: f.y**2)
    expected = run(frame, "other ~ arm").estimates.estimate
    np.testing.assert_allclose(run(frame).fit("other ~ arm").estimate, expected)


@pytest.mark.parametrize(
    "options", [{"model": "y ~ baseline"}, {"model": "y ~ arm * baseline"}, {"end_use": "release"}]
)
def test_other_questions_get_ordinary_imputation(options):
    assert advisor.recommend(table(), **options).method == "mice"


def test_mice_may_be_chosen_and_still_shows_both_naive_comparisons():
    result = run(table(), method="mice")
    assert result.estimates.terms == ("Intercept", "arm", "baseline")
    assert {row["term"].split(":")[0] for row in result.to_dict()["by_treatment"]} == {ASSIGNED, TREATED, PROTOCOL}
    assert not any(event.serious for event in result.events)


def test_what_cannot_be_estimated_is_refused():
    frame = table()
    with pytest.raises(AdvisorError, match="needs an outcome"):
        run(frame, None)
    with pytest.raises(AdvisorError, match="too uncertain"):
        run(frame.assign(received=(frame.groupby("arm").cumcount() < 150 + 15 * frame.arm) * 1))
    with pytest.raises(AdvisorError, match="cannot say how that group fared"):
        run(frame.assign(y=frame.y.mask(frame.arm > frame.received)))
    with pytest.raises(AdvisorError, match="--arm and --received"):
        run(frame.drop(columns="received"), method="compliance-mi")
