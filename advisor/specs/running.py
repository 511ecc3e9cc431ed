"""What a run tells its caller: progress while it works, and events afterwards."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from advisor.specs.errors import Cancelled


@dataclass(frozen=True)
class Event:
    """A repair or a limit that the reader of the results should know about."""

    message: str
    serious: bool = False  # shown beside the estimates, not only in the log


@dataclass(frozen=True)
class Progress:
    stage: str
    done: int
    total: int
    seconds_left: float | None


class Monitor:
    """Counts the steps of each stage, and ends the run at its next step once `stop` is called from any thread."""

    def __init__(self, on_progress: Callable[[Progress], None] = lambda progress: None) -> None:
        self._on_progress = on_progress
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._stage, self._done, self._total, self._started = "", 0, 0, 0.0

    def stop(self) -> None:
        self._stopped.set()

    def check(self) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def begin(self, stage: str, total: int) -> None:
        self.check()
        self._stage, self._done, self._total, self._started = stage, 0, total, monotonic()
        self._on_progress(Progress(stage, 0, total, None))

    def step(self) -> None:
        self.check()
        with self._lock:
            self._done = min(self._done + 1, self._total)
            left = (monotonic() - self._started) * (self._total - self._done) / max(self._done, 1)
            self._on_progress(Progress(self._stage, self._done, self._total, left))

    def silent(self) -> "Monitor":
        """A monitor for work nested inside one step: it stops with this one and reports nothing."""
        inner = Monitor()
        inner._stopped = self._stopped
        return inner
