"""Each analysis on a complete table, against SciPy or statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.anova import anova_lm

import advisor
from advisor.models.analysis import FitError
from advisor.specs.plan import Interview
from advisor.study.analyses import analysis_of
from advisor.study.opening import open_study


def people(rows=150, seed=5):
    rng = np.random.default_rng(seed)
    trait, g = rng.normal(size=rows), rng.choice(["a", "b", "c"], rows, p=[0.5, 0.3, 0.2])
    frame = pd.DataFrame({name: trait + rng.normal(size=rows) for name in ("x", "y", "z")})
    frame["y"] = frame.y * np.where(g == "b", 2, 1) + (g == "c")
    return frame.assign(g=g, h=rng.integers(1, 4, rows), smokes=np.where(trait > 0.3, "yes", "no"))


FRAME = people()


def fit(frame=FRAME, **options):
    study = open_study(Interview(), options, frame)
    return analysis_of(study).fit(study.data.table, {})


def test_welchs_and_the_paired_t_test():
    found = fit(analysis="t-test", of="y", by="g").to_frame()
    theirs = stats.ttest_ind(FRAME.y[FRAME.g == "b"], FRAME.y[FRAME.g == "a"], equal_var=False)
    ours = found.loc["y: b - a"]
    assert (ours.p_value, ours.df, ours.ci_low) == pytest.approx(
        (theirs.pvalue, theirs.df, theirs.confidence_interval().low)
    )
    assert np.isnan(found.p_value["y | g=a"])
    gappy = FRAME.assign(x=FRAME.x.mask(FRAME.z > 1))
    paired = fit(gappy, analysis="t-test", of=["x", "y"]).to_frame().loc["y - x"]
    assert paired.p_value == pytest.approx(stats.ttest_rel(gappy.y, gappy.x, nan_policy="omit").pvalue)


def test_type_three_sums_of_squares_take_numbered_groups_as_groups():
    theirs = anova_lm(smf.ols("y ~ C(g, Sum) * C(h, Sum) + x", FRAME).fit(), typ=3)
    theirs.index = theirs.index.str.replace(r"C\((\w), Sum\)", r"\1", regex=True)
    tests = fit(analysis="anova", model="y ~ g * h + x").tests
    assert {test.name for test in tests} == {"g", "h", "x", "g:h"}
    for test in tests:
        row = theirs.loc[test.name]
        assert (test.sum_of_squares, test.df1, test.p_value) == pytest.approx((row.sum_sq, row.df, row["PR(>F)"]))
    with pytest.raises(FitError, match=r"g equal to c and h equal to 2 \(an empty cell"):
        fit(FRAME[(FRAME.g != "c") | (FRAME.h != 2)], analysis="anova", model="y ~ g * h")


def test_correlations_use_the_rows_that_have_both():
    gappy = FRAME.assign(x=FRAME.x.mask(FRAME.z > 1) + 1e6)
    ours = fit(gappy, analysis="correlation", of=["x", "y", "z"]).to_frame()
    for a, b in (("x", "y"), ("y", "z")):
        theirs, row = stats.pearsonr(*gappy[[a, b]].dropna().T.to_numpy()), ours.loc[f"{a} with {b}"]
        assert (row.estimate, row.ci_low, row.ci_high) == pytest.approx(
            (theirs.statistic, *theirs.confidence_interval())
        )


def test_the_test_of_a_table_is_pearsons_and_an_empty_cell_is_reported():
    frame = FRAME[(FRAME.g != "c") | (FRAME.h != 2)]
    found = fit(frame, analysis="crosstab", of=["h", "smokes"], by="g")
    for name, test in zip(["h", "smokes"], found.tests, strict=True):
        theirs = stats.chi2_contingency(pd.crosstab(frame[name], frame.g), correction=False)
        assert (test.statistic * test.df1, test.df1, test.p_value) == pytest.approx(
            (theirs.statistic, theirs.dof, theirs.pvalue)
        )
    assert "h=2, g=c is empty" in found.notes[0]


def test_table_one():
    found = fit(analysis="table-1", by="g").to_frame().estimate
    own = FRAME[FRAME.g == "b"]
    wanted = {"y": FRAME.y.mean(), "y (SD) | g=b": own.y.std(), "h[2] | g=b": (own.h == 2).mean()}
    assert found[list(wanted)].to_dict() == pytest.approx(wanted)


def test_alpha_and_its_error_against_the_formula_and_the_jackknife():
    def alpha(items):
        return items.shape[1] / (items.shape[1] - 1) * (1 - items.var(axis=0).sum() / items.sum(axis=1).var())

    items, turned = FRAME[["x", "y", "z"]].to_numpy(), FRAME.assign(x=-FRAME.x)
    found = fit(turned, analysis="reliability", of=["-x", "y", "z"])
    assert found.estimate[[0, 1]] == pytest.approx([alpha(items), alpha(items[:, 1:])]) and not found.notes
    jackknife = np.std([alpha(np.delete(items, row, axis=0)) for row in range(150)]) * np.sqrt(149)
    assert found.std_error[0] == pytest.approx(jackknife, rel=0.05)
    assert "x runs against" in fit(turned, analysis="reliability", of=["x", "y", "z"]).notes[0]


@pytest.mark.parametrize(
    "options",
    [
        {"of": "y", "by": "g"},
        {"analysis": "t-test", "of": "y", "by": "g"},
        {"analysis": "anova", "model": "y ~ g"},
        {"analysis": "correlation", "of": ["x", "z"]},
        {"analysis": "crosstab", "of": "smokes", "by": "g"},
        {"analysis": "table-1", "of": ["x", "smokes"]},
        {"analysis": "reliability", "of": ["x", "y", "z"]},
        {"model": "h ~ x + g"},
    ],
    ids=str,
)
def test_repeating_each_row_within_a_cluster_adds_no_information(options):
    repeated = FRAME.assign(site=FRAME.index).loc[FRAME.index.repeat(4)]
    once, clustered = fit(**options), fit(repeated, cluster="site", **options)
    assert clustered.std_error == pytest.approx(once.std_error, rel=0.3)
    assert [test.statistic for test in clustered.tests] == pytest.approx(
        [test.statistic for test in once.tests], rel=0.4
    )


def test_r_squared_is_refused_for_clusters():
    with pytest.raises(advisor.AdvisorError, match="cannot allow for"):
        fit(FRAME.assign(site=FRAME.index // 5), cluster="site", analysis="r-squared", model="y ~ x")
