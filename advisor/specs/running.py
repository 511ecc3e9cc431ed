"""What a run tells its caller: progress while it works, and events afterwards."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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

    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._on_progress = on_progress or (lambda progress: None)
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._aborts: list[Callable[[], None]] = []
        self._stage, self.done, self._total, self._started = "", 0, 0, 0.0

    def __reduce__(self) -> tuple[type["Monitor"], tuple[()]]:
        """In another process there is no one to report to."""
        return Monitor, ()

    def stop(self) -> None:
        self._stopped.set()
        for abort in list(self._aborts):
            abort()

    @contextmanager
    def on_stop(self, abort: Callable[[], None]) -> Iterator[None]:
        """For work that cannot check for itself."""
        self._aborts.append(abort)
        try:
            self.check()
            yield
        finally:
            self._aborts.remove(abort)

    def check(self) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def begin(self, stage: str, total: int) -> None:
        self.check()
        self._stage, self.done, self._total, self._started = stage, 0, total, monotonic()
        self._on_progress(Progress(stage, 0, total, None))

    def step(self, count: int = 1) -> None:
        self.check()
        with self._lock:
            self.done = min(self.done + count, self._total)
            left = (monotonic() - self._started) * (self._total - self.done) / max(self.done, 1)
            self._on_progress(Progress(self._stage, self.done, self._total, left))

    def silent(self) -> "Monitor":
        """A monitor for work nested inside one step: it stops with this one and reports nothing."""
        inner = Monitor()
        inner._stopped, inner._aborts = self._stopped, self._aborts
        return inner
