"""Writing files so that they appear whole or not at all."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from advisor.specs.errors import AdvisorError, listing

SAVED = (".yaml", ".yml")  # how the names of plans and saved interviews end


def refuse_overwrite(targets: Sequence[Path], force: bool, inputs: Sequence[Path] = ()) -> None:
    existing = [target for target in targets if target.exists()]
    for target in existing:
        if any(source.exists() and target.samefile(source) for source in inputs):
            raise AdvisorError(f"{target} is the input, which is never written to. Choose another place.")
        if target.is_dir():
            raise AdvisorError(f"{target} is a folder. Choose another name.")
    if existing and not force:
        raise AlreadyThere(existing)


class AlreadyThere(AdvisorError):
    def __init__(self, paths: Sequence[Path]) -> None:
        self.fact = f"{paths[0].resolve().parent} already holds {listing(path.name for path in paths)}."
        super().__init__(f"{self.fact} Choose another place, or replace with --force (force=True in Python).")


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `folder` only if the block finishes."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".advisor-", dir=folder) as scratch:
            yield Path(scratch)
            for file in Path(scratch).iterdir():
                file.replace(folder / file.name)
    except OSError as error:
        raise AdvisorError(f"Cannot write in {folder}: {error.strerror or error}.") from None


def write_whole(path: Path, content: bytes, force: bool = False, inputs: Sequence[Path] = ()) -> Path:
    refuse_overwrite([path], force, inputs)
    with staging(path.parent) as scratch:
        (scratch / path.name).write_bytes(content)
    return path
