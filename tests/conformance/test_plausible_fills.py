"""Real tables whose chains were slow to mix, or whose fills overshot their scale."""

import advisor
from advisor.inference.diagnostics import watched_r_hats


def test_the_parts_of_a_ratio_are_watched_and_settle_at_once(data_file):
    result = advisor.impute(data_file("boys.csv"), model="tv ~ age + bmi + reg", m=8, yes=True)
    imputation = result._imputed.imputation
    assert watched_r_hats(imputation, ["tv", "age", "bmi", "reg"]).keys() == {"tv", "bmi", "reg", "wgt"}
    assert imputation.iterations == 10 and result._results.convergence.fine


def test_depression_scores_stay_on_their_scale(data_file):
    result = advisor.impute(data_file("btheb.csv"), model="bdi ~ treatment + bdi_pre", method="mice", m=20, yes=True)
    fills = result._imputed.imputation.fills["bdi"]
    assert fills.min() >= 0 and fills.max() <= 63 and (fills > 53).mean() < 0.005
