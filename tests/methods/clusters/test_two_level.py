"""Two-level imputation: the truth that complete rows miss, and awkward clusters."""

import numpy as np
import pytest

import advisor
from advisor import AdvisorError
from tests import clustered
from tests.clustered import SCENARIOS, pupils

MODEL = {"cluster": "school", "model": "y ~ x + b + w", "m": 3, "iterations": 5, "yes": True}
both_methods = pytest.mark.parametrize("method", ["mice", "multilevel-da"])


def said(result):
    return " ".join(event.message for event in result.events)


@pytest.mark.parametrize(
    ("name", "method"),
    [("measurements", "mice"), ("measurements", "multilevel-da"), ("binary covariate", "mice"),
     ("binary outcome", "mice"), ("cluster-level", "mice")],
)  # fmt: skip
def test_it_recovers_the_truth_that_complete_rows_miss(name, method):
    scenario = SCENARIOS[name]
    result = advisor.impute(scenario.make(1, clusters=2000), method=method, m=4, iterations=6, **scenario.options)
    ours, naive = (fit.to_frame().loc[scenario.term] for fit in (result.estimates, result.complete_case))
    assert abs(ours.estimate - scenario.truth) < 3 * ours.std_error
    assert abs(naive.estimate - scenario.truth) > 3 * naive.std_error
    assert result.estimates.components[scenario.component[0]] == pytest.approx(scenario.component[1], rel=0.2)


def test_an_interaction_across_levels_and_a_random_slope_keep_their_size():
    frame, rng = pupils(2, clusters=80, interaction=0.6, slope_spread=0.6)
    holed = frame.assign(x=frame.x.mask(rng.random(len(frame)) < 0.4), w=frame.w.mask(frame.school % 4 == 0))
    options = MODEL | {"model": "y ~ x * w + b + (x | school)", "columns": ["school", "y", "x", "b", "w"]}
    whole = advisor.impute(frame.assign(y=frame.y.mask(frame.index == 0)), **options).estimates
    found = advisor.impute(holed, **options | {"iterations": 10}).estimates
    assert found.estimate[-1] == pytest.approx(whole.estimate[-1], abs=0.08)
    assert found.components["Variance of the slope on x"] == pytest.approx(
        whole.components["Variance of the slope on x"], rel=0.25
    )


@pytest.mark.parametrize("kind", ["ordinal", "nominal"])
def test_categories_follow_their_own_cluster(kind):
    rng, school = np.random.default_rng(4), np.arange(30).repeat(20)
    truth = np.where(rng.random(600) < 0.9, school % 3, rng.integers(3, size=600))
    labels, hidden = np.array(["low", "medium", "high"])[truth], rng.random(600) < 0.3
    frame = pupils(0, 30, 40)[0][:600][["x"]].assign(school=school, level=np.where(hidden, None, labels))
    result = advisor.impute(frame, cluster="school", kinds={"level": kind}, m=3)
    assert (result.completed(0).level == labels)[hidden].mean() > 0.7  # a third by chance


def test_a_cluster_level_value_is_copied_where_known_and_otherwise_drawn_once():
    frame = pupils(3)[0].assign(kind=lambda frame: np.array(["state", "private", "church"])[frame.school % 3])
    gone = (frame.school < 5) | (frame.index % 7 == 1)
    result = advisor.impute(frame.assign(w=frame.w.mask(gone), kind=frame.kind.mask(gone)), **MODEL)
    first, second = result.completed(0), result.completed(1)
    assert (first.groupby("school")[["w", "kind"]].nunique() == 1).all(axis=None)
    assert first[frame.school >= 5].equals(frame[frame.school >= 5].astype(first.dtypes))
    assert (first.w != second.w)[frame.school < 5].all()


@both_methods
def test_a_cluster_with_no_value_gets_a_level_of_its_own_in_each_copy(method):
    frame = pupils(5, size=40)[0][["school", "x", "y"]]
    result = advisor.impute(frame.assign(y=frame.y.mask(frame.school == 0)), cluster="school", method=method, m=12)
    means = [result.completed(index).y[frame.school == 0].mean() for index in range(12)]
    assert np.std(means) > 0.45  # independent rows would give about 0.2
    assert "y has no value at all in 1 of 40 clusters" in said(result)


@both_methods
def test_few_clusters_and_clusters_of_one_are_kept_and_reported(method):
    frame = clustered.measurements(6, clusters=5, size=30)
    frame.loc[frame.index[:2], "school"] = [98, 99]
    result = advisor.impute(frame.drop(columns="w"), method=method, **MODEL | {"model": "y ~ x"})
    assert "Fewer than 10 clusters" in said(result) and "2 of 7 clusters (school) have a single row" in said(result)
    assert result.completed(0).notna().all(axis=None) and result.estimates.df[0] < 7


@both_methods
def test_a_blank_cluster_is_refused_unless_its_row_is_empty(method):
    frame = clustered.measurements(7)
    with pytest.raises(AdvisorError, match=r"school .* is blank in 1 row with data \(4\)"):
        advisor.impute(frame.assign(school=frame.school.mask(frame.index == 3)), method=method, **MODEL)
    frame.loc[3] = np.nan
    completed = advisor.impute(frame, method=method, **MODEL).completed(0)
    assert completed.loc[3].isna().all() and completed.drop(3).notna().all(axis=None)


def test_one_cluster_or_an_unnamed_one_is_refused():
    frame = clustered.measurements(7)
    with pytest.raises(AdvisorError, match="no clusters to compare"):
        advisor.impute(frame.assign(school=1), **MODEL)
    with pytest.raises(AdvisorError, match="name the column that holds the clusters"):
        advisor.impute(frame.drop(columns=["school", "w"]), data_type="clustered", yes=True)


def test_pan_never_rounds_a_category_or_splits_a_cluster_level_column():
    for frame in (clustered.binary_covariate(1), clustered.cluster_level(1)):
        with pytest.raises(AdvisorError, match=r"cannot fill [bw]\. .* Use the method mice"):
            advisor.impute(frame, method="multilevel-da", **MODEL)


def test_pan_follows_each_persons_course_after_dropout():
    options = SCENARIOS["dropout"].options
    result = advisor.impute(clustered.dropout(1, 1500), method="multilevel-da", m=4, iterations=40, yes=True, **options)
    ours, naive = (fit.to_frame().loc["month"] for fit in (result.estimates, result.complete_case))
    assert abs(ours.estimate) < 3 * ours.std_error < 1.5 * abs(naive.estimate)
    assert abs(naive.estimate) > 3 * naive.std_error
    assert "random slope on month" in result.models[0].model


def test_a_shift_starts_from_two_level_imputations():
    result = advisor.impute(clustered.measurements(1), mechanism="mnar", shifts={"y": 1}, **MODEL)
    assert result.method == "delta-adjustment"
    assert all(model.model.startswith("two-level") for model in result.models)


def test_a_single_level_method_says_that_it_ignores_the_clusters(tmp_path):
    result = advisor.impute(clustered.measurements(1), method="normal-da", **MODEL)
    assert any(event.serious and "ignores the clusters (school)" in event.message for event in result.events)
    assert "ignored the clusters" in result.report(tmp_path / "report.md").read_text()


def test_visits_of_persons_in_clusters_keep_both_levels():
    frame = clustered.dropout(2, 240).assign(clinic=lambda frame: frame.person // 12)
    frame["score"] += np.random.default_rng(2).normal(0, 1, 20)[frame.clinic]
    options = {"id": "person", "time": "month", "cluster": "clinic", "method": "mice", "m": 2, "iterations": 5}
    assert advisor.impute(frame, yes=True, **options).models[0].model.startswith("two-level")
    with pytest.raises(AdvisorError, match="Some person has rows in more than one clinic"):
        advisor.impute(frame.assign(clinic=frame.index % 20), yes=True, **options)


def test_a_value_written_only_on_a_clusters_first_row_is_asked_about_and_copied():
    frame = pupils(3)[0]
    sparse = frame.assign(w=frame.w.mask(frame.school.duplicated()), x=frame.x.mask(frame.index % 9 == 0))
    with pytest.raises(AdvisorError, match="--decide once-per-cluster=yes"):
        advisor.impute(sparse, **MODEL | {"yes": False})
    assert advisor.impute(sparse, **MODEL).completed(0).w.equals(frame.w)


def test_a_lone_column_with_a_random_slope_is_iterated_until_the_slopes_vary_as_they_should():
    scenario = SCENARIOS["random slope"]
    result = advisor.impute(scenario.make(1), m=2, yes=True, **scenario.options)
    name = scenario.component[0]
    assert result.estimates.components[name] > result.complete_case.components[name]
