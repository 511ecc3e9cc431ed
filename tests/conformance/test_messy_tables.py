"""The real trial and survey, spoilt in ordinary ways, give the results that they give as published."""

import pandas as pd
import pytest

import advisor

SPOILT = {
    "arm": lambda f: f.assign(treatment=f.treatment.mask(f.index == 5, "TAU")).dropna(),
    "baseline": lambda f: f.assign(bdi_pre=f.bdi_pre + (f.index == 5)),
    "dates": lambda f: f.assign(month=pd.Timestamp("2020") + pd.to_timedelta(3 * f.id + 30 * f.month, "D")).dropna(),
    "unplanned": lambda f: pd.concat([f.dropna(), f.dropna()[:60:10].assign(month=[1, 3, 5, 7, 9, 10])]),
    "many unplanned": lambda f: pd.concat([f.dropna(), f.dropna()[:200:14].assign(month=3)]),
    "blank times": lambda f: f.assign(month=f.month.where(f.bdi.notna())),
    "ids by arm": lambda f: f.assign(id=f.groupby("treatment").id.rank(method="dense").astype(int)),
    "newest first": lambda f: f.assign(month=f.month.map({2: "pre", 4: "mid", 6: "post", 8: "follow-up"}))[::-1],
}


def effects(frame):
    return advisor.impute(frame, model="bdi ~ treatment + bdi_pre", yes=True).estimates.estimate[:4]


@pytest.mark.parametrize("name", SPOILT)
def test_btheb_keeps_its_effect_at_each_visit(data_file, name):
    frame = pd.read_csv(data_file("btheb.csv"))
    assert effects(SPOILT[name](frame)) == pytest.approx(effects(frame), abs=1e-3)


@pytest.mark.parametrize(
    "names",
    [
        "weight stratum cluster",
        "pweight region ea",
        "v005 v022 v021",
        "PERWT VARSTR VARPSU",
        "WTSSALL VSTRAT VPSU",
        "pweight a b",
    ],
)
def test_nhanes_keeps_its_design_under_other_names(data_file, expected, names):
    frame = pd.read_csv(data_file("nhanes_survey.csv"))
    renamed = frame.rename(columns=dict(zip(["WTMEC2YR", "SDMVSTRA", "SDMVPSU"], names.split(), strict=True)))
    ours, published = (
        advisor.impute(own, method="complete-case", of=["HI_CHOL"], yes=True).estimates for own in (renamed, frame)
    )
    assert ours.df[0] == expected("survey")["design_df"]
    assert ours.std_error == pytest.approx(published.std_error)
