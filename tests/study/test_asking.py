import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.advice.rulebook import built_in
from advisor.study.analyses import BUILDERS
from advisor.study.asked import offered


def table(rows=120, seed=1):
    rng = np.random.default_rng(seed)
    group = rng.choice(["a", "b", "c"], rows)
    x = rng.normal(size=rows)
    frame = pd.DataFrame({"g": group, "x": x, "y": x + 3 * (group == "b") + rng.normal(size=rows)})
    frame["other"] = np.where(rng.random(rows) < 0.3, np.nan, rng.normal(size=rows))
    return frame.assign(y=frame.y.mask(rng.random(rows) < 0.3))


def test_every_analysis_that_is_offered_can_be_run():
    assert {card.id for card in offered(built_in(), advisor.read(table()), None)} <= BUILDERS.keys()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"analysis": "t-tset"}, "Did you mean 't-test'"),
        ({"model": "y ~ x", "by": "g"}, "no use for --by"),
        ({"model": "y ~ x", "of": "y"}, "no use for --of"),
        ({"analysis": "t-test", "model": "y ~ g"}, "no use for --model"),
        ({"analysis": "regression"}, "needs a model"),
        ({"analysis": "t-test", "by": "g"}, "at least 1 column in --of"),
        ({"analysis": "t-test", "of": "y"}, "needs groups"),
        ({"of": "y", "by": "x"}, "not as categories"),
        ({"of": ["y", "g"], "by": "g"}, "defines the groups"),
        ({"of": ["y", "y"]}, "twice"),
        ({"of": "z"}, "no column called 'z'"),
        ({"analysis": "t-test", "of": "y", "by": "g", "weight": "w"}, "a survey"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(options, message):
    frame = table().assign(w=np.linspace(1, 3, 120)) if "weight" in options else table()
    with pytest.raises(advisor.AdvisorError, match=message):
        advisor.impute(frame, yes=True, **options)


def test_the_groups_predict_the_holes_and_count_as_a_model(tmp_path):
    result = advisor.impute(table(), of="y", by="g", m=3)
    assert "g" in next(model for model in result.models if model.column == "y").predictors
    facts = advisor.recommend(table(), of="y", by="g").facts
    assert facts.has_model == "yes" and facts.extent == pytest.approx(100 * table().y.isna().mean())
    expected = pd.concat(result.completed(j).groupby("g").y.mean() for j in range(3)).groupby("g").mean()
    assert result.estimates.estimate == pytest.approx(expected.to_numpy())
    again = advisor.impute(table(), advisor.load_plan(result.plan.save(tmp_path / "plan.yaml")))
    assert again.estimates.to_frame().equals(result.estimates.to_frame())


def test_complete_rows_are_excused_only_for_a_regression():
    frame = table()[["g", "y"]]
    assert advisor.recommend(frame, model="y ~ g", depends_on_outcome="no").method == "complete-case"
    assert advisor.recommend(frame, of="y", by="g", depends_on_outcome="no").method == "mice"


def test_large_groups_keep_their_own_spread():
    rng = np.random.default_rng(2)
    wide = np.arange(600) % 2 == 1
    y = pd.Series(rng.normal(size=600) * np.where(wide, 4, 1))
    frame = pd.DataFrame({"y": y.mask(rng.random(600) < 0.5), "g": np.where(wide, "b", "a"), "x": rng.normal(size=600)})
    found = advisor.impute(frame, analysis="table-1", of="y", by="g", m=5).estimates.to_frame().estimate
    assert found[["y (SD) | g=a", "y (SD) | g=b"]].tolist() == pytest.approx([1, 4], rel=0.15)


def test_holes_in_other_columns_cost_no_rows():
    found = advisor.impute(table(), of="y", method="complete-case").estimates
    assert found.estimate == pytest.approx([table().y.mean()])
