import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.miscmodels.ordinal_model import OrderedModel

import advisor
from advisor.models.analysis import Means
from advisor.models.formula import parse_formula
from advisor.models.regression import Regression, default_family
from advisor.specs.errors import AdvisorError
from tests.simulation import AGREEMENT, mixed_table

FRAME = mixed_table(3, 500).dropna().reset_index(drop=True).assign(school=lambda f: np.arange(len(f)) % 17 * 3 + 2)


def fit(text, frame=FRAME, family=None, **options):
    table = advisor.read(frame, **options)
    formula = parse_formula(text, table)
    return Regression.of(table, formula, family or default_family(formula, table)).fit(table, {}).to_frame()


def assert_matches(ours, theirs, terms=None):
    terms = list(theirs.params.index if terms is None else terms)
    assert sorted(ours.index) == sorted(terms)
    np.testing.assert_allclose(ours.estimate[terms], theirs.params[terms], rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose(ours.std_error[terms], theirs.bse[terms], rtol=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "weight ~ driver + region",
        "weight ~ driver * region + site",
        "weight ~ site * region",
        "weight ~ region + region:driver",
        "weight ~ region + site - 1",
        "weight ~ C(item) + I(driver ** 2) + driver",
        "weight ~ (driver + height + site) ** 2",
    ],
)
def test_terms_and_estimates_are_those_of_statsmodels(text):
    frame = FRAME.astype({"item": int})
    ours, theirs = fit(text, frame), smf.ols(text, frame).fit()
    assert_matches(ours, theirs)
    np.testing.assert_allclose(ours[["ci_low", "ci_high"]].loc[theirs.params.index], theirs.conf_int(), rtol=1e-6)


def test_logistic_models_the_second_level():
    theirs = smf.logit("yes ~ driver + site", FRAME.assign(yes=(FRAME.smoker == "yes") * 1)).fit(disp=False)
    ours = fit("smoker ~ driver + site")
    assert_matches(ours, theirs)
    np.testing.assert_allclose(ours.p_value[theirs.params.index], theirs.pvalues, rtol=1e-4)


def test_poisson_has_robust_errors():
    assert_matches(fit("visits ~ driver"), smf.poisson("visits ~ driver", FRAME).fit(disp=False, cov_type="HC0"))


def test_ordinal_follows_the_levels_order_and_not_the_alphabet():
    theirs = OrderedModel(FRAME.mood.map(AGREEMENT.index), FRAME[["driver", "height"]] - [0, 170], distr="logit")
    assert_matches(fit("mood ~ driver + height"), theirs.fit(method="newton", disp=False), ["driver", "height"])


def test_multinomial_names_each_equation():
    theirs = smf.mnlogit("code ~ driver", FRAME.assign(code=pd.factorize(FRAME.region, sort=True)[0])).fit(disp=False)
    ours = fit("region ~ driver")
    assert ours.estimate["region[south]: driver"] == pytest.approx(theirs.params.loc["driver", 1], rel=1e-6)
    assert ours.std_error["region[north]: Intercept"] == pytest.approx(theirs.bse.loc["Intercept", 0], rel=1e-6)


def test_named_clusters_give_cluster_robust_errors():
    ours = fit("weight ~ driver", cluster="school")
    assert_matches(ours, smf.ols("weight ~ driver", FRAME).fit(cov_type="cluster", cov_kwds={"groups": FRAME.school}))
    assert (ours.df == 16).all()


def test_units_and_the_sign_of_the_outcome_change_no_p_value():
    usual = fit("weight ~ driver + height")
    changed = fit("weight ~ driver + height", FRAME.assign(weight=-FRAME.weight, height=FRAME.height * 1e11 + 1e15))
    np.testing.assert_allclose(changed.p_value[1:], usual.p_value[1:], rtol=1e-6)
    assert (changed.ci_low < changed.ci_high).all()


def test_awkward_names_are_columns_and_not_code():
    frame = FRAME.rename(columns={"weight": "wt [kg]", "driver": "a-b", "height": "class", "site": "it`s"})
    ours = fit("log(`wt [kg]`) ~ `a-b` + class + `it``s`", frame)
    assert list(ours.index) == ["Intercept", "a-b", "class", "it`s[T.west]"]
    np.testing.assert_allclose(ours.estimate, fit("np.log(weight) ~ driver + height + site").estimate)
    with pytest.raises(AdvisorError, match="between backticks"):
        fit("class ~ a-b", frame.assign(a=1.0, b=2.0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("weight ~ open('made-by-formula', 'w')", "cannot use the function 'open'"),
        ("weight ~ I(driver.__class__)", "no column called"),
        ("weight ~ {driver}", "cannot contain"),
        ("weight ~ drivr", "Did you mean 'driver'"),
        ("weight driver", "needs an outcome"),
        ("weight ~ driver +", "Cannot read"),
        ("weight ~ driver^2", "inside I"),
        ("weight + height ~ driver", "only one outcome"),
        ("weight ~ weight", "both sides"),
        ("weight ~ log(site)", "holds labels"),
        ("weight ~ log(driver)", "cannot be computed in every row"),
        ("weight ~ driver + I(2 * driver)", "determine I"),
        ("smoker ~ I(height > 170)", "cannot contain"),
    ],
)
def test_a_faulty_model_is_explained(text, message):
    with pytest.raises(AdvisorError, match=message):
        fit(text)


@pytest.mark.parametrize("outcome", ["smoker", "region", "mood"])
def test_separation_is_refused_and_not_reported_as_an_estimate(outcome):
    frame = FRAME.assign(telltale=np.where(FRAME[outcome].isin(["yes", "south", "strongly agree"]), "on", "off"))
    with pytest.raises(AdvisorError, match="separation"):
        fit(f"{outcome} ~ telltale", frame)


def test_means_and_proportions():
    table = advisor.read(FRAME)
    ours = Means.of(table, ["weight", "smoker"]).fit(table, {}).to_frame()
    assert tuple(ours.loc["weight", ["ci_low", "ci_high"]]) == pytest.approx(
        stats.ttest_1samp(FRAME.weight, 0).confidence_interval()
    )
    assert ours.estimate["smoker[yes]"] == pytest.approx((FRAME.smoker == "yes").mean())
    rare = advisor.read(pd.DataFrame({"a": ["yes"] + ["no"] * 99, "b": np.arange(100) / 7}))
    assert Means.of(rare, ["a"]).fit(rare, {}).to_frame().ci_low["a[yes]"] > 0
