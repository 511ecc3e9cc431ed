"""The examples in the docs run as written."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from advisor.advice.check import load_rules
from advisor.cli.commands import app

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/analyses.md"])
def test_python_examples(page, clinic_file, capsys):
    for block in blocks(page, "python"):
        exec(block, {})
    assert "pressure" in capsys.readouterr().out or Path("report.html").exists()


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md", "docs/analyses.md"])
def test_command_examples(page, clinic_file):
    for line in re.findall(r"^advisor (.*)", "".join(blocks(page, "sh")), re.M):
        result = CliRunner().invoke(app, shlex.split(line))
        assert result.exit_code == 0, (line, result.output)


def test_the_example_of_a_teams_rules_is_sound(tmp_path):
    (tmp_path / "ours.yaml").write_text(blocks("docs/rules.md", "yaml")[0])
    assert load_rules(tmp_path).settings.pilot_imputations == 40


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
