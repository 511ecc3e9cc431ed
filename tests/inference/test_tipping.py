import json
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import advisor
from advisor.inference.refits import Refits
from advisor.inference.tipping import search
from advisor.specs.errors import AdvisorError
from advisor.study.results import estimate
from advisor.study.sensitivity.effect import by_arm
from tests.simulations.not_at_random import cured, trial

TRIAL = trial(0, 200, shift=0)
ASKED = {"model": "y ~ arm + baseline", "arm": "arm", "mechanism": "unknown", "m": 10, "yes": True}


def run(frame=TRIAL, **changes):
    return advisor.impute(frame, **(ASKED | changes))


def verdict(result):
    return result._results.sensitivity


def test_statsmodels_and_rubins_rules_by_hand_give_p_of_five_percent_at_each_tipping_point():
    result = run()
    points, m = result.tipping_points, result.m
    assert points.amount["y@treated"] < 0 < points.amount["y@control"]
    for arm in ("treated", "control"):
        moved = points.amount[f"y@{arm}"] * (TRIAL.y.isna() & (TRIAL.arm == arm))
        copies = (result.completed(index) for index in range(m))
        fits = [smf.ols(ASKED["model"], copy.assign(y=copy.y + moved)).fit() for copy in copies]
        estimates, errors = np.array([[fit.params.iloc[1], fit.bse.iloc[1]] for fit in fits]).T
        between = (1 + 1 / m) * estimates.var(ddof=1)
        total, complete = np.mean(errors**2) + between, fits[0].df_resid
        observed = (complete + 1) / (complete + 3) * complete * (1 - between / total)
        df = 1 / ((between / total) ** 2 / (m - 1) + 1 / observed)
        assert 2 * stats.t.sf(estimates.mean() / np.sqrt(total), df) == pytest.approx(0.05, abs=5e-4)
    size = f"{-points.amount['y@treated']:.2g}"
    assert (
        f"significant unless the missing cases in the treated arm had y at least {size} lower" in verdict(result).text
    )


def test_a_cell_of_the_grid_is_what_stating_its_shifts_gives():
    cell = run().to_dict()["tipping"]["grid"][3]
    stated = run(shifts=cell["shifts"]).estimates.to_frame().loc["arm[T.treated]"]
    assert all(cell["shifts"].values())
    assert [cell["estimates"][0][part] for part in ("estimate", "p_value")] == pytest.approx(
        [stated.estimate, stated.p_value]
    )


def test_the_monte_carlo_error_is_the_spread_over_independent_sets_of_imputations():
    imputed = run(m=280)._imputed
    task, steps, points = imputed.task, tuple(by_arm(imputed.study, "y")[:1]), []
    for fills in np.split(imputed.imputation.fills["y"], 35):
        refits = Refits(task, task.analysis, replace(imputed.imputation, m=8, fills={"y": fills}))
        points += search(refits, "arm[T.treated]", steps).points
    errors, amounts = np.array([[point.mc_error, point.shift.amount] for point in points]).T
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(amounts.std(ddof=1), rel=0.3)


def test_a_trial_is_not_comforted_by_a_shift_of_both_arms():
    frame = trial(3, 300, effect=0.6, shift=0)
    both = run(frame, shifts={"y": -1.5})
    assert both.estimates.p_value[1] < 0.05
    assert any("applies to every arm alike" in event.message for event in both.events)
    assert -1.5 < run(frame).tipping_points.amount["y@treated"] < 0 and not verdict(run(frame)).fine
    assert verdict(run(trial(3, 300, effect=2, shift=0))).fine


def test_an_effect_that_is_not_significant_gets_the_shift_that_would_make_it_so():
    frame = trial(1, 200, effect=0, shift=0)
    result = run(frame)
    assert "is not significant. It would become so if" in verdict(result).text
    at = run(frame, shifts={"y@treated": result.tipping_points.amount["y@treated"]})
    assert at.estimates.p_value[1] == pytest.approx(0.05, abs=1e-3) and "counted from no shift" in verdict(at).text


def test_with_few_holes_no_possible_value_tips_it():
    whole = TRIAL.dropna().reset_index(drop=True)
    frame = whole.assign(y=whole.y.mask(whole.index < 3))
    assert set(run(frame, m=3).tipping_points.outcome) == {"beyond"}
    limited = run(frame, m=3, bounds={"y": "-6:6"})
    assert set(limited.tipping_points.outcome) == {"impossible"} and limited.tipping_points.amount.isna().all()
    assert verdict(limited).fine and "Not even the most extreme possible values" in verdict(limited).text


def test_categories_tip_at_an_odds_ratio_and_a_logged_outcome_at_a_factor():
    frame, asked = cured(1, 300), {"model": "cured ~ arm", "m": 5}
    result = run(frame, tipping="cured@treated", **asked)
    ratio = result.tipping_points.amount["cured@treated"]
    weaker, stronger = (run(frame, shifts={"cured@treated": ratio * k}, **asked)._imputed for k in (1.25, 0.8))
    weaker, stronger = (estimate(imputed, imputed.task.analysis)[0].p_value[1] for imputed in (weaker, stronger))
    assert weaker < 0.05 < stronger and "the odds that cured is yes were at most" in verdict(result).text
    logged = run(TRIAL.assign(y=np.exp(TRIAL.y)), model="log(y) ~ arm + baseline", m=3)
    assert 0 < logged.tipping_points.amount["y@treated"] < 1 and "times as high as similar" in verdict(logged).text


def test_a_model_that_fails_on_the_way_is_not_taken_for_a_robust_one():
    frame = TRIAL.assign(y=(TRIAL.y + TRIAL.arm.eq("treated") + 1).clip(0))
    result = run(frame, model="sqrt(y) ~ arm", m=3, options={"numbers": "matching"}, tipping="y@treated")
    assert result.tipping_points.outcome["y@treated"] == "failed" and not verdict(result).fine
    json.dumps(result.to_dict(), allow_nan=False)


def test_another_term_can_be_named_and_a_slope_is_shifted_in_each_half():
    points = run(effect="baseline", mechanism=None, m=3).tipping_points
    upper, lower = points.index
    assert upper.startswith("y@baseline>") and points.amount[upper] < 0 < points.amount[lower]
    with pytest.raises(AdvisorError, match="Did you mean 'baseline'"):
        run(effect="basline", m=2).to_dict()
    with pytest.raises(AdvisorError, match="needs an effect to test"):
        run(effect="y", model=None, m=2).to_dict()


def test_a_method_without_copies_gets_them_for_the_check_and_every_format_shows_it(tmp_path):
    result = run(method="fiml", m=None)
    found = result.to_dict()
    assert result.estimates.fmi is None and found["sensitivity"] and found["tipping"]["method"] == "mice"
    assert result.tipping_points.amount["y@treated"] == pytest.approx(run().tipping_points.amount["y@treated"], abs=0.4)
    text = result.report(tmp_path / "report.md").read_text()
    assert "we also made" in text and "the tipping point" in text and "* significant" in text


def test_an_effect_that_does_not_name_the_arm_is_still_tested_one_arm_at_a_time():
    result = advisor.impute(advisor.example("compliance"), model="pain ~ arm", mechanism="unknown", m=2, yes=True)
    assert list(result.tipping_points.index) == ["pain@exercise", "pain@usual care"]


def test_an_exposure_with_more_holes_than_the_outcome_is_shifted_among_cases_and_among_the_rest():
    frame = TRIAL[["y"]].assign(ill=np.where(TRIAL.baseline > 0, "yes", "no"))
    frame.loc[:1, "ill"] = np.nan
    points = run(frame, model="ill ~ y", arm=None, m=6).tipping_points
    assert points.amount["y@ill:yes"] < 0 < points.amount["y@ill:no"]
