import json
import shlex

from typer.testing import CliRunner

from advisor.cli.commands import app
from tests.test_docs import blocks


def test_the_page_on_repeated_measures_runs_as_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/repeated-measures.md", "python")[0], {})
    assert "score_8m" in capsys.readouterr().out
    lines = [
        shlex.split(line.partition(" --out")[0])[1:]
        for line in blocks("docs/repeated-measures.md", "sh")[0].splitlines()
    ]
    profile, mixed, weighted = (json.loads(CliRunner().invoke(app, [*line, "--json"]).stdout) for line in lines)
    assert profile["visits"][0]["dropped_out"] > 0 and "Kenward-Roger" in mixed["analysis"]
    assert len(weighted["visit_weights"]) == 4
