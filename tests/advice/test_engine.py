import pytest

import advisor
from advisor.advice.rulebook import built_in


def advice(**facts):
    return advisor.recommend(**facts)._study.advice


@pytest.mark.parametrize(
    ("extent", "rule"),
    [
        (0.999, "continuous-mcar-very-low"),
        (1, "continuous-mcar-low-analysis"),
        (4.999, "continuous-mcar-low-analysis"),
        (5, "continuous-mcar-moderate"),
        (20, "continuous-mcar-moderate"),
        (20.001, "continuous-mcar-high"),
        (50, "continuous-mcar-high"),
        (50.001, "continuous-mcar-very-high-vital"),
    ],
)
def test_each_threshold_falls_on_the_stated_side(extent, rule):
    assert advice(data_type="continuous", mechanism="mcar", extent=extent).rules[0] == rule


def test_complete_cases_come_first_only_when_valid_and_cheap():
    case = {"data_type": "continuous", "extent": 2}
    assert advice(**case, mechanism="mcar", rows_lost=4.9).method == "complete-case"
    assert advice(**case, mechanism="mcar", rows_lost=5).method != "complete-case"
    assert advice(**case, mechanism="mcar").method != "complete-case"
    assert advice(**case, mechanism="mar", rows_lost=2).method != "complete-case"
    assert advice(**case, rows_lost=2, model="y ~ x", depends_on_outcome="no").method == "complete-case"
    assert advice(**case, rows_lost=2, model="y ~ x", depends_on_outcome="unknown").method != "complete-case"


@pytest.mark.parametrize("data_type", ["continuous", "ordinal", "nominal", "mixed"])
@pytest.mark.parametrize("mechanism", ["mcar", "mar", "mnar"])
@pytest.mark.parametrize("extent", [0.5, 3, 10, 30, 60])
def test_an_analysis_never_gets_single_imputation_and_always_gets_something_that_runs(data_type, mechanism, extent):
    given = advice(data_type=data_type, mechanism=mechanism, extent=extent)
    assert given.card.uncertainty == "rubin" and given.is_built(given.method)
    assert given.sensitivity == (mechanism == "mnar")
    against = {objection.method for objection in given.advised_against}
    assert not against & {given.method, *given.alternatives}
    accounted = against | {given.method, *given.alternatives} | {objection.method for objection in given.unavailable}
    assert set(given.listed) <= accounted


def test_the_headline_says_when_we_depart_from_the_chapter_and_why():
    given = advice(data_type="continuous", extent=3)
    assert given.method not in given.listed
    assert given.headline.startswith("Scheffer (2000) lists Mean within classes")
    assert built_in().cautions["chained-equations"].finding in given.headline


def test_flowchart_only_follows_the_chapter_and_still_shows_the_cautions():
    given = advice(data_type="continuous", extent=3, end_use="totals", flowchart_only=True)
    assert given.method == "mean" and "constant-fills" in given.rules


def test_a_rule_that_refers_to_another_shows_both_and_the_path_taken():
    given = advice(data_type="ordinal", mechanism="NMAR", size="large")
    assert given.rules[:4] == ["ordinal-mnar", "ordinal-mar", "ordinal-mcar-large", "ordinal-mcar-small"]
    assert [step.answer for step in given.path][:2] == ["Ordinal", "Tied to the missing value (MNAR)"]


def test_not_knowing_the_cause_adds_a_sweep_without_changing_the_method():
    assumed, unknown = advice(), advice(mechanism="unknown")
    assert (assumed.sensitivity, unknown.sensitivity, unknown.method) == (False, True, assumed.method)


def test_a_method_that_is_not_built_is_shown_as_such():
    given = advice(data_type="case-control")
    assert given.title("fiml").endswith("(cannot run on this type of data)") and given.to_dict()["built"]
