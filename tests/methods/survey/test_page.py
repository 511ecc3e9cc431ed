"""The examples of docs/surveys.md run as written."""

import re
import shlex

from typer.testing import CliRunner

from advisor.cli.commands import app
from tests.test_docs import blocks


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/surveys.md", "python")[0], {})
    for line in re.findall(r"^advisor (.*)", blocks("docs/surveys.md", "sh")[0], re.M):
        result = CliRunner().invoke(app, shlex.split(line))
        assert result.exit_code == 0, (line, result.output)
    assert "post-stratified" in (tmp_path / "smokers" / "report.html").read_text(encoding="utf-8")
