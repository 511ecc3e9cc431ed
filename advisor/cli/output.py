"""Results go to standard output; progress and messages go to standard error."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from advisor.reports.document import Block, printable
from advisor.reports.json_text import to_json
from advisor.reports.terminal import Rendered, to_text
from advisor.specs import running

PIPED_WIDTH = 110


def show(blocks: Sequence[Block]) -> None:
    if sys.stdout.isatty():
        Console().print(Rendered(blocks))
    else:
        print(to_text(blocks, PIPED_WIDTH))


def show_json(content: object) -> None:
    print(to_json(content))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def monitored() -> Iterator[running.Monitor]:
    """A progress bar, if anyone is watching. Leaving the block stops any threads that are still working."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[left]}")
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Starting", total=None, left="")

        def update(progress: running.Progress) -> None:
            left = "" if progress.seconds_left is None else f"{timedelta(seconds=round(progress.seconds_left))} left"
            bar.update(task, description=progress.stage, completed=progress.done, total=progress.total, left=left)

        monitor = running.Monitor(update)
        try:
            with _tidy_endings():
                yield monitor
        finally:
            monitor.stop()


@contextmanager
def _tidy_endings() -> Iterator[None]:
    """Being told to end must tidy up as Ctrl-C does: no half-written files, and no workers left behind."""
    numbers = [n for n in signal.Signals if n.name in ("SIGTERM", "SIGHUP") and signal.getsignal(n) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
