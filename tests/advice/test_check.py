from itertools import product

import pytest
import yaml

from advisor.advice.check import _choice_faults, check, domain, load_rules
from advisor.advice.engine import advise
from advisor.advice.regions import explore
from advisor.advice.rulebook import BUILT_IN, Rulebook, built_in
from advisor.specs.errors import AdvisorError

RULE = {
    "id": "ours",
    "basis": "inferred",
    "sources": "scheffer 7.2.2",
    "when": {"data_type": "continuous", "mechanism": "mar", "extent": {"above": 30, "to": 50}},
    "says": "We use EM here.",
    "lists": "em",
    "overrides": "continuous-mar-high",
    "examples": {"fires": {"data_type": "continuous", "extent": 40}, "misses": {"extent": 40}},
}
CAUTION = {
    "id": "house-style",
    "title": "House style",
    "when": {"end_use": "totals", "mechanism": "mcar", "data_type": "continuous"},
    "finding": "We always have.",
    "verdict": "Use regression.",
    "sources": "howell",
    "prefers": "regression",
    "priority": 70,
    "examples": {"fires": {"end_use": "totals", "mechanism": "mcar", "data_type": "continuous"}, "misses": {}},
}


def folder_with(tmp_path, **parts):
    (tmp_path / "ours.yaml").write_text(yaml.safe_dump({"format": 1} | parts))
    return tmp_path


def test_the_built_in_rules_have_no_fault():
    verdict = check(built_in())
    assert verdict.faults == () and verdict.cases > 10**9 and 0 < verdict.supplied_share < 1


def test_merging_cases_counts_the_same_as_visiting_each():
    book = built_in()
    names = ["data_type", "mechanism", "extent", "end_use", "rows_lost", "has_model"]
    values = {name: found if name in names else found[:1] for name, found in domain(book).items()}
    conditions = [book.when(caution) for caution in list(book.cautions.values())[:8]]
    merged, visited = {}, {}
    for region, holding in explore(values, lambda region: tuple(map(region.holds, conditions))):
        merged[holding] = merged.get(holding, 0) + region.cases
    for combination in product(*values.values()):
        case = dict(zip(values, combination, strict=True))
        holding = tuple(condition.holds(case) for condition in conditions)
        visited[holding] = visited.get(holding, 0) + 1
    assert merged == visited


def test_a_teams_rules_load_on_top(tmp_path):
    book = load_rules(folder_with(tmp_path, flowcharts=[RULE], cautions=[CAUTION], disable=["ethics"]))
    assert advise(book, book.complete({"data_type": "continuous", "extent": 30.5})).listed == ("em",)
    assert advise(book, book.complete({"data_type": "continuous", "extent": 30})).rules[0] == "continuous-mar-high"
    assert advise(book, book.complete(CAUTION["examples"]["fires"])).method == "regression"
    assert "ethics" not in book.cautions and book.is_own(book.rule("ours")) and "ours" not in built_in().flowcharts


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"overrides": []}, "Tie: continuous-mar-high and ours"),
        ({"id": "continuous-mar-high", "overrides": []}, "Gap: no flowchart rule answers data_type=continuous"),
        ({"when": {"extent": {"above": 60, "below": 40}}}, "Unreachable: no case meets the rule ours"),
        ({"lists": "micee"}, "ours.yaml, 'ours': There is no method called 'micee'. Did you mean 'mice'"),
        ({"sources": "nobody"}, "no source called 'nobody'"),
        ({"when": {"extnt": "low"}}, "no fact called 'extnt'"),
        ({"when": {"mechanism": "random"}}, "no value of mechanism called 'random'"),
        ({"examples": {"fires": {"extent": 3}, "misses": {}}}, "Example: ours should fire"),
        ({"examples": {"fires": RULE["examples"]["fires"]}}, "Example: ours needs a case"),
        ({"examples": RULE["examples"] | {"recommends": "mean"}}, "should lead to mean"),
        ({"same_as": "ours"}, "Loop"),
        ({"list": "em"}, "flowcharts > ours > list: is not a known field"),
    ],
)
def test_a_faulty_rule_is_named(tmp_path, changes, message):
    with pytest.raises(AdvisorError, match=message):
        load_rules(folder_with(tmp_path, flowcharts=[RULE | changes]))


def test_cautions_that_tie_or_leave_no_method_are_faults(tmp_path):
    tying = CAUTION | {"priority": 50}
    barring = CAUTION | {
        "id": "nothing",
        "when": {"data_type": "clustered"},
        "prefers": [],
        "against": ["multilevel-da", "mice"],
    }
    barring["examples"] = {"fires": {"data_type": "clustered"}, "misses": {}}
    book = Rulebook([BUILT_IN, folder_with(tmp_path, cautions=[tying, barring])])
    faults = " ".join(
        _choice_faults(book, domain(book) | {"data_type": ["continuous", "clustered"], "size": ["small"]})[0]
    )
    assert "Tie: the cautions" in faults and "Gap: no method qualifies for data_type=clustered" in faults


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 1\ncautions: [\n", "line 3, is not valid YAML"),
        ("format: 1\nwording: {}\nwording: {}\n", "'wording' is given twice"),
        ("cautions: []\n", "Add the line 'format: 1'"),
        ("format: 2\n", "is in format 2"),
        ("", "should hold 'key: value' lines"),
        ("format: 1\nsettings: {iterations: many}\n", "iterations"),
        ("format: 1\nwording: !!python/object/apply:os.getcwd []\n", "not valid YAML"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, text, message):
    (tmp_path / "ours.yaml").write_text(text)
    with pytest.raises(AdvisorError, match=message):
        load_rules(tmp_path)


def test_a_folder_without_rules_is_an_error(tmp_path):
    with pytest.raises(AdvisorError, match=r"holds no \.yaml"):
        load_rules(tmp_path)
