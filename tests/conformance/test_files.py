"""The file layer on real tables and on the hard ones."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from advisor.specs.setup import Source
from advisor.tables.column import Status
from advisor.tables.reading import read
from advisor.tables.writing import to_frame, write_imputed

# From the column types in the README of the reference data.
KINDS = {
    "airquality": {"continuous": "Ozone Solar.R Wind Temp Day"},
    "nhanes2": {"continuous": "bmi chl", "binary": "hyp", "ordinal": "age"},
    "boys": {"continuous": "age hgt wgt bmi hc tv", "ordinal": "gen phb", "nominal": "reg"},
    "brandsma": {"identifier": "pup", "binary": "sex min", "count": "rpg", "continuous": "iqv lpr apo ssi"},
    "bfi": {"ordinal": "A1 C3 N5 O4 education", "binary": "gender", "continuous": "age"},
    "lung": {"continuous": "time age meal.cal wt.loss ph.karno", "binary": "status sex", "ordinal": "ph.ecog"},
    "btheb": {"identifier": "id", "continuous": "bdi bdi_pre", "binary": "treatment drug length"},
    "nhanes_survey": {"continuous": "WTMEC2YR", "binary": "HI_CHOL", "nominal": "race", "ordinal": "agecat"},
    "presidents": {"continuous": "year approval"},
    "infert_mar": {"binary": "case", "ordinal": "education", "continuous": "age"},
}


def opened(path):
    return read(Source(path=str(path)))


@pytest.mark.parametrize("name", KINDS)
def test_real_tables_get_their_documented_kinds(shared, name):
    table = opened(shared / "reference" / "data" / f"{name}.csv")
    expected = {column: kind for kind, columns in KINDS[name].items() for column in columns.split()}
    assert {column: table[column].kind for column in expected} == expected
    assert table.notes == ()


def test_every_shared_csv_comes_back_cell_for_cell(shared):
    paths = [*shared.glob("reference/data/*.csv"), *shared.glob("hard-tables/*.csv")]
    assert len(paths) > 30
    for path in paths:
        expected = pd.read_csv(path, keep_default_na=False, na_values=[""])
        result = to_frame(opened(path))
        for name in {"lead", "log_ratio"} & set(expected):  # words among numbers
            result[name], expected[name] = (pd.to_numeric(each[name], errors="coerce") for each in (result, expected))
        pd.testing.assert_frame_equal(result, expected, check_exact=True, obj=path.name)


def test_hard_tables_are_typed_as_their_readme_asks(shared):
    def hard(number):
        return opened(next(shared.glob(f"hard-tables/{number}-*")))

    assert [hard(12)[name].kind for name in ("id", "comment")] == ["identifier", "text"]
    assert hard(13)["admitted"].kind == "date"
    assert sum(map(len, hard(17)["log_ratio"].words.values())) == 3
    assert len(hard(20)["medication"].missing_rows) == 36
    assert hard(21)["q1"].levels == ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
    assert list(hard(23)["lead"].words) == ["<0.5"]
    trust = hard(25)["trust"]
    assert np.count_nonzero(trust.status == Status.NOT_APPLICABLE) == 18
    assert set(trust.reasons) == {"Not applicable", "Don't know", "Refused"}


@pytest.mark.skipif(shutil.which("Rscript") is None, reason="R is not on the path")
def test_mice_reads_the_long_file(shared, tmp_path):
    table = opened(shared / "reference" / "data" / "nhanes2.csv")
    rng = np.random.default_rng(1)
    draws = {c.name: rng.choice(c.values[c.known], (3, len(c.missing_rows))) for c in table}
    write_imputed(table, draws, 3, tmp_path / "long.csv")
    script = """
        if (!requireNamespace("mice", quietly = TRUE)) quit(status = 77)
        imp <- mice::as.mids(read.csv("long.csv", na.strings = "", stringsAsFactors = TRUE))
        stopifnot(imp$m == 3, sum(imp$nmis) == 27)
        write.csv(mice::complete(imp, 2), "second.csv", row.names = FALSE)
    """
    done = subprocess.run(["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    if done.returncode == 77:
        pytest.skip("R lacks the mice package")
    assert done.returncode == 0, done.stderr
    expected = to_frame(table, {name: fills[1] for name, fills in draws.items()})
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "second.csv"), expected, check_dtype=False)
