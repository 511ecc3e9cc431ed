"""The line chart, in every format."""

import io
from dataclasses import replace
from datetime import datetime
from math import nan

import docx
import pytest

from advisor.reports.document import Curve, Curves, Document
from advisor.reports.markdown import to_markdown
from advisor.reports.plots import picture
from advisor.reports.terminal import to_text
from advisor.reports.word import to_word

RISING = Curve(
    "dose [mg] $x$", [0, 1, 2], {"_estimate": [-4, 0, 4]}, ([-6, -2, 2], [-2, 2, 6]), [nan, 0, nan], reference=0
)
CHART = Curves("A caption.", [RISING], "shift", "95% interval", "tipping point")


def test_characters_put_the_mark_in_the_middle_of_the_reference_line():
    title, *rows = to_text([CHART], 63).splitlines()
    assert title == "dose [mg] $x$"
    assert [row.split()[0] for row in rows if "┤" in row] == ["6.0", "0.0", "-6.0"]
    middle = rows[4].partition("┤")[2]
    assert middle.index("◆") == len(middle) // 2
    assert middle[0] == middle[-1] == "┄"
    assert rows[9].split() == ["0", "shift", "2"]
    assert rows[10] == "• _estimate   ◆ tipping point   ░ 95% interval"


@pytest.mark.parametrize("heights", [[1, nan, 3], [2, 2, 2], [nan, nan, nan]])
def test_dates_gaps_and_level_lines_are_drawn_within_the_width(heights):
    days = [datetime(1958, 3, day) for day in (1, 8, 15)]
    chart = replace(CHART, panels=[Curve("co2", days, {"": heights})])
    text = to_text([chart], 60)
    assert "1958-03-01" in text and "1958-03-15" in text
    assert len(text.splitlines()) == 13
    assert b"Mar" in picture(chart, "svg")


def test_every_file_holds_the_chart_and_its_names_as_they_were_written():
    drawn = picture(CHART, "svg").decode()
    assert all(name in drawn for name in ("dose [mg] $x$", "_estimate", "tipping point", "95% interval", "shift"))
    document = Document("Title", "", [CHART])
    assert "◆" in to_markdown(document)
    assert len(docx.Document(io.BytesIO(to_word(document))).inline_shapes) == 1
