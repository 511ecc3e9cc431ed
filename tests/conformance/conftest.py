import json
import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("ADVISOR_SHARED", Path(__file__).parents[3] / "shared"))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "reference").is_dir():
        reason = "the reference material is not in a folder called shared beside the checkout"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="session")
def expected(shared):
    return lambda name: json.loads((shared / "reference" / "expected" / f"{name}.json").read_text())


@pytest.fixture(scope="session")
def data_file(shared):
    return lambda name: shared / "reference" / "data" / name
