"""A disk that fills while results are written."""

import pytest

import advisor

resource = pytest.importorskip("resource")


@pytest.fixture(scope="module")
def result():
    return advisor.impute(advisor.example("insurance"), m=4, yes=True)


@pytest.mark.parametrize("data_format", ["csv", "xlsx", "sav", "dta", "parquet"])
def test_nothing_is_left_and_the_cause_is_named(result, data_format, tmp_path, monkeypatch):
    monkeypatch.setattr("advisor.reports.export.render", lambda *arguments: b"a report that fits")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        with pytest.raises(advisor.AdvisorError, match="Cannot write"):
            result.save(tmp_path, data_format=data_format)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not list(tmp_path.iterdir())
