import base64
import io
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import docx
import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

import advisor
from advisor.advice.rulebook import built_in
from advisor.reports import figures
from advisor.reports.export import render
from advisor.reports.manual import pages
from advisor.reports.sections.paragraph import methods_paragraph
from tests.simulation import mixed_table

NAMES = {"weight": "<script>x</script>", "height": "a|b *c* [d](e) $f$", "smoker": "=1+1", "mood": "体重\x1b[31m"}


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def result():
    frame = mixed_table(0)[["driver", *NAMES]].rename(columns=NAMES)
    frame["patient_id"] = [f"PRIVATE{number:04}" for number in range(len(frame))]
    return advisor.impute(frame, mechanism="unknown", m=5, iterations=5)


@pytest.fixture(scope="module")
def rendered(result):
    return {suffix: render(result._imputed.study, result._results, suffix) for suffix in ("html", "md", "docx", "json")}


def word_text(content):
    word = docx.Document(io.BytesIO(content))
    cells = [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    return "\n".join([paragraph.text for paragraph in word.paragraphs] + cells)


def test_the_page_is_self_contained_and_names_stay_text(rendered):
    page = Parsed(rendered["html"].decode())
    assert "script" not in page.tags and all(link.startswith(("data:image/svg", "#")) for link in page.links)
    assert NAMES["weight"] in page.text and "\x1b" not in page.text
    pictures = [base64.b64decode(link.partition(",")[2]).decode() for link in page.links if link.startswith("data:")]
    assert len(pictures) >= 6 and not any("<script" in picture for picture in pictures)
    assert NAMES["height"] in Parsed(pictures[0]).text


def test_names_stay_text_in_markdown_and_word(rendered):
    page = Parsed(MarkdownIt("commonmark").enable("table").render(rendered["md"].decode()))
    assert not page.tags & {"script", "a"} and "table" in page.tags
    for text in (page.text, word_text(rendered["docx"])):
        assert NAMES["weight"] in text and f"{NAMES['height']} " in text and "体重" in text and "\x1b" not in text


def test_every_format_has_the_same_parts_and_figures_and_no_rows(result, rendered):
    first = result.estimates.to_frame().iloc[0]
    texts = [Parsed(rendered["html"].decode()).text, rendered["md"].decode(), word_text(rendered["docx"])]
    for text in [*texts, json.dumps(json.loads(rendered["json"], parse_constant=pytest.fail))]:
        for part in ("Summary", "What is missing", "Answers and assumptions", "Checks", "For your paper", "SHA-256"):
            assert part in text
        assert figures.number(first.estimate, first.std_error) in text and "PRIVATE" not in text


def test_a_term_cannot_run_as_a_spreadsheet_formula(result, tmp_path):
    result.save(tmp_path)
    assert "\n'=1+1[yes]," in (tmp_path / "estimates.csv").read_text()


def test_the_methods_paragraph_covers_what_a_paper_must_state(result):
    paragraph, _, _, references = methods_paragraph(result._results)
    for item in (
        "lacked at least one",
        "was not known",
        "Incomplete records differed",
        "chained equations (",
        "assumes that",
        "statsmodels",
        "5 imputed data sets",
        "regression with drawn residuals for",
        "derived from others",
        "R-hat",
        "Rubin's rules",
        "observed values differed",
        "sensitivity analysis, the imputed values",
    ):
        assert item in paragraph.text
    assert not re.search(r"\$[a-z]{2}", paragraph.text) and "von Hippel" not in paragraph.text
    cited = set(re.findall(r", (\d{4})[;)]", paragraph.text))
    assert cited == {re.search(r"\((\d{4})\)", item.text)[1] for item in references.items}


def test_the_paragraph_says_only_what_ran():
    frame = mixed_table(0)[["driver", "weight"]]
    single = methods_paragraph(advisor.impute(frame, method="regression", end_use="totals")._results)[0].text
    assert "bootstrap resamples" in single and "No sensitivity analysis" in single
    assert "Rubin" not in single and "imputed data sets" not in single


def test_the_plan_in_a_report_reproduces_it(clinic_file):
    result = advisor.impute(clinic_file, model="smoker ~ age + bmi", m=3, seed=4)
    text = result.report("report.md").read_text()
    assert "Odds ratio" in text and "odds that smoker is yes" in text and str(clinic_file.parent) not in text
    Path("plan.yaml").write_text(re.search(r"```yaml\n(.*?)```", text, re.S)[1])
    again = advisor.impute(plan=advisor.load_plan("plan.yaml"))
    np.testing.assert_array_equal(again.estimates.estimate, result.estimates.estimate)


@pytest.mark.parametrize("suffix", ["html", "docx", "md", "json"])
def test_advice_can_be_reported_without_data(suffix, tmp_path):
    advice = advisor.recommend(data_type="ordinal", extent=30)
    path = advice.report(tmp_path / f"advice.{suffix}")
    assert "Scheffer, J.-A." in (word_text(path.read_bytes()) if suffix == "docx" else path.read_text())
    with pytest.raises(advisor.AdvisorError, match="already holds"):
        advice.report(path)


@pytest.mark.parametrize(
    ("value", "precision", "text"),
    [(0.000412, 0.00003, "0.000412"), (1234.56, 12, "1,235"), (-3.0912, 0.69, "-3.09"), (2.5e-9, 1e-10, "2.5e-09")],
)
def test_a_number_is_shown_as_precisely_as_it_is_known(value, precision, text):
    assert figures.number(value, precision) == text


def test_the_generated_docs_are_up_to_date():
    for name, text in pages(built_in()).items():
        stored = (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
        assert stored == text, f"docs/{name} is stale: run python -m advisor.reports.manual"


def test_deduced_cells_are_flagged_counted_as_missing_and_kept_out_of_the_comparison(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(10, 900, (120, 3)) * 1.0, columns=["rent", "food", "age"])
    frame["total"] = frame.rent + frame.food
    frame.loc[:23, "rent"] = frame.loc[20:35, "age"] = np.nan
    result = advisor.impute(frame, m=3)
    assert result.complete_case.to_frame().estimate.rent == pytest.approx(frame.rent.mean())
    assert "36 (30.0%) lacked at least one analysis variable (rent 20.0%" in methods_paragraph(result._results)[0].text
    result.save(tmp_path)
    flags = pd.read_csv(tmp_path / "flags.csv", index_col=".id")
    assert flags.loc[21].tolist() == ["deduced", "imputed"] and set(flags.loc[37]) == {"observed"}
