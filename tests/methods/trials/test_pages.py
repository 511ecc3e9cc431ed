"""The examples on the pages for matched studies and trials run as written."""

import re
import shlex

import pytest
from typer.testing import CliRunner

from advisor.cli.commands import app
from tests.test_docs import blocks


@pytest.mark.parametrize("page", ["docs/case-control.md", "docs/trials.md"])
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "python"):
        exec(block, {})
    assert "95% interval" in capsys.readouterr().out
    for line in re.findall(r"^advisor (.*)", "".join(blocks(page, "sh")), re.M):
        result = CliRunner().invoke(app, shlex.split(line))
        assert result.exit_code == 0, (line, result.output)
