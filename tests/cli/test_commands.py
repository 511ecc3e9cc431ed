import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from advisor.cli.commands import app, with_default_command

ROOT = Path(__file__).parents[2]
MODEL = ["--model", "pressure ~ age + sex + bmi"]
ESTIMATE_KEYS = {"term", "estimate", "std_error", "df", "ci_low", "ci_high", "p_value", "fmi", "mc_error"}


def advisor(*arguments):
    return CliRunner().invoke(app, with_default_command([*map(str, arguments)]), catch_exceptions=False)


def as_json(*arguments):
    result = advisor(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_profile(clinic_file):
    found, frame = as_json("profile", clinic_file), pd.read_csv(clinic_file)
    assert found["rows"] == 160 and found["findings"] == []
    assert {c["name"]: c["missing"] for c in found["columns"]} == frame.isna().sum().to_dict()
    assert found["mcar_test"]["columns"] == ["age", "bmi", "pressure"] and found["mcar_test"]["p_value"] < 0.05
    assert "Little's test" in advisor("profile", clinic_file).stdout


def test_recommend_with_and_without_a_file(clinic_file):
    found = as_json("recommend", clinic_file, *MODEL, "--report", "advice.md")
    assert found["method"] == "mice" and found["rules"][0].startswith("continuous-mar")
    assert all(item["reason"] for item in found["advised_against"]) and "Advice only" in Path("advice.md").read_text()
    planned = as_json("recommend", "--data-type", "ordinal", "--mechanism", "nmar", "--extent", 60, "--vital", "no")
    assert planned["method"] == "delete-variable"


def test_run_writes_everything_and_its_plan_replays_exactly(clinic_file):
    before = clinic_file.read_bytes()
    found = as_json("run", "clinic.csv", *MODEL, "--out", "first", "--m", 4, "--jobs", 1)
    assert (found["method"], found["m"], set(found["seconds"])) == ("mice", 4, {"impute", "total"})
    assert [row["term"] for row in found["estimates"]] == ["Intercept", "age", "sex[T.male]", "bmi"]
    assert set(found["estimates"][0]) == set(found["complete_case"][0]) == ESTIMATE_KEYS
    assert set(contents("first")) == {"report.html", "plan.yaml", "estimates.csv", "imputed.csv"}
    long = pd.read_csv("first/imputed.csv")
    assert long.groupby(".imp").size().to_dict() == dict.fromkeys(range(5), 160)
    assert long[long[".imp"] > 0].notna().all(axis=None)
    assert pd.read_csv("first/estimates.csv").estimate.tolist() == pytest.approx(
        [e["estimate"] for e in found["estimates"]]
    )
    assert advisor("run", "first/plan.yaml", "--out", "second", "--jobs", 2).exit_code == 0
    assert contents("second") == contents("first") and clinic_file.read_bytes() == before


def test_results_are_replaced_only_with_force_and_leave_nothing_stale(clinic_file):
    advisor("run", clinic_file, "--m", 2, "--out", "out")
    first = contents("out")
    refused = advisor("run", clinic_file, "--method", "pmm", "--out", "out")
    assert refused.exit_code == 2 and "--force" in refused.stderr and contents("out") == first
    assert advisor("run", clinic_file, "--method", "pmm", "--out", "out", "--force").exit_code == 0
    assert set(contents("out")) == {"report.html", "plan.yaml", "estimates.csv", "completed.csv"}
    assert set(pd.read_csv("out/completed.csv").bmi_flag) == {"observed", "imputed"}


def test_the_input_is_never_written_to_even_with_force(clinic_file):
    source = clinic_file.rename("imputed.csv")
    before = source.read_bytes()
    refused = advisor("run", source, "--out", ".", "--force")
    assert refused.exit_code == 2 and "is the input" in refused.stderr and source.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (None, [], "table.csv"),
        (b"", [], "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, [], "table.csv"),
        (b"a,b\n1.5,2\n2.5,7\n3.1,4\n", [], "Nothing is missing"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--model", "a ~ c"], "no column called 'c'"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--columns", "a,z"], "no column called 'z'"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--method", "mouse"], "no method called 'mouse'"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--mechanism", "often"], "mechanism"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--kind", "a"], "NAME=VALUE"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--rules", "nowhere"], "nowhere is not a folder"),
        (b"a,b\n1.5,2\n,7\n3.1,4\n", ["--report", "r.pdf"], "can end in .html"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(content, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        Path("table.csv").write_bytes(content)
    result = advisor("run", "table.csv", "--out", "out", "--json", *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr and not Path("out").exists()


def test_the_wizard_says_that_it_needs_a_terminal(clinic_file):
    assert "needs a terminal" in advisor(clinic_file).stderr
    assert "There is no file absent.csv" in advisor("absent.csv").stderr


def test_rules_and_methods_filter_and_print():
    listed = as_json("rules", "--data-type", "ordinal", "--mechanism", "mnar", "--search", "essential")
    assert [rule["id"] for rule in listed] == ["ordinal-mnar"]
    assert "time-series-mar-large" in [rule["id"] for rule in as_json("rules", "--method", "kalman")]
    assert "Scheffer (2000) 7.4.2" in advisor("rules", "mixed-mar").stdout
    assert ("mice", True) in [(card["id"], card["built"]) for card in as_json("methods", "--search", "chained")]
    assert "Listed by:" in advisor("methods", "pmm").stdout
    assert advisor("rules", "mixed-marr").exit_code == advisor("methods", "x").exit_code == 2


def test_rules_check_fails_on_a_fault(tmp_path):
    (tmp_path / "ours.yaml").write_text(
        (ROOT / "tests/specs/format-1/rules/team.yaml").read_text().replace("    overrides: nominal-mar\n", "")
    )
    result = advisor("rules", "check", "--rules", tmp_path)
    assert result.exit_code == 2 and "Tie: nominal-mar and team-high" in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["rules", "mixed-mar"], ["recommend", "--extent", "30"]])
def test_commands_without_data_import_no_numerical_library(arguments):
    script = (
        "import atexit, sys; from advisor.cli import main;"
        "atexit.register(lambda: print('heavy:', {'pandas', 'numpy', 'scipy', 'statsmodels'} & set(sys.modules)));"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0 and done.stdout.endswith("heavy: set()\n")
