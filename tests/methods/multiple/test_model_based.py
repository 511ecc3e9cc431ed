import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.missingness.amputation import with_holes
from advisor.specs.errors import AdvisorError
from tests.simulation import mixed_table
from tests.simulations.method_coverage import SCENARIOS, items, normal, skewed

JOINT = ["bootstrap-em", "normal-da", "categorical-da", "mixed-da", "linear-by-linear"]


def impute(frame, method, **options):
    short = {"iterations": 5} if method in JOINT[1:] else {}
    return advisor.impute(frame, method=method, **({"m": 3, "yes": True} | short | options))


def said(result):
    return " ".join(event.message for event in result.events)


def labels(rng, rows, columns, levels):
    frame = pd.DataFrame(rng.choice(list("abcdefghij"[:levels]), (rows, columns))).add_prefix("v")
    return frame.mask(rng.random(frame.shape) < 0.05)


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_is_right_on_a_large_table_where_complete_cases_fail(name):
    ours, complete = SCENARIOS[name].estimate(rows=3000)
    assert ours.abs().max() < 3 < complete.abs().max()


@pytest.mark.parametrize("method", ["bootstrap-em", "normal-da"])
def test_the_normal_methods_give_the_errors_of_maximum_likelihood(method):
    frame = normal(np.random.default_rng(0), 500)
    exact = advisor.impute(frame, method="fiml", model="y ~ a + b").estimates
    pooled = advisor.impute(frame, method=method, model="y ~ a + b", m=100).estimates
    assert (np.abs(pooled.estimate - exact.estimate) < 0.25 * exact.std_error).all()
    np.testing.assert_allclose(pooled.std_error, exact.std_error, rtol=0.1)


@pytest.mark.parametrize("method", [*JOINT, "bayesian-bootstrap"])
def test_adding_imputations_leaves_the_first_ones_as_they_were(method):
    few, more = (impute(mixed_table(0), method, m=m) for m in (2, 3))
    pd.testing.assert_frame_equal(few.completed(1), more.completed(1))


@pytest.mark.parametrize("method", JOINT)
def test_categories_that_do_not_apply_are_neither_filled_nor_drawn(method):
    frame = mixed_table(0)
    frame.loc[frame.index[:20], ["item", "region"]] = -7, "skipped"
    completed = impute(frame, method, not_applicable_codes={"item": [-7], "region": ["skipped"]}).completed(2)
    assert completed.item[20:].isin(range(1, 6)).all() and completed.region[20:].isin(["north", "south", "city"]).all()
    assert (completed.item[:20] == -7).all() and (completed.region[:20] == "skipped").all()


@pytest.mark.parametrize("method", JOINT)
def test_constant_and_duplicated_columns(method):
    frame = mixed_table(0)
    frame = frame.assign(same=frame.weight * 0 + 2.5, again=2 * frame.driver, pounds=2.2 * frame.weight)
    completed = impute(frame, method).completed(0)
    assert (completed.same == 2.5).all() and completed.notna().all(axis=None)
    assert completed.pounds.corr(completed.weight) > 0.99


def test_normal_draws_for_a_rare_category_and_a_count_are_unbiased_unless_rounded():
    rng = np.random.default_rng(0)
    x = rng.normal(size=6000)
    full = pd.DataFrame({"x": x, "rare": np.where(rng.random(6000) < 0.08, "yes", "no"), "n": rng.poisson(0.3, 6000)})
    frame = with_holes(with_holes(full, "rare", 0.5, {"x": 1}, rng), "n", 0.5, {"x": 1}, rng)
    drawn, rounded = (impute(frame, "normal-da", options={"categories": way}).completed(0) for way in ("draw", "round"))
    assert (drawn.rare == "yes").mean() == pytest.approx(0.08, abs=0.015)
    assert drawn.n.mean() == pytest.approx(0.3, abs=0.025) and rounded.n.mean() > 0.325


@pytest.mark.parametrize("method", ["bootstrap-em", "normal-da"])
def test_more_columns_than_rows_bring_in_a_ridge(method):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(25, 40))).add_prefix("v")
    result = impute(frame.mask(rng.random(frame.shape) < 0.1), method)
    assert "ridge prior" in said(result) and result.completed(0).abs().max(axis=None) < 8


def test_chains_are_longer_when_more_information_is_missing_and_say_when_too_short():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(300, 2)), columns=["x", "y"])

    def run(share, **options):
        holed = frame.assign(y=frame.y.mask(rng.random(300) < share))
        return advisor.impute(holed, method="normal-da", m=2, options=options)

    # The autocorrelation is the share missing, so at 0.85 it takes log(0.05) / log(0.85) = 18 steps to die away.
    assert run(0.05)._imputed.imputation.iterations == 10
    assert 3 * 12 < run(0.85)._imputed.imputation.iterations < 3 * 45
    assert any(event.serious and "too few to trust" in event.message for event in run(0.85, most_steps=10).events)


@pytest.mark.parametrize(("columns", "form"), [(2, "saturated"), (12, "log-linear")])
def test_a_constrained_model_is_chosen_when_the_table_needs_it(columns, form):
    result = impute(labels(np.random.default_rng(0), 400, columns, 3), "categorical-da")
    assert result.models[0].model.startswith(form) and ("531,441 cells" in said(result)) == (columns == 12)


def test_forty_rating_items_fall_back_on_linear_by_linear_association():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        np.digitize(rng.normal(size=(500, 1)) + rng.normal(size=(500, 40)), [-1.5, -0.5, 0.5, 1.5]) + 1
    )
    frame = frame.add_prefix("q").mask(rng.random(frame.shape) < 0.05)
    assert impute(frame, "categorical-da", m=2).models[0].model.startswith("linear-by-linear")


def test_reversing_an_item_reverses_its_linear_by_linear_imputations():
    frame = items(np.random.default_rng(0), 2000)
    plain, turned = (impute(table, "linear-by-linear").completed(0) for table in (frame, frame.assign(q2=6 - frame.q2)))
    holes = frame.q2.isna()
    assert plain[holes].corr().q2.q3 == pytest.approx(-turned[holes].corr().q2.q3, abs=0.1)
    assert plain[holes].corr().q2.q3 > 0.3


def test_numbers_that_explain_the_holes_are_used_for_categories():
    rng = np.random.default_rng(0)
    group = rng.random(3000) < 0.5
    frame = pd.DataFrame({"x": 1.5 * group + rng.normal(size=3000), "group": np.where(group, "yes", "no")})
    frame = with_holes(frame, "group", 0.4, {"x": 2}, rng)
    assert "still moving" in said(impute(frame, "categorical-da", m=10))
    shares = advisor.impute(frame, method="categorical-da", m=3).estimates.to_frame().estimate
    assert shares["group[yes]"] == pytest.approx(group.mean(), abs=0.025)


def test_monotone_regression_predicts_only_from_more_complete_columns():
    result = impute(SCENARIOS["monotone-regression"].make(np.random.default_rng(0), 200), "monotone-regression")
    assert {model.column: set(model.predictors) for model in result.models} == {"a": {"y"}, "b": {"a", "y"}}


def test_one_propensity_group_is_the_plain_bootstrap_and_keeps_the_bias():
    result = impute(skewed(np.random.default_rng(0), 3000), "bayesian-bootstrap", options={"groups": 1})
    assert result.estimates.estimate[0] == pytest.approx(result.complete_case.estimate[0], abs=0.02)


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("monotone-regression", {}, "not monotone"),
        ("monotone-regression", {"iterations": 3}, "one pass"),
        ("bootstrap-em", {"iterations": 3}, "no chains"),
        ("normal-da", {"column_models": {"weight": "tree"}}, "one model to all"),
        ("normal-da", {"model": "log(weight) ~ driver"}, "transforms weight"),
        ("mixed-da", {"columns": ["driver", "weight"]}, "needs a column of categories"),
        ("linear-by-linear", {"columns": ["smoker", "weight"]}, "needs ordered categories"),
        *[(method, {"model": "weight ~ height * smoker"}, "Use the method mice") for method in JOINT],
    ],
)
def test_what_a_method_cannot_do_is_refused(method, options, message):
    with pytest.raises(AdvisorError, match=message):
        impute(mixed_table(0), method, **options)


@pytest.mark.parametrize(("table", "message"), [("saturated", "over a trillion cells"), ("auto", "association terms")])
def test_a_table_too_large_for_any_form_is_refused_with_its_size(table, message):
    with pytest.raises(AdvisorError, match=message):
        impute(labels(np.random.default_rng(0), 300, 20, 8), "categorical-da", options={"form": table})


@pytest.mark.parametrize("data_type", ["continuous", "ordinal", "nominal", "mixed"])
@pytest.mark.parametrize("mechanism", ["mcar", "mar"])
def test_none_is_chosen_unasked_since_the_facts_cannot_show_that_it_fits(data_type, mechanism):
    for extent in (0.5, 3, 10, 30, 60):
        for end_use in ("totals", "analysis", "release"):
            method = advisor.recommend(data_type=data_type, mechanism=mechanism, extent=extent, end_use=end_use).method
            assert method not in [*JOINT, "bayesian-bootstrap", "monotone-regression", "fiml"]
