import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import advisor
from advisor.cli.commands import app
from tests.models.test_summaries import people

MODEL = "y ~ x + g"
pytestmark = pytest.mark.filterwarnings("ignore:With only")


@pytest.fixture(scope="module")
def result():
    frame, rng = people(80), np.random.default_rng(1)
    frame = frame.assign(**{name: frame[name].mask(rng.random(80) < 0.2) for name in ("x", "g")})
    return advisor.impute(frame, model=MODEL, m=3, iterations=3)


@pytest.fixture(scope="module")
def long(result, tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    result.save(folder / "out")
    return pd.read_csv(folder / "out" / "imputed.csv")


def mlong(long):
    incomplete = long[".id"].isin(long[".id"][long.isna().any(axis=1)])
    return long[(long[".imp"] == 0) | incomplete].rename(columns={".imp": "_mi_m", ".id": "_mi_id"}).assign(_mi_miss=0)


def wide(long):
    copies = {j: copy.reset_index(drop=True) for j, copy in long.groupby(".imp")}
    added = {f"_{j}_{name}": copies[j][name] for j in (1, 2, 3) for name in ("x", "g")}
    return copies[0].drop(columns=[".imp", ".id"]).assign(_mi_miss=0, **added)


def separated(long):
    return long.assign(g=long.g.mask((long[".imp"] == 2) & (long.g == "c") & (long.smokes == "yes"), "a"))


LAYOUTS = {
    "shuffled": lambda long: long.sample(frac=1, random_state=0),
    "row names": lambda long: long.reset_index(),
    "spss": lambda long: long.drop(columns=".id").rename(columns={".imp": "Imputation_"}),
    "flong": lambda long: long.rename(columns={".imp": "_mi_m", ".id": "_mi_id"}),
    "mlong": mlong,
    "wide": wide,
}


def assert_same(ours, theirs):
    pd.testing.assert_frame_equal(ours.to_frame(), theirs.to_frame(), rtol=1e-7)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_results_of_the_run_that_made_it(layout, long, result):
    pooled = advisor.pool(advisor.read(LAYOUTS[layout](long)), model=MODEL)
    assert pooled.m == 3 and list(pooled.completed(0)) == list(result.completed(0))
    assert_same(pooled.estimates, result.estimates)
    assert_same(pooled.complete_case, result.complete_case)
    with pytest.raises(advisor.AdvisorError, match="already holds 3 imputed copies"):
        advisor.impute(LAYOUTS[layout](long), model=MODEL, yes=True)


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_labelled_files(suffix, result, tmp_path):
    result.save(tmp_path / "out", data_format=suffix)
    assert_same(advisor.pool(tmp_path / "out" / f"imputed.{suffix}", model=MODEL).estimates, result.estimates)


def test_r_writes_blanks_as_na_among_labels_too(long, result, tmp_path):
    never_imputed = long.smokes.mask(long[".id"] < 6)
    long.assign(smokes=never_imputed).to_csv(tmp_path / "r.csv", na_rep="NA")
    assert_same(advisor.pool(tmp_path / "r.csv", model=MODEL).complete_case, result.complete_case)
    pooled = advisor.pool(tmp_path / "r.csv", model="x ~ smokes")
    assert pooled.estimates.terms == ("Intercept", "smokes[T.yes]")
    assert "5 of 80 rows are not in the analysis" in pooled.events[0].message


def test_without_the_original_there_is_no_comparison(long, result):
    pooled = advisor.pool(long[long[".imp"] > 0], model=MODEL)
    assert_same(pooled.estimates, result.estimates)
    assert pooled.complete_case is None and "Complete cases" not in repr(pooled)


def test_a_column_made_after_imputing_can_be_analysed(long):
    centred = long.x - long.groupby(".imp").x.transform("mean")
    pooled = advisor.pool(long.assign(centred=centred.where(long[".imp"] > 0)), model="y ~ centred + g")
    assert pooled.estimates.estimate[1] == pytest.approx(pooled.fit(MODEL).estimate[1])


@pytest.mark.parametrize(
    "asked",
    [
        {"of": ["x"], "by": "g"},
        {"analysis": "t-test", "of": ["x"], "by": "g"},
        {"analysis": "anova", "model": "x ~ g"},
        {"analysis": "correlation", "of": ["x", "y"]},
        {"analysis": "crosstab", "of": ["g"], "by": "smokes"},
        {"analysis": "table-1", "by": "g"},
        {"analysis": "reliability", "of": ["x", "y", "z"]},
        {"analysis": "r-squared", "model": MODEL},
    ],
    ids=str,
)
def test_every_analysis_is_pooled_and_reported(asked, long, tmp_path):
    pooled = advisor.pool(long, **asked)
    assert (pooled.estimates.fmi > 0).all() and pooled.estimates.mc_error.max() > 0
    text = pooled.report(tmp_path / "report.md").read_text()
    assert "imputed 3 times" in text and "Monte Carlo error" in text and "$" not in text and "nan" not in text


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda long: long[:-1], {}, "does not hold the same rows"),
        (lambda long: long.replace({".id": {2: 1}}), {}, "repeats within copy 0"),
        (lambda long: long[long[".imp"] < 2], {}, "at least two"),
        (lambda long: long.replace({".imp": {2: np.nan}}), {}, "whole number"),
        (lambda long: long[long[".imp"] == 1], {}, "does not hold several imputed copies"),
        (lambda long: wide(long).drop(columns="_2_g"), {}, "lacks _2_g"),
        (lambda long: wide(long).assign(_1_x=0.5, _2_x=0.5, _3_x=0.5, _1_g="a", _2_g="a", _3_g="a"), {}, "repeated"),
        (lambda long: long.assign(site=long[".id"] % 9 + long[".imp"]), {"cluster": "site"}, "same in every copy"),
        (lambda long: long, {"m": 5}, "no use for m"),
        (separated, {"model": "smokes ~ g"}, r"number 2\).*separation"),
    ],
)  # fmt: skip
def test_copies_that_cannot_be_pooled_are_refused(change, options, message, long):
    with pytest.raises(advisor.AdvisorError, match=message):
        advisor.pool(change(long), **{"model": MODEL} | options)


def test_the_command(long, result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    long.to_csv("long.csv")
    run = CliRunner().invoke
    found = json.loads(run(app, ["pool", "long.csv", "--model", MODEL, "--json", "--out", "out"]).stdout)
    assert [row["estimate"] for row in found["estimates"]] == pytest.approx(result.estimates.estimate)
    assert found["m"] == 3 and found["tests"][0]["p_value"] == pytest.approx(result.tests[0].p_value)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["estimates.csv", "plan.yaml", "report.html"]
    assert json.loads(run(app, ["pool", "out/plan.yaml", "--json"]).stdout)["estimates"] == found["estimates"]
    refused = run(app, ["run", "long.csv", "--yes"])
    assert refused.exit_code == 2 and "advisor pool" in refused.stderr


def test_a_model_of_columns_that_were_never_imputed_is_reported(long):
    assert "results of any one of them" in " ".join(repr(advisor.pool(long, model="y ~ z")).split())


def test_a_survey_imputed_elsewhere_is_not_said_to_have_been_reweighted():
    frame = advisor.example("survey")
    answers = frame.dropna()[["diabetes", "spending", "smoker"]]
    fills = (answers.sample(len(frame), replace=True, random_state=j).set_axis(frame.index) for j in (1, 2, 3))
    copies = pd.concat(copy.assign(Imputation_=j) for j, copy in enumerate([frame, *map(frame.fillna, fills)]))
    found = advisor.pool(copies, yes=True).to_dict()
    assert found["survey"]["adjusted_weights"] is None and found["survey"]["design_weights"]["rows"] == len(frame)
