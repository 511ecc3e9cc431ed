"""Independent pieces of work through joblib: in this process, on this machine's cores, or on a Dask cluster."""

import pickle
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from time import perf_counter
from typing import Any, TypeVar

import scipy.linalg  # noqa: F401  (it has its own BLAS, which must be loaded before the controller looks)
from threadpoolctl import ThreadpoolController

from advisor.specs.errors import AdvisorError
from advisor.specs.running import Monitor

T = TypeVar("T")
PROCESSES_FROM_SECONDS = 5.0  # starting one costs about two seconds of imports
THREADS_FROM_CELLS = 1_000_000  # from here NumPy leaves Python's lock free most of the time, and a copy is costly
BATCH_SECONDS = 1.0
CONNECT_SECONDS = 10

_nested = ContextVar("nested", default=False)
_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """One BLAS thread makes the arithmetic, and so the draws, the same however many cores there are."""
    return _controller().limit(limits=1)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Workers:
    jobs: int = 1
    scheduler: str | None = None  # the address of a Dask scheduler

    def map(self, work: Callable[[int], T], indices: Iterable[int], monitor: Monitor, cells: int = 0) -> list[T]:
        """`work` may run in another process, so it must return all that it finds. `cells` is the size of its data."""
        if cells < THREADS_FROM_CELLS or self.scheduler or self.jobs == 1 or _nested.get():
            return list(self.each(work, list(indices), monitor))
        from joblib import Parallel, delayed

        # Fits silence warnings for a while. Threads that do so in turn would leave them silenced for good.
        with warnings.catch_warnings(action="ignore"):
            return list(Parallel(self.jobs, backend="threading")(delayed(_alone)(work, index) for index in indices))

    def each(self, work: Callable[[int], T], indices: list[int], monitor: Monitor) -> Iterator[T]:
        """The results in order, as they come. The first pieces are timed, to see whether workers would pay."""
        if _nested.get() or (self.jobs == 1 and not self.scheduler):
            yield from map(work, indices)
            return
        for done, index in enumerate(indices, 1):
            started, before = perf_counter(), monitor.done
            result = _alone(work, index)
            seconds, steps, left = perf_counter() - started, monitor.done - before, len(indices) - done
            yield result
            # The first piece can be slow for its imports alone.
            long = seconds * (left if done > 1 else 1) >= PROCESSES_FROM_SECONDS
            if left > 1 and (long or self.scheduler):
                size = max(min(int(BATCH_SECONDS / seconds), left // 8), 1)
                batches = [indices[start : start + size] for start in range(done, len(indices), size)]
                for result in self._elsewhere(work, batches, monitor):
                    monitor.step(steps)
                    yield result
                return

    def _elsewhere(self, work: Callable[[int], T], batches: list[list[int]], monitor: Monitor) -> Iterator[T]:
        import cloudpickle
        from joblib import Parallel, delayed

        # Bound to the function, the data travel with each batch. As an argument they would die with a Dask worker.
        run = partial(_batch, cloudpickle.dumps(work))
        with _cluster(self.scheduler) if self.scheduler else _processes(self.jobs) as abort, monitor.on_stop(abort):
            try:
                for batch in Parallel(batch_size=1, return_as="generator")(delayed(run)(batch) for batch in batches):
                    yield from batch
            except BaseException:
                monitor.check()
                raise


SERIAL = Workers()


def _alone(work: Callable[[int], T], index: int) -> T:
    token = _nested.set(True)
    try:
        return work(index)
    finally:
        _nested.reset(token)


def _batch(pickled: bytes, indices: list[int]) -> list[Any]:
    work = pickle.loads(pickled)
    with one_thread():
        return [_alone(work, index) for index in indices]


@contextmanager
def _processes(jobs: int) -> Iterator[Callable[[], None]]:
    from multiprocessing import resource_tracker

    from joblib import parallel_config
    from joblib.externals.loky import backend, get_reusable_executor

    # The trackers are handed the file behind sys.stderr, and inside the wizard there is none.
    with redirect_stderr(sys.__stderr__):
        backend.resource_tracker.ensure_running()
        resource_tracker.ensure_running()
    with parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
        yield lambda: get_reusable_executor(reuse=True).shutdown(wait=False, kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[Callable[[], None]]:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise AdvisorError('A scheduler needs Dask. In the checkout, run: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise AdvisorError(f"No Dask scheduler answers at {address}. Its address looks like tcp://host:8786.") from None
    with client, parallel_config("dask", client=client, n_jobs=-1):
        yield client.close
