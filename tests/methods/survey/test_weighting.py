from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import advisor
from advisor.specs.errors import AdvisorError
from tests.methods.survey.frames import people, population_file, surveyed

FRAME = surveyed(units=True)
ANSWERED = FRAME["spending"].notna()


def weighted(frame=FRAME, **options):
    return advisor.impute(frame, yes=True, analysis="totals", of=["spending"], options=options)


def test_whole_blank_questionnaires_are_weighted_for_and_the_truth_is_recovered():
    results = [weighted(surveyed(seed, units=True, districts=8)) for seed in range(10)]
    assert {result.method for result in results} == {"weighting"}
    truth = [people().spending.mean(), people().spending.sum()]
    for part, recovers in (("estimates", True), ("complete_case", False)):
        found = np.array([getattr(result, part).estimate for result in results])
        errors = (found.mean(axis=0) - truth) / (found.std(axis=0, ddof=1) / np.sqrt(len(found)))
        assert ((np.abs(errors) < 3) == recovers).all()


def test_propensity_weights_are_those_of_statsmodels():
    x = pd.get_dummies(FRAME[["age_group", "sex"]], drop_first=True, dtype=float).assign(one=1.0)
    chance = sm.GLM(ANSWERED * 1.0, x, sm.families.Binomial(), var_weights=FRAME.final_weight).fit().mu
    want = FRAME.final_weight * ANSWERED / chance
    found = weighted(adjust_by="age_group,sex").completed().adjusted_weight
    np.testing.assert_allclose(found, want * FRAME.final_weight.sum() / want.sum(), rtol=1e-4)


def test_classes_keep_the_weight_of_each_class():
    completed = weighted(adjustment="classes", adjust_by="age_group,sex").completed()
    classes = [FRAME.age_group, FRAME.sex]
    given, kept = ((FRAME.final_weight * rows).groupby(classes).transform("sum") for rows in (1, ANSWERED))
    np.testing.assert_allclose(completed.adjusted_weight, FRAME.final_weight * ANSWERED * given / kept)
    pd.testing.assert_frame_equal(completed[FRAME.columns], FRAME)


@pytest.mark.parametrize(
    ("options", "scale"),
    [
        ({}, None),
        ({"adjustment": "classes", "adjust_by": "age_group,sex"}, None),
        ({}, 1.0),
        ({"adjustment": "raking"}, 1 / 120_000),
    ],
)
def test_the_linearisation_is_the_derivative_of_the_adjusted_total(tmp_path, options, scale):
    if scale:
        options = options | {"table": population_file(tmp_path, "age_group", "sex", scale=scale)}
    options = {"adjust_by": "age_group,sex"} | options if "adjustment" not in options else options
    table = weighted(**options)._imputed.table
    survey, y = table.survey, np.nan_to_num(table["spending"].values)
    direction = np.random.default_rng(1).normal(size=len(y)) * survey.design_weights

    def total(step):
        moved = replace(survey, design_weights=survey.design_weights + step * direction, adjustment=None)
        return survey.adjustment.repeated(replace(table, survey=moved)).weights @ y

    slope = (total(1e-4) - total(-1e-4)) / 2e-4
    assert direction @ survey.adjustment.carried_back(y[:, None])[:, 0] == pytest.approx(slope, rel=1e-3)


def test_trimmed_weights_keep_the_margins(tmp_path):
    result = weighted(table=population_file(tmp_path, "age_group", "sex"), trim=2.5)
    weights = result.completed().adjusted_weight
    assert weights.max() == pytest.approx(2.5 * weights[ANSWERED].mean(), rel=1e-5)
    for name in ("age_group", "sex"):
        np.testing.assert_allclose(weights.groupby(FRAME[name]).sum(), people().groupby(name).size())
    figures = result.to_dict()["survey"]["adjusted_weights"]
    assert figures["trimmed"] > 0 and figures["margins"] == [["age_group"], ["sex"]]
    assert figures["effective_size"] == pytest.approx(weights.sum() ** 2 / (weights**2).sum())


def test_percentages_in_three_columns_give_the_make_up_and_keep_the_size(tmp_path):
    (path := tmp_path / "shares.csv").write_text("variable,group,percent\nsex,Female,60\nsex,male,40\n")
    weights = weighted(table=path).completed().adjusted_weight
    np.testing.assert_allclose(weights.groupby(FRAME.sex).sum(), np.array([0.6, 0.4]) * FRAME.final_weight.sum())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sex,n\nfemale,600\n", "no count above zero for sex = male"),
        ("sex,n\nfemale,600\nmale,500\nall,1100\n", "sex = all, which your table does not"),
        ("sex,n\nfemale,600\nfemale,5\nmale,500\n", "more than once"),
        ("sex,n\nfemale,600\nmale,many\n", "must hold a count"),
        ("sex,smoker,n\nfemale,,600\nmale,,500\n,yes,900\n,no,900\n", "different populations"),
        ("gender,n\nfemale,600\nmale,500\n", "Cannot tell the groups"),
    ],
)
def test_a_faulty_population_file_is_explained(tmp_path, text, message):
    (path := tmp_path / "population.csv").write_text(text)
    with pytest.raises(AdvisorError, match=message):
        weighted(table=path)


def test_a_column_that_records_the_response_is_not_adjusted_for():
    result = weighted(FRAME.assign(outcome=np.where(ANSWERED, "interviewed", "refused")))
    assert result.estimates.estimate == pytest.approx(weighted().estimates.estimate)


def test_with_both_kinds_people_are_weighted_for_and_answers_imputed(tmp_path):
    frame = surveyed(units=True, items=["spending"], level=-2.5)
    options = {"table": population_file(tmp_path, ["age_group", "sex"])}
    result = advisor.impute(frame, yes=True, m=3, options=options)
    completed, absent = result.completed(), frame.smoker.isna()
    assert result.method == "mice"
    assert (completed.spending.isna() == absent).all() and ((completed.adjusted_weight == 0) == absent).all()
    copies = [result.completed(index)[~absent] for index in range(3)]
    mean = np.mean([np.average(copy.spending, weights=copy.adjusted_weight) for copy in copies])
    assert result.estimates.to_frame().estimate["spending"] == pytest.approx(mean)
    again = advisor.impute(frame, advisor.load_plan(result.plan.save(tmp_path / "elsewhere" / "plan.yaml")))
    assert again.estimates.to_records() == result.estimates.to_records()


def test_respondents_alone_can_be_raked_though_nothing_is_missing(tmp_path):
    frame = FRAME[ANSWERED].drop(columns=["final_weight", "stratum", "psu"])
    options = {"table": population_file(tmp_path, "age_group")}
    result = advisor.impute(frame, method="weighting", end_use="totals", of=["spending"], options=options)
    want = frame.groupby("age_group").spending.mean() @ people().groupby("age_group").size()
    assert result.estimates.to_frame().estimate["total spending"] == pytest.approx(want)
    assert result.fit("spending ~ 1").estimate[0] == pytest.approx(want / len(people()))
    assert "post-stratified" in result.report(tmp_path / "report.md").read_text()


def test_separate_holes_are_not_taken_for_nonrespondents():
    advice = advisor.recommend(surveyed(items=["spending", "diabetes"], level=0.0))
    assert advice.facts.nonrespondents == "none"
