import json
import shlex

from typer.testing import CliRunner

from advisor.cli.commands import app
from tests.test_docs import blocks


def test_the_examples_run_and_a_plan_with_a_random_slope_replays(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/clusters.md", "python")[0], {})
    assert "Intraclass correlation" in capsys.readouterr().out
    lines = blocks("docs/clusters.md", "sh")[0].splitlines()
    slopes, odds = (json.loads(CliRunner().invoke(app, [*shlex.split(line)[1:], "--json"]).stdout) for line in lines)
    assert "Variance of the slope on entry_test" in slopes["components"] and "GEE" in odds["analysis"]
    again = json.loads(CliRunner().invoke(app, ["run", "slopes/plan.yaml", "--json"]).stdout)
    assert again["estimates"] == slopes["estimates"]
