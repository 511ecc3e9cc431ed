from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import special

import advisor
from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.missingness.amputation import with_holes
from advisor.specs.errors import AdvisorError
from tests.simulation import AGREEMENT, mixed_table
from tests.simulations.interaction_coverage import SCENARIOS, covariates, interaction


def impute(frame, model, **options):
    return advisor.impute(frame, model=model, **({"m": 4, "yes": True} | options))


@pytest.mark.parametrize("name", sorted(SCENARIOS.keys() - {"interaction", "sixty-rows"}))
def test_the_truth_is_recovered_on_a_large_table(name):
    errors, _ = SCENARIOS[name].estimate(rows=2000, m=2)
    assert errors.abs().max() < 3


def test_imputing_without_the_interaction_would_have_missed_it():
    frame = interaction(np.random.default_rng(0), 2000)
    filled = impute(frame, "y ~ x + w").completed(0)
    design = np.column_stack([np.ones(2000), filled.x, filled.w, filled.x * filled.w])
    assert np.linalg.lstsq(design, filled.y)[0][3] < 0.85


def test_it_is_chosen_unasked_and_reported():
    result = impute(interaction(np.random.default_rng(0), 200), "y ~ x * w")
    assert result.method == "mice" and "compatible with the analysis model" in result.models[0].model
    assert any("agree with the model" in event.message for event in result.events)


@pytest.mark.parametrize("family", ["ordinal", "multinomial"])
def test_outcomes_with_several_categories(family):
    rng = np.random.default_rng(0)
    x, w = covariates(rng, 2000)
    codes = np.digitize(x + w + 1.5 * x * w + rng.logistic(size=2000), [-1, 1])
    if family == "multinomial":
        codes = (np.outer(1.5 * x * w, [0, 0, 1]) + rng.gumbel(size=(2000, 3))).argmax(axis=1)
    frame = with_holes(pd.DataFrame({"x": x, "w": w, "y": np.array(AGREEMENT)[codes + 1]}), "x", 0.4, {"w": 1}, rng)
    assert impute(frame, "y ~ x * w", family=family).estimates.estimate[-1] == pytest.approx(1.5, abs=0.25)


@pytest.mark.parametrize("model", ["I(y - x) ~ x * w", "log(big) ~ x * w", "I(half + rest) ~ x * w"])
def test_computed_outcomes(model):
    rng = np.random.default_rng(0)
    frame = interaction(rng, 1500)
    half = frame.y / 2 + rng.normal(size=1500)
    extra = {"I(y": {}, "log": {"big": np.exp(frame.y)}, "I(h": {"half": half, "rest": frame.y - half}}[model[:3]]
    frame = frame.assign(**extra).drop(columns=["y"] * bool(extra))
    assert impute(frame, model).estimates.estimate[-1] == pytest.approx(1, abs=0.13)


def test_an_outcome_that_is_a_ratio():
    rng = np.random.default_rng(0)
    frame, size = interaction(rng, 1500), rng.uniform(1, 3, 1500)
    frame = frame.assign(size=size, amount=(frame.y + 20) * size).drop(columns="y")
    assert impute(frame, "I(amount / size) ~ x * w").estimates.estimate[-1] == pytest.approx(1, abs=0.13)


def test_a_chain_that_draws_no_parameters_keeps_the_interaction_too():
    task = impute(interaction(np.random.default_rng(0), 3000), "y ~ x * w", m=2, iterations=5)._imputed.task
    sampler = Sampler(replace(task, iterations=None), by_kind(task, Normal), proper=False, compatible=True)
    assert task.analysis.fit(task.table, sampler.run_once()[1].fills).estimate[3] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    "model",
    [
        "weight ~ height * region + I(height**2)",
        "smoker ~ mood * driver + log(weight)",
        "visits ~ item * smoker",
        "weight ~ visits * C(item) + sqrt(height)",
    ],
)
def test_every_kind_of_covariate_gets_legal_values_and_cells_that_do_not_apply_stay(model):
    frame = mixed_table(1, 300)
    frame.loc[frame.index[:15], "height"] = frame.loc[frame.index[10:25], "weight"] = -7
    completed = impute(frame, model, m=2, iterations=5, not_applicable_codes={"height": [-7], "weight": [-7]})
    completed = completed.completed(1)
    pd.testing.assert_frame_equal(completed.where(frame.notna()), frame)
    assert completed.notna().all(axis=None) and (completed.height[15:] > 0).all()
    assert completed.item.isin(range(1, 6)).all() and (completed.visits % 1 == 0).all()


def test_units_do_not_matter():
    frame = interaction(np.random.default_rng(0), 300)
    plain, scaled = (impute(frame.assign(x=frame.x * unit), "y ~ x * w").estimates.estimate for unit in (1, 1e6))
    assert scaled[-1] * 1e6 == pytest.approx(plain[-1], rel=1e-3)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("y ~ x * w", {"column_models": {"x": "tree"}}, "tree would bias it"),
        ("y ~ x * w", {"method": "bayesian-bootstrap"}, "Use the method mice"),
        ("y ~ x * w", {"iterations": 2}, "at least 5 iterations"),
        ("I(z / x) ~ x * w", {}, "only as part of a weighted sum"),
        ("y ~ sqrt(x - 100)", {}, "cannot be computed in any row"),
    ],
)
def test_what_cannot_be_made_compatible_is_refused(model, options, message):
    frame = interaction(np.random.default_rng(0), 200)
    frame["z"] = np.exp(frame.y / 3 + frame.w**2 / 4)
    with pytest.raises(AdvisorError, match=message):
        impute(frame, model, **options)


def opposite_slopes(rows):
    rng = np.random.default_rng(0)
    arm, x = rng.choice(["control", "treated"], rows), rng.normal(size=rows)
    y = np.where(arm == "treated", 2 * x, -2 * x) + rng.normal(size=rows)
    return pd.DataFrame({"arm": arm, "x": np.where(rng.random(rows) < special.expit(y / 2), np.nan, x), "y": y})


@pytest.mark.parametrize("model", [None, "y ~ x * arm"])
def test_imputing_by_group_keeps_each_groups_own_relation(model):
    result = impute(opposite_slopes(1200), model, options={"by": "arm"})
    slopes = [np.polyfit(part.x, part.y, 1)[0] for _, part in result.completed(0).groupby("arm")]
    assert slopes == pytest.approx([-2, 2], abs=0.2)
    assert [m.model.partition(", ")[2] for m in result.models] == ["where arm is control", "where arm is treated"]


@pytest.mark.parametrize(("rows", "way"), [(400, "where arm is"), (80, "compatible")])
def test_groups_in_an_interaction_are_imputed_apart_unasked_if_they_are_large_enough(rows, way):
    assert way in impute(opposite_slopes(rows), "y ~ x * arm").models[0].model


def test_groups_give_the_same_first_copies_when_more_are_asked_for():
    few, more = (impute(mixed_table(0), None, options={"by": "site"}, m=m, iterations=2) for m in (2, 3))
    pd.testing.assert_frame_equal(few.completed(1), more.completed(1))
    traces, fills = more._imputed.imputation.traces["weight"], more._imputed.imputation.fills["weight"]
    np.testing.assert_allclose(traces[:, -1], np.column_stack([fills.mean(axis=1), fills.std(axis=1)]))


@pytest.mark.parametrize(
    ("by", "message"),
    [("smoker", "has holes itself"), ("driver", "read as continuous"), ("ward", "ward is b, weight has 2 observed")],
)
def test_groups_that_cannot_serve_are_refused(by, message):
    frame = mixed_table(0)
    small = frame.groupby(frame.weight.isna()).cumcount() < 2
    with pytest.raises(AdvisorError, match=message):
        impute(frame.assign(ward=np.where(small, "b", "a")), None, options={"by": by})
