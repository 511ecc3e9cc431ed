"""Each assumption against the effect that it implies, worked out by hand in `trial_coverage`."""

import numpy as np
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from tests.simulations.trial_coverage import AFTER_LEAVING, LAST, leaving, one_follow_up

MODEL = "score ~ arm + baseline"


def table(people=200, **design):
    return leaving(np.random.default_rng(2), people, **design)


def run(frame, model=MODEL, method="reference-based", m=4, **options):
    return advisor.impute(frame, yes=True, model=model, method=method, m=m, **options)


def errors_from(truth, result, term=LAST):
    found = result.estimates.to_frame().loc[term]
    return abs(found.estimate - truth) / found.std_error


@pytest.mark.parametrize(
    ("assumption", "covariance"), [("jump", "separate"), ("jump", "shared"), ("copy", "auto"), ("increments", "auto")]
)
def test_it_recovers_the_effect_that_its_assumption_implies(assumption, covariance):
    result = run(table(3000), options={"assumption": assumption, "covariance": covariance})
    assert errors_from(AFTER_LEAVING[assumption], result) < 2
    assert all(errors_from(effect, result) > 3 for name, effect in AFTER_LEAVING.items() if name != assumption)
    assert not any(event.serious for event in result.events)


def test_imputing_at_random_misses_it():
    assert errors_from(max(AFTER_LEAVING.values()), run(table(1500), method="mice", iterations=3)) > 4


def test_a_missed_visit_keeps_the_persons_own_arm():
    result = run(table(3000, missed=0.4), options={"assumption": "copy"})
    assert errors_from(0.5, result, LAST.replace("4", "1")) < 2.5


def test_a_single_follow_up_of_any_kind():
    frame = one_follow_up(np.random.default_rng(2), 3000)
    assert errors_from(1.0, run(frame), "arm[T.treated]") < 2
    assert errors_from(1.0, run(frame, method="mice"), "arm[T.treated]") > 10
    filled = run(frame.assign(score=(frame.score > 0).where(frame.score.notna()) * 1.0)).completed()[frame.score.isna()]
    shares = filled.groupby("arm").score.mean()
    assert shares["treated"] == pytest.approx(shares["control"], abs=0.07)


def test_a_baseline_visit_holes_in_a_covariate_and_people_never_randomised():
    frame = table()
    frame.loc[frame.week == 1, "score"] = frame.baseline
    frame = frame.assign(
        age=(frame.patient * 7.3 % 40).mask(frame.patient % 9 == 0), arm=frame.arm.mask(frame.patient < 6)
    )
    completed = run(frame, f"{MODEL} + age", m=2, iterations=3).completed()
    assert completed[frame.patient >= 6].notna().all(axis=None)
    assert completed.score[frame.patient < 6].equals(frame.score[frame.patient < 6])


def test_an_outcome_that_the_model_logs_stays_positive():
    frame = table().assign(score=lambda f: np.exp(f.score))
    found = run(frame, "log(score) ~ arm + baseline").estimates.estimate
    np.testing.assert_allclose(found, run(table()).estimates.estimate, atol=1e-6)


@pytest.mark.parametrize(
    ("change", "model", "message"),
    [
        (lambda f: f.replace({"control": "A", "treated": "B"}), MODEL, "--control"),
        (lambda f: f, "score ~ baseline", "a model with the arm"),
        (lambda f: f.assign(score=(f.score > 0).where(f.score.notna()) * 1.0), MODEL, "built for a measurement"),
        (lambda f: f.assign(score=f.score.mask((f.week == 4) & (f.arm == "control"))), MODEL, "at week 4"),
    ],
)
def test_what_it_cannot_do_is_refused(change, model, message):
    with pytest.raises(AdvisorError, match=message):
        run(change(table()), model)
