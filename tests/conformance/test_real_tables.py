"""What is found in the real tables: their true designs, and nothing else that changes a result."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import advisor
from advisor.specs.errors import AdvisorError
from advisor.study.study import Study

DOUBTS = {
    "airquality": {},
    "nhanes2": {},
    "bfi": {},
    "lung": {},
    "boys": {"formula:bmi": {"bmi", "hgt", "wgt"}, "skip:age": {"gen", "phb", "tv", "age"}},
    "btheb": {"panel": {"id", "month"}, "trial": {"treatment"}},
    "brandsma": {"cluster": {"sch"}, "per-cluster": {"den", "ssi"}},
    "infert_mar": {"matched": {"stratum"}},
    "nhanes_survey": {"survey": {"WTMEC2YR", "SDMVSTRA", "SDMVPSU"}},
    "presidents": {"series": {"year"}},
}
DATA_TYPES = {
    "btheb": "repeated-measures",
    "brandsma": "clustered",
    "infert_mar": "case-control",
    "presidents": "time-series",
}


@pytest.mark.parametrize("name", DOUBTS)
def test_only_the_true_design_is_found(data_file, name):
    findings = advisor.profile(data_file(f"{name}.csv")).findings
    assert {finding.doubt.id: set(finding.columns) for finding in findings if finding.doubt} == DOUBTS[name]


@pytest.mark.parametrize("name", [name for name in DOUBTS if name != "boys"])
def test_no_cell_is_changed(data_file, name):
    data = Study.open(advisor.recommend(data_file(f"{name}.csv")).plan).data
    for before, after in zip(data.as_read, data.table, strict=True):
        np.testing.assert_array_equal(before.values, after.values)
        np.testing.assert_array_equal(before.status, after.status)


@pytest.mark.parametrize("name", DATA_TYPES)
def test_a_structure_is_found_without_the_help_of_names(data_file, name):
    frame = pd.read_csv(data_file(f"{name}.csv"))
    frame.columns = [f"v{place}" for place in range(frame.shape[1])]
    assert advisor.recommend(frame).facts.data_type == DATA_TYPES[name]


@pytest.mark.parametrize("name", ["infert_mar", "nhanes_survey", "presidents"])
def test_a_structure_is_never_ignored_unasked(data_file, name):
    with pytest.raises(AdvisorError, match="--decide"):
        advisor.impute(data_file(f"{name}.csv"))
    advice = advisor.recommend(data_file(f"{name}.csv"))
    assert advice.facts.survey == "yes" or advice.method != "mice"


def test_boys_keep_their_bmi_and_infants_get_no_puberty(data_file):
    given = pd.read_csv(data_file("boys.csv"))
    result = advisor.impute(data_file("boys.csv"), yes=True, m=5)
    assert not [event.message for event in result.events if event.serious]
    for copy in map(result.completed, range(5)):
        assert (copy.bmi - copy.wgt / (copy.hgt / 100) ** 2).abs().max() < 0.0101
        assert copy.loc[given.age < 7, ["gen", "phb", "tv"]].isna().all(axis=None)
        assert copy[given.age >= 9].notna().all(axis=None)
        assert copy.bmi.between(9, 36).all()


def test_btheb_agrees_with_r_mice_run_on_the_wide_table(data_file, expected):
    result = advisor.impute(data_file("btheb.csv"), yes=True, m=100)
    model = "bdi ~ bdi_pre + drug + length + C(treatment, Treatment('TAU'))"
    fits = [smf.ols(model, result.completed(index).query("month == 8")).fit() for index in range(result.m)]
    estimates = pd.DataFrame([fit.params for fit in fits])
    errors = np.sqrt(np.mean([fit.bse**2 for fit in fits], axis=0) + (1 + 1 / result.m) * estimates.var())
    ours = ["Intercept", "bdi_pre", "drug[T.Yes]", "length[T.>6m]", "C(treatment, Treatment('TAU'))[T.BtheB]"]
    # The tolerances for "another sensible model" on this table, from the reference's README.
    for term, theirs in zip(ours, expected("stochastic")["targets"]["btheb"]["mice"]["pmm"]["terms"], strict=True):
        assert estimates[term].mean() == pytest.approx(theirs["estimate"], abs=1.25 * theirs["se"])
        assert errors[term] == pytest.approx(theirs["se"], rel=0.25)
