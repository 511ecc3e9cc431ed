import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.miscmodels.ordinal_model import OrderedModel
from typer.testing import CliRunner

import advisor
from advisor.cli.commands import app
from advisor.models.analysis import FitError
from tests.models.test_summaries import people

COMPLETE = people()
FRAME = COMPLETE.assign(x=COMPLETE.x.mask(np.random.default_rng(0).random(150) < 0.3))
MODEL = "y ~ x + g"


@pytest.fixture(scope="module")
def result():
    return advisor.impute(FRAME, model=MODEL, m=5)


def test_a_factor_is_tested_unasked_and_not_apart_from_its_interactions(result):
    assert [(test.name, test.method, test.df1) for test in result.tests] == [("g", "D1", 2)]
    found = advisor.impute(FRAME, model="y ~ x + g * z", m=3).tests
    assert [(test.name, test.df1) for test in found] == [
        ("g and its interactions", 4),
        ("z and its interactions", 3),
        ("g:z", 2),
    ]


def test_a_contrast_is_the_coefficient_under_another_reference(result):
    def recoded(frame):
        return smf.ols("y ~ x + C(g, Treatment('b'))", frame).fit()

    theirs = result.fit(recoded).to_frame().loc["C(g, Treatment('b'))[T.c]"]
    for contrast in ("g[T.c] - g[T.b]", "(2*g[T.c]-g[T.b]*2)/2", {"g[T.c]": 1, "g[T.b]": -1}):
        assert result.estimates.contrast(contrast).to_frame().iloc[0].to_dict() == pytest.approx(theirs.to_dict())


@pytest.mark.parametrize(
    "text", ["g[T.c] * x", "x + 1", "x - x", "g[T.d]", "g", "x ** 2", "x / 0", "__import__('os')", "2"]
)
def test_a_contrast_that_is_not_a_weighted_sum_is_refused(result, text):
    with pytest.raises(advisor.AdvisorError, match="weighted sum of terms"):
        result.estimates.contrast(text)


def _ratio(full, null):
    return 2 * (full.llf - null.llf)


@pytest.mark.parametrize("family", ["ordinal", "multinomial", "cox"])
def test_where_the_copies_agree_d3_is_the_likelihood_ratio_test(family):
    frame = COMPLETE.assign(t=np.exp(COMPLETE.y), died=(COMPLETE.smokes == "no") * 1)
    design = pd.get_dummies(frame[["z", "g"]], drop_first=True, dtype=float)
    fitter = {
        "ordinal": lambda x: OrderedModel(frame.h, x, distr="logit").fit(method="bfgs", disp=False, gtol=1e-7),
        "multinomial": lambda x: smf.mnlogit(f"h ~ {'+'.join(x)}", x.assign(h=frame.h)).fit(disp=False),
        "cox": lambda x: PHReg(frame.t, x, frame.died, ties="efron").fit(),
    }[family]
    stacked = pd.concat(frame.assign(**{".imp": j, "x": frame.x + j * (frame.index < 9)}) for j in (1, 2, 3))
    model = "Surv(t, died) ~ z + g" if family == "cox" else "h ~ z + g"
    test = advisor.pool(stacked, model=model, family=family, test_method="d3").tests[-1]
    assert test.statistic * test.df1 == pytest.approx(_ratio(fitter(design), fitter(design[["z"]])), rel=1e-5)


def test_after_single_imputation_tests_rest_on_the_bootstrap():
    single = advisor.impute(FRAME, model=MODEL, method="mean", tests=["x"], contrasts=["2 * x"])
    place = single.estimates.terms.index("x")
    assert single.tests[-1].p_value == pytest.approx(single.estimates.p_value[place])
    assert single.contrasts.std_error[0] == pytest.approx(2 * single.estimates.std_error[place])
    with pytest.raises(advisor.AdvisorError, match="pools several imputed copies"):
        single.estimates.test("g", method="D1")
    table = advisor.impute(
        FRAME.assign(h=FRAME.h.mask(FRAME.x.isna())), analysis="crosstab", of="h", by="g", method="mode"
    )
    assert not table.tests and any("needs multiple imputation" in event.message for event in table.events)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": MODEL, "tests": [["x", "gg"]]}, "no term called 'gg'"),
        ({"model": "h ~ x", "family": "poisson", "tests": ["x"], "test_method": "D3"}, "more spread out"),
        ({"analysis": "correlation", "of": ["x", "y"], "contrasts": ["x with y"]}, "cannot be part of"),
        ({"analysis": "table-1", "tests": ["x"]}, "need the covariance"),
    ],
)
def test_a_faulty_request_stops_before_anything_is_imputed(options, message):
    with pytest.raises(advisor.AdvisorError, match=message):
        advisor.impute(FRAME, progress=lambda _: pytest.fail("the run began"), **options)


def test_the_command_line_shows_and_replays_tests_and_contrasts(tmp_path):
    FRAME.to_csv(tmp_path / "a.csv", index=False)
    flags = ["--model", MODEL, "--test", "x,g", "--test-method", "D2", "--contrast", "g[T.c] - g[T.b]", "--m", "4"]
    first = CliRunner().invoke(app, ["run", str(tmp_path / "a.csv"), *flags, "--json", "--out", str(tmp_path / "out")])
    found = json.loads(first.stdout)
    assert [(test["name"], test["method"], test["df1"]) for test in found["tests"]] == [
        ("g", "D2", 2),
        ("x and g", "D2", 3),
    ]
    saved = pd.read_csv(tmp_path / "out" / "estimates.csv", index_col="term").loc["g[T.c] - g[T.b]"]
    assert saved.mc_error == pytest.approx(found["contrasts"][0]["mc_error"]) and saved.fmi > 0
    assert "Wald statistic (D2; van Buuren, 2018)" in (tmp_path / "out" / "report.html").read_text()
    again = json.loads(CliRunner().invoke(app, ["run", str(tmp_path / "out" / "plan.yaml"), "--json"]).stdout)
    assert again["tests"] == found["tests"]


def test_a_function_is_pooled_like_a_model(result):
    found = result.fit(lambda frame: ({"x": frame.x.mean()}, frame.x.var() / len(frame)))
    assert found.to_frame().iloc[0].to_dict() == pytest.approx(
        result.fit(of="x").to_frame().iloc[0].to_dict() | {"p_value": found.p_value[0]}
    )


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda frame: frame.nothing, FitError, "AttributeError"),
        (lambda frame: frame.x.mean(), advisor.AdvisorError, "must return"),
        (lambda frame: ([1, 2], np.eye(3)), advisor.AdvisorError, "square matrix"),
        (lambda frame: ({"a": np.nan}, 1), FitError, "no finite estimate"),
        (lambda frame: ({f"{frame.x.sum()}": 1}, 1), FitError, r"number 2\). Its terms are not"),
        (
            lambda frame: smf.logit("w ~ z", frame.assign(w=(frame.z > 0) * 1)).fit(disp=False),
            FitError,
            "did not fit|Singular",
        ),
    ],
)
def test_a_function_that_fails_is_never_averaged_in(result, function, error, message):
    with pytest.raises(error, match=message):
        result.fit(function)


def test_a_function_must_own_up_to_clusters():
    stacked = pd.concat(COMPLETE.assign(**{".imp": j, "x": COMPLETE.x + j * (COMPLETE.z > 1)}) for j in (1, 2))
    pooled = advisor.pool(stacked.assign(site=stacked.index // 5), cluster="site", model=MODEL)
    with pytest.raises(advisor.AdvisorError, match="allows_for_design"):
        pooled.fit(lambda frame: (frame.y.mean(), 1.0))
    assert pooled.fit(lambda frame: (frame.y.mean(), 1.0), allows_for_design=True).std_error == pytest.approx([1])
