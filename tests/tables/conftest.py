import pytest

from advisor.specs.setup import Setup, Source
from advisor.tables.reading import read


@pytest.fixture
def load(tmp_path):
    """Read a file with the given content."""

    def load(content, name="data.csv", setup=None, **source):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(Source(path=str(path), **source), setup or Setup())

    return load
