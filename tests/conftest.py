import os

# The tests run in parallel, so the threads of each would only get in the others' way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest

import advisor


@pytest.fixture
def clinic_file(tmp_path, monkeypatch):
    """A small table in an otherwise empty working directory."""
    monkeypatch.chdir(tmp_path)
    advisor.example("clinic").head(160).to_csv("clinic.csv", index=False)
    return tmp_path / "clinic.csv"
