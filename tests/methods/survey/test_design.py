import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.genmod.families import Poisson

import advisor
from advisor.advice.rulebook import built_in
from advisor.specs.errors import AdvisorError
from tests.methods.survey.frames import surveyed

FRAME = surveyed(items=["spending"], each=20)
SEEN = FRAME.spending.notna()


def complete_cases(frame=FRAME, **options):
    options = options or {"analysis": "totals", "of": ["spending"]}
    return advisor.impute(frame, method="complete-case", yes=True, **options)


def variance_of_total(values, frame=FRAME, strata=None):
    """The textbook formula."""
    strata = frame.stratum if strata is None else strata
    totals = (values * frame.final_weight).groupby([strata, frame.stratum * 1000 + frame.psu]).sum()
    return (totals.groupby(level=0).var() * totals.groupby(level=0).size()).sum()


def test_a_ratio_in_a_domain_follows_the_textbook():
    found = complete_cases(analysis="ratio", of=["spending", "diabetes"], by="sex").estimates.to_frame()
    rows = SEEN & (FRAME.sex == "male")
    y, x = FRAME.spending.where(rows, 0), FRAME.diabetes.where(rows, 0)
    ratio = (y @ FRAME.final_weight) / (size := x @ FRAME.final_weight)
    want = [ratio, np.sqrt(variance_of_total(y - ratio * x)) / size]
    assert found.loc["spending / diabetes | sex=male", ["estimate", "std_error"]].tolist() == pytest.approx(want)


def test_a_sampling_unit_with_no_complete_row_still_counts():
    frame = FRAME.assign(spending=FRAME.spending.mask((FRAME.stratum == 1) & (FRAME.psu == FRAME.psu[0])))
    assert complete_cases(frame).estimates.std_error[1] ** 2 == pytest.approx(variance_of_total(frame.spending))


@pytest.mark.filterwarnings("ignore:cov_type not fully")
def test_poisson_with_weights_alone_is_the_sandwich_of_statsmodels():
    frame = FRAME.drop(columns=["stratum", "psu"])
    found = complete_cases(frame, model="spending ~ sex + diabetes", family="poisson").estimates
    model = smf.glm("spending ~ sex + diabetes", frame[SEEN], family=Poisson(), var_weights=frame.final_weight[SEEN])
    want = model.fit(cov_type="HC0", tol=1e-12)
    assert found.estimate == pytest.approx(want.params.to_numpy())
    assert found.std_error == pytest.approx(want.bse.to_numpy() * np.sqrt(len(frame) / (len(frame) - 1)), rel=1e-5)


def test_a_lone_unit_is_joined_to_the_next_stratum_and_said():
    frame = FRAME[(FRAME.stratum != 3) | (FRAME.psu == FRAME.psu[FRAME.stratum == 3].iloc[0])]
    result = complete_cases(frame)
    want = variance_of_total(frame.spending, frame, frame.stratum.replace(3, 2))
    assert result.estimates.std_error[1] ** 2 == pytest.approx(want)
    assert any(event.serious and "stratum is 3" in event.message for event in result.events)


@pytest.mark.parametrize("weight", [0.0, np.nan])
def test_rows_without_weight_stand_for_nobody_and_are_not_filled(weight):
    frame = FRAME.assign(final_weight=FRAME.final_weight.mask(FRAME.index % 5 == 0, weight))
    assert complete_cases(frame).estimates.std_error[1] ** 2 == pytest.approx(variance_of_total(frame.spending, frame))
    result = advisor.impute(frame, yes=True, m=2)
    assert (result.completed().spending.isna() == (~SEEN & (FRAME.index % 5 == 0))).all()
    assert any("enter no estimate" in event.message for event in result.events)


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"final_weight": FRAME.final_weight.mask(FRAME.index == 4, -3.5)}, {}, r"negative in 1 row \(5\)"),
        ({"stratum": FRAME.stratum.mask(FRAME.index == 4)}, {}, r"stratum is blank in 1 row \(5\)"),
        ({"stratum": 1, "psu": 1}, {"psu": "psu"}, "one sampling unit"),
        (
            {"final_weight": FRAME.final_weight / FRAME.final_weight.mean()},
            {"analysis": "totals"},
            "size of the sample",
        ),
        ({}, {"model": "age_group ~ spending"}, "cannot be fitted with a survey's design"),
        ({}, {"analysis": "t-test", "of": ["spending"], "by": "sex"}, "a survey"),
        ({}, {"model": "spending ~ sex", "method": "fiml"}, "cannot allow for a survey"),
    ],
)
def test_what_cannot_be_done_with_the_design_is_refused(changes, options, message):
    with pytest.raises(AdvisorError, match=message):
        advisor.impute(FRAME.assign(**changes), yes=True, **options)


def test_the_bootstrap_gives_taylors_error_when_little_is_filled(monkeypatch):
    monkeypatch.setattr(built_in(), "settings", built_in().settings.but(bootstrap_replicates=400))
    for districts in (2, 3):
        frame = surveyed(districts=districts, each=10)
        frame.loc[0, "spending"] = np.nan
        result = advisor.impute(frame, yes=True, method="mean", analysis="totals", of=["spending"])
        assert result.estimates.std_error == pytest.approx(result.complete_case.std_error, rel=0.12)


def test_class_means_and_donors_are_weighted():
    frame = pd.DataFrame({"g": ["a", "b"] * 200, "y": np.tile([1.5, 2.5, 11.5, 12.5], 100)})
    frame["w"] = np.where(frame.y > 10, 90.0, 10.0)
    frame.loc[200:, "y"] = np.nan

    def fills(method, **options):
        return advisor.impute(frame, weight="w", method=method, kinds={"y": "continuous"}, yes=True, options=options)

    assert fills("mean").completed().y[200] == pytest.approx(11)
    assert fills("class-mean", classes="g").completed().y[200:202].tolist() == pytest.approx([10.5, 11.5])
    for method in ("random-hot-deck", "hierarchical-hot-deck"):
        assert (fills(method, classes="g").completed().y[200:] > 10).mean() == pytest.approx(0.9, abs=0.06)


def test_many_small_units_lend_their_means():
    rng = np.random.default_rng(3)
    unit = np.repeat(np.arange(150), 8)
    effect = rng.normal(0, 2, 150)[unit]
    frame = pd.DataFrame({"psu": unit, "pweight": rng.uniform(5, 9, 1200), "x": rng.normal(size=1200)})
    frame["y"] = (effect + rng.normal(size=1200)).round(2)
    holes = rng.random(1200) < 0.3
    filled = advisor.impute(frame.assign(y=frame.y.mask(holes)), yes=True, m=2).completed().y
    assert np.polyfit(effect[holes], filled[holes], 1)[0] > 0.8


def test_the_advice_says_that_dropping_rows_understates_a_total():
    frame = surveyed(items=["spending"], level=-5.0)
    advice = advisor.recommend(frame, mechanism="mcar", end_use="totals")
    assert complete_cases(frame, end_use="totals").estimates.terms == ("spending", "total spending")
    assert advice.facts.rows_lost < 5 and advice.method != "complete-case"
    assert "deletion-understates-totals" in advice.rules


RNG = np.random.default_rng(5)
ROWS = len(FRAME)


@pytest.mark.parametrize(
    ("name", "values", "design", "taken"),
    [
        ("final_weight", FRAME.final_weight, [], True),
        ("final_weight", RNG.choice([40, 50, 60], ROWS), [], True),
        ("weight", FRAME.final_weight / FRAME.final_weight.mean(), [], True),
        ("weight", FRAME.final_weight * 30, ["stratum"], True),
        ("fnlwgt", FRAME.final_weight, [], True),
        ("final_weight", RNG.normal(70, 12, ROWS).round(1), [], False),
        ("weight", RNG.normal(170, 35, ROWS).round() * 0.45359237, [], False),
        ("weight", RNG.normal(70, 12, ROWS).round(1), ["stratum", "psu"], False),
        ("weight", RNG.normal(3300, 500, ROWS).round(), ["stratum"], False),
        ("final_weight", RNG.normal(70, 12, ROWS).round(1), ["stratum"], False),
        ("weight_2020", FRAME.final_weight * 31.0001, [], True),
        ("birth_weight", RNG.normal(3300, 500, ROWS).round(), ["stratum", "psu"], False),
    ],
)
def test_a_sampling_weight_is_told_from_a_body_weight(name, values, design, taken):
    frame = FRAME[[*design, "sex", "spending"]].assign(**{name: values})
    survey = advisor.impute(frame, yes=True, method="complete-case").to_dict()["survey"]
    assert (survey is not None and survey["weight"] == name) == taken


def test_naming_part_of_the_design_does_not_hide_the_rest():
    survey = complete_cases(psu="psu").to_dict()["survey"]
    assert (survey["weight"], survey["strata"]) == ("final_weight", "stratum")


def test_one_flagged_file_is_released_with_its_design_and_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(built_in(), "settings", built_in().settings.but(bootstrap_replicates=4))
    frame = surveyed(units=True, items=["spending"], each=20)
    advisor.impute(frame, yes=True, end_use="release", one_file="yes").save(tmp_path)
    file, note = pd.read_csv(tmp_path / "completed.csv"), (tmp_path / "note-for-users.txt").read_text()
    pd.testing.assert_frame_equal(file[["stratum", "psu", "final_weight"]], frame[["stratum", "psu", "final_weight"]])
    skipped = frame.spending.isna() & frame.smoker.notna()
    assert ((file.spending_flag == "imputed") == skipped).all() and file.spending[skipped].notna().all()
    assert f"spending: {skipped.sum()} values" in note and "weights=~adjusted_weight" in note
