import csv

import advisor

FACTS = ["data_type", "mechanism", "extent", "end_use", "size", "vital"]


def test_the_rules_list_what_chapter_7_lists(shared):
    with (shared / "flowchart-cases.csv").open() as file:
        cases = list(csv.DictReader(file))
    assert len(cases) > 20
    for case in cases:
        advice = advisor.recommend(**{fact: case[fact] for fact in FACTS})
        assert set(case["listed_includes"].split()) <= set(advice.listed), case
        assert not set(case["listed_excludes"].split()) & set(advice.listed), case
        assert case["section"] in [citation.at for citation in advice._study.advice.flowcharts[0].sources], case
